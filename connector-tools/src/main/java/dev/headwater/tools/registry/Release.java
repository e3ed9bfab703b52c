package dev.headwater.tools.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.inspect.Manifests;
import dev.headwater.inspect.Nodes;
import dev.headwater.schema.JsonSchema;
import dev.headwater.tools.yaml.InlineYaml;
import dev.headwater.value.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One version of a connector, downloaded and not yet written anywhere. */
public final class Release {
  static final String MANIFEST = "manifest.yaml";
  static final String CODE = "components.py";
  static final String METADATA = "metadata.yaml";
  static final String CONFIG = "secrets/config.json";

  private final String registry;
  private final Metadata metadata;
  private final Map<String, Content> published = new LinkedHashMap<>();
  private final Node document;

  Release(String registry, Metadata metadata, Content manifest, @Nullable Content code) {
    this.registry = registry;
    this.metadata = metadata;
    Node written = manifest.parse();
    if (written.get("streams") == null && written.get("dynamic_streams") == null) {
      throw Failure.config(
          Location.of(manifest.place()), "this is no manifest, since it has no streams");
    }
    document = Manifests.resolve(written);
    published.put(MANIFEST, manifest);
    if (code != null) {
      published.put(CODE, code);
    }
    if (!metadata.baseImage().isEmpty()) {
      String text =
          """
          # The image's tag is the version of the CDK that Python components run on.
          data:
            connectorBuildOptions:
              baseImage: %s
          """
              .formatted(InlineYaml.of(metadata.baseImage()));
      published.put(METADATA, new Content(METADATA, text.getBytes(UTF_8)));
    }
  }

  public ListedConnector connector() {
    return metadata.listed();
  }

  public License license() {
    return metadata.license();
  }

  /** Whether it has a components.py. */
  public boolean hasPython() {
    return published.containsKey(CODE);
  }

  /** What may keep it from running as its publisher meant, in sentences. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (connector().support().equals("archived")) {
      warnings.add("It is archived: its publisher no longer maintains it.");
    }
    if (lacksPython()) {
      warnings.add("It names Python classes, but the registry has no components.py for it.");
    }
    if (hasPython() && !published.containsKey(METADATA)) {
      warnings.add("The registry names no CDK version for it, so its Python runs on the default.");
    }
    return warnings;
  }

  /** The files of its folder in a workspace, by their paths there. */
  public Map<String, byte[]> files() {
    Map<String, byte[]> files = new LinkedHashMap<>();
    published.forEach((name, content) -> files.put(name, content.bytes()));
    files.put(Origin.FILE, pretty(origin().toJson()));
    files.put(CONFIG, pretty(template().values()));
    return files;
  }

  Metadata metadata() {
    return metadata;
  }

  /** The files that an update may replace. */
  Map<String, Content> published() {
    return published;
  }

  ConfigTemplate template() {
    return new ConfigTemplate(JsonSchema.ofNode(document.at("/spec/connection_specification")));
  }

  Origin origin() {
    Map<String, String> hashes = new LinkedHashMap<>();
    published.forEach((name, content) -> hashes.put(name, content.hash()));
    return new Origin(connector().name(), connector().version(), license().id(), registry, hashes);
  }

  /** Whether the manifest names classes of a components.py that the registry does not have. */
  boolean lacksPython() {
    return !hasPython()
        && document.distinctNodes("definitions", "schemas").stream()
            .map(node -> Nodes.textOf(node.get("class_name")))
            .anyMatch(name -> name.contains("components."));
  }

  private static byte[] pretty(Map<String, @Nullable Object> object) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator generator = Json.FACTORY.createGenerator(bytes)) {
      Json.write(generator.useDefaultPrettyPrinter(), object);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    bytes.write('\n');
    return bytes.toByteArray();
  }
}
