package dev.headwater.server.workspace;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Manifests;
import dev.headwater.schema.JsonSchema;
import dev.headwater.value.NestedValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a manifest's spec says of config values, even if the rest of the manifest is broken. */
final class InputSpec {
  private final JsonSchema schema;

  private InputSpec(@Nullable Node manifest) {
    schema =
        JsonSchema.ofNode(manifest == null ? null : manifest.at("/spec/connection_specification"));
  }

  /** A text that cannot be read declares nothing. */
  static InputSpec of(ManifestFile file, String text) {
    Node document = null;
    try {
      document = file.parse(text);
      return new InputSpec(Manifests.resolve(document));
    } catch (Failure broken) {
      return new InputSpec(document);
    }
  }

  /** Whether the value, anything around it or anything in it is marked as secret. */
  boolean isSecret(List<String> path, @Nullable Object value) {
    return matches(path, value).stream().anyMatch(JsonSchema.Match::isSecret);
  }

  List<Object> secretsIn(@Nullable Object config) {
    return schema.walk(config).stream()
        .filter(JsonSchema.Match::isSecret)
        .flatMap(match -> Stream.ofNullable(match.value()))
        .toList();
  }

  /** Whether the value and all in it are declared. */
  boolean declares(List<String> path, @Nullable Object value) {
    return matches(path, value).stream().noneMatch(match -> match.schemas().isEmpty());
  }

  boolean isBlank(List<String> path, @Nullable Object value) {
    return BlankValues.isBlank(value, schema.at(path));
  }

  private List<JsonSchema.Match> matches(List<String> path, @Nullable Object value) {
    Map<String, @Nullable Object> config = new LinkedHashMap<>();
    NestedValues.put(config, path, value);
    return schema.walk(config);
  }
}
