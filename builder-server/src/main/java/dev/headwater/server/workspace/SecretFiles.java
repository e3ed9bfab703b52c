package dev.headwater.server.workspace;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.headwater.document.AtomicFiles;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** The JSON files in the secrets folder of the connector in this folder. */
record SecretFiles(Disk disk, Path connector) {
  private static final String SUFFIX = ".json";
  private static final String PATHS = ".secret-paths";

  /** The names of the environments. The default one comes first, and needs no file. */
  Set<String> environments() throws IOException {
    Set<String> names = new LinkedHashSet<>(List.of(Environments.DEFAULT));
    for (Path file : Disk.list(folder())) {
      String name = FilenameUtils.removeExtension(Disk.nameOf(file));
      if (Disk.nameOf(file).endsWith(SUFFIX) && Disk.isName(name) && Disk.isFile(file)) {
        names.add(name);
      }
    }
    return names;
  }

  /** A missing file is an empty object. */
  Node.Mapping read(String name) {
    Path file = disk.at(folder(), name + SUFFIX);
    String shown = Workspace.SECRETS + "/" + name + SUFFIX;
    Location place;
    try {
      String text = Files.exists(file) ? TextFiles.read(file, "config") : "";
      Node document = Documents.parseJson(text.isBlank() ? "{}" : text, shown, 1);
      if (document instanceof Node.Mapping object) {
        return object;
      }
      place = document.location();
    } catch (Failure malformed) {
      place = requireNonNullElse(malformed.location(), Location.of(shown));
    }
    // The parser's own message would quote the file.
    throw Failure.config(
        new Location(shown, place.line(), place.column()),
        shown + " is not a JSON object; repair it in an editor, or delete it");
  }

  void write(String name, Map<String, @Nullable Object> object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator generator = Json.FACTORY.createGenerator(bytes)) {
      Json.write(generator.setPrettyPrinter(new DefaultPrettyPrinter()), object);
    }
    bytes.write('\n');
    AtomicFiles.writePrivate(
        disk.at(disk.privateFolder(folder()), name + SUFFIX), bytes.toByteArray());
  }

  void delete(String name) throws IOException {
    Files.delete(disk.at(folder(), name + SUFFIX));
  }

  /** Adds to the paths that have ever held a secret, in any environment, and returns them all. */
  Set<List<String>> addSecretPaths(Collection<List<String>> more) throws IOException {
    Set<List<String>> paths = new LinkedHashSet<>();
    for (Object path : Values.listOrEmpty(read(PATHS).value().get("paths"))) {
      paths.add(Values.listOrEmpty(path).stream().map(String::valueOf).toList());
    }
    // The IDE cannot take a mark off a manifest that it cannot save.
    if (paths.addAll(more) && Files.isWritable(connector)) {
      Map<String, @Nullable Object> object = Values.objectOf("version", 1L);
      object.put("paths", List.copyOf(paths));
      write(PATHS, object);
    }
    return paths;
  }

  private Path folder() {
    return disk.at(connector, Workspace.SECRETS);
  }
}
