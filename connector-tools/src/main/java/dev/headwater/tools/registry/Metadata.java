package dev.headwater.tools.registry;

import com.google.common.base.Ascii;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the index, or the {@code data} of a metadata.yaml, which have the same fields. No
 * text that it gives out can steer a terminal.
 */
record Metadata(Map<String, @Nullable Object> fields) {
  /** The entries of the index also hold each connector's whole spec. */
  static final Set<String> USED =
      Set.of(
          "dockerRepository",
          "dockerImageTag",
          "name",
          "license",
          "supportLevel",
          "language",
          "tags",
          "documentationUrl",
          "connectorBuildOptions",
          "releases");

  private static final String LANGUAGE_TAG = "language:";

  /** Reads a metadata.yaml, which must be that of this connector. */
  static Metadata read(Content file, String name) {
    Metadata metadata = new Metadata(Values.objectOrEmpty(file.parse().valueAt("data")));
    if (!metadata.isSource() || !metadata.name().equals(name)) {
      throw Failure.config(
          Location.of(file.place()),
          "data must have the dockerRepository airbyte/%s, and a dockerImageTag such as 1.4.0"
              .formatted(name));
    }
    return metadata;
  }

  /** What can be assumed of a version that has no metadata of its own. */
  Metadata assumedFor(String version) {
    Map<String, @Nullable Object> assumed = new LinkedHashMap<>(fields);
    assumed.keySet().retainAll(Set.of("dockerRepository", "name", "documentationUrl"));
    assumed.put("dockerImageTag", version);
    return new Metadata(assumed);
  }

  boolean isSource() {
    return Names.isSource(name()) && Names.isVersion(text("dockerImageTag"));
  }

  String name() {
    return text("dockerRepository").replaceFirst("^airbyte/", "");
  }

  ListedConnector listed() {
    HttpUrl documentation = HttpUrl.parse(plain(fields.get("documentationUrl"), 500));
    return new ListedConnector(
        name(),
        text("name").isEmpty() ? name() : text("name"),
        text("dockerImageTag"),
        license().id(),
        text("supportLevel").isEmpty() ? "community" : text("supportLevel"),
        List.of("", "manifest-only").contains(language()),
        documentation == null ? null : documentation.toString());
  }

  License license() {
    return License.of(text("license"));
  }

  /** Empty if it is not stated. */
  String language() {
    String language =
        Values.listOrEmpty(fields.get("tags")).stream()
            .map(tag -> plain(tag, 80))
            .filter(tag -> tag.startsWith(LANGUAGE_TAG))
            .map(tag -> tag.substring(LANGUAGE_TAG.length()))
            .findFirst()
            .orElse(text("language"));
    return Map.of("python", "Python", "java", "Java").getOrDefault(language, language);
  }

  /** The image whose tag is the CDK's version, or empty. */
  String baseImage() {
    return plain(Values.objectOrEmpty(fields.get("connectorBuildOptions")).get("baseImage"), 300);
  }

  /** The publisher's notes on breaking changes, by version. */
  Map<String, String> breakingChanges() {
    Map<String, String> notes = new LinkedHashMap<>();
    Values.objectOrEmpty(Values.objectOrEmpty(fields.get("releases")).get("breakingChanges"))
        .forEach(
            (version, change) ->
                notes.put(version, plain(Values.objectOrEmpty(change).get("message"), 1000)));
    notes.keySet().removeIf(version -> !Names.isVersion(version));
    return notes;
  }

  private String text(String key) {
    return plain(fields.get(key), 80);
  }

  private static String plain(@Nullable Object value, int maxLength) {
    return value instanceof String text
        ? Ascii.truncate(text.replaceAll("[\\p{C}\\p{Z}]+", " ").strip(), maxLength, "...")
        : "";
  }
}
