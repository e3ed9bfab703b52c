package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.PluginSet;
import dev.headwater.engine.PythonNeeds;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.inspect.Outline;
import dev.headwater.inspect.StreamOutline;
import dev.headwater.secret.ConfigSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The author's own part of an image, checked: a manifest, its schema files, its plug-ins and its
 * components.py.
 *
 * @param files their bytes as they were checked, by their path in the image
 * @param outline null for an image without a manifest
 * @param python null if the image needs none
 */
record ConnectorFiles(
    Map<String, byte[]> files,
    @Nullable Outline outline,
    @Nullable PythonNeeds python,
    String description) {
  static ConnectorFiles gather(@Nullable Path file, PluginSet plugins) throws IOException {
    Map<String, Path> sources = new TreeMap<>();
    for (int i = 0; i < plugins.jars().size(); i++) {
      sources.put("%s/%s.jar".formatted(ImageLayout.PLUGINS, i + 1), plugins.jars().get(i));
    }
    if (file == null) {
      if (plugins.python() != null) {
        throw Failure.config(
            null,
            "the shared image holds no Python, so it would lack %s; publish the manifest that uses it instead"
                .formatted(plugins.python().file()));
      }
      return new ConnectorFiles(
          read(sources, TestSecrets.NONE), null, null, "Runs the manifest that its config holds.");
    }
    Node document = Documents.read(file, "manifest");
    Manifest manifest = Manifest.load(document, plugins);
    Outline outline = Outline.ofRunnable(document, manifest);
    requireCheckedStreams(outline);
    requireSchemas(outline);
    Path folder = requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
    for (Path schema : schemaFiles(folder, outline)) {
      sources.put(ImageLayout.CONNECTOR + "/" + folder.relativize(schema), schema);
    }
    sources.put(ImageLayout.CONNECTOR + "/" + ImageLayout.MANIFEST, file);
    Map<String, @Nullable Object> specification = manifest.spec().connectionSpecification();
    TestSecrets secrets =
        TestSecrets.beside(folder, config -> ConfigSecrets.marked(specification, config));
    Map<String, byte[]> files = read(sources, secrets);
    PythonNeeds python = PythonNeeds.of(manifest, plugins);
    if (python != null && python.code().source() != null) {
      // The text that was trusted, which the file may no longer hold.
      byte[] source = python.code().source().getBytes(UTF_8);
      refuseLeak(python.code().file(), source, secrets);
      files.put(ImageLayout.COMPONENTS, source);
    }
    return new ConnectorFiles(files, outline, python, manifest.description().strip());
  }

  /** The image that reads databases has no part of an author's. */
  static ConnectorFiles ofDatabases(PluginSet plugins) {
    if (!plugins.jars().isEmpty() || plugins.python() != null) {
      throw Failure.config(
          null, "the image for databases runs no manifest, so it takes no plug-in and no Python");
    }
    return new ConnectorFiles(
        Map.of(), null, null, "Reads PostgreSQL, MySQL and MongoDB from their logs.");
  }

  String hash() {
    Hasher hasher = Hashing.sha256().newHasher();
    files.forEach(
        (path, bytes) -> hasher.putString(path, UTF_8).putInt(bytes.length).putBytes(bytes));
    return hasher.hash().toString();
  }

  Layer stage(Path root) throws IOException {
    Layer layer = new Layer("connector", root);
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      layer.write(file.getKey(), file.getValue(), false);
    }
    return layer;
  }

  private static Map<String, byte[]> read(Map<String, Path> sources, TestSecrets secrets)
      throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (Map.Entry<String, Path> source : sources.entrySet()) {
      Path file = source.getValue();
      byte[] bytes = Files.readAllBytes(file);
      secrets.refuseSecretFile(file, bytes);
      refuseLeak(file.toString(), bytes, secrets);
      files.put(source.getKey(), bytes);
    }
    return files;
  }

  private static void refuseLeak(String file, byte[] bytes, TestSecrets secrets)
      throws IOException {
    TestSecrets.Leak leak = secrets.findIn(file, bytes);
    if (leak != null) {
      throw Failure.config(
          leak.place(),
          "this holds the value of %s, which anyone who pulls the image could read; take it from the config instead"
              .formatted(leak.origin()));
    }
  }

  private static void requireCheckedStreams(Outline outline) {
    Node check = outline.document().get("check");
    Set<String> names = outline.streams().keySet();
    if (check != null
        && check.get("stream_names") instanceof Node.Sequence checked
        && outline.streams().values().stream().noneMatch(StreamOutline::template)) {
      for (Node item : checked.items()) {
        String name = String.valueOf(item.value());
        if (!names.contains(name)) {
          throw Failure.config(
              item.location(),
              "the manifest has no stream \"" + name + "\"" + Suggestions.didYouMean(name, names));
        }
      }
    }
  }

  private static void requireSchemas(Outline outline) {
    List<StreamOutline> bare =
        outline.streams().values().stream().filter(StreamOutline::lacksSchema).toList();
    if (!bare.isEmpty()) {
      throw Failure.config(
          bare.get(0).definition().location(),
          ("no schema lists the fields of %s, and destinations drop the fields that a schema lacks;"
                  + " add a schema_loader, or apply the schema that a test read in the IDE proposes")
              .formatted(String.join(", ", bare.stream().map(StreamOutline::name).toList())));
    }
  }

  /** Those that were read, and those that a config or a generated stream may yet name. */
  private static Set<Path> schemaFiles(Path folder, Outline outline) throws IOException {
    Set<Path> files = new TreeSet<>(outline.schemaFiles());
    Path schemas = folder.resolve("schemas");
    if (Files.isDirectory(schemas)
        && outline.streams().values().stream().anyMatch(stream -> stream.schema() == null)) {
      try (Stream<Path> found = Files.walk(schemas)) {
        for (Path file : found.filter(Files::isRegularFile).toList()) {
          if (file.toString().endsWith(".json") && file.toRealPath().startsWith(folder)) {
            files.add(file);
          }
        }
      }
    }
    return files;
  }
}
