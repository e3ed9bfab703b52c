package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlWriter.object;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A manifest in the making: its inputs, the requester that all streams share, and the streams. */
final class ManifestDraft {
  private final String title;
  private final Map<String, @Nullable Object> inputs = new LinkedHashMap<>();
  private final List<String> required = new ArrayList<>();
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
  private final List<String> secretInputs = new ArrayList<>();
  private final Map<String, @Nullable Object> requester = object("type", "HttpRequester");
  private final List<StreamDraft> streams = new ArrayList<>();

  ManifestDraft(String title) {
    this.title = title;
  }

  /** A name such as {@code order_items}, from anything. */
  static String identifier(String text, String otherwise) {
    String name =
        text.replaceAll("([a-z0-9])([A-Z])", "$1_$2")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "_")
            .replaceAll("^_|_$", "");
    return name.isEmpty() ? otherwise : name;
  }

  Map<String, @Nullable Object> requester() {
    return requester;
  }

  /** The test values that the inputs start with. */
  Map<String, @Nullable Object> values() {
    return values;
  }

  List<String> secretInputs() {
    return secretInputs;
  }

  StreamDraft addStream(String name) {
    StreamDraft stream = new StreamDraft(name);
    streams.add(stream);
    return stream;
  }

  /** Declares a required input under a free name, and returns the template that reads it. */
  String input(String wanted, boolean secret, @Nullable String value) {
    String stem = identifier(wanted, "input");
    String name = stem;
    for (int number = 2;
        inputs.containsKey(name) && (value != null || values.containsKey(name));
        number++) {
      name = stem + "_" + number;
    }
    String words =
        name.replace('_', ' ').replaceAll("\\bapi\\b", "API").replaceAll("\\burl\\b", "URL");
    if (inputs.put(
            name,
            object(
                "type",
                "string",
                "title",
                words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1),
                "airbyte_secret",
                secret ? true : null))
        == null) {
      required.add(name);
    }
    if (value != null) {
      values.put(name, value);
    }
    if (secret) {
      secretInputs.add(name);
    }
    return "{{ config['" + name + "'] }}";
  }

  /** Declares the optional input from which cursors start. */
  Map<String, @Nullable Object> startDate(String usual) {
    inputs.put(
        "start_date",
        object(
            "type",
            "string",
            "title",
            "Start date",
            "description",
            "Records older than this are not read.",
            "format",
            "date-time",
            "default",
            usual));
    return object(
        "type",
        "MinMaxDatetime",
        "datetime",
        "{{ config.get('start_date') or '" + usual + "' }}",
        "datetime_format",
        "%Y-%m-%dT%H:%M:%SZ");
  }

  String text() {
    return YamlWriter.write(
        object(
            "version",
            "7.0.0",
            "type",
            "DeclarativeSource",
            "description",
            title.replaceFirst("^#/", ""),
            "spec",
            new YamlWriter.Commented(
                "What a user fills in. Templates see it as `config`.",
                object(
                    "type",
                    "Spec",
                    "connection_specification",
                    object("type", "object", "required", required, "properties", inputs))),
            "check",
            new YamlWriter.Commented(
                "A config works if this stream can be read.",
                object("type", "CheckStream", "stream_names", List.of(streams.get(0).name()))),
            "definitions",
            new YamlWriter.Commented(
                "Shared by all streams. Keys beside a $ref are added to what it points at.",
                object("requester", requester)),
            "streams",
            new YamlWriter.Commented(
                "Each stream becomes a table.",
                streams.stream().map(StreamDraft::definition).toList()),
            "schemas",
            new YamlWriter.Commented(
                "The fields of each stream's records. A test read proposes changes.", schemas())));
  }

  private Map<String, @Nullable Object> schemas() {
    Map<String, @Nullable Object> schemas = new LinkedHashMap<>();
    streams.forEach(stream -> schemas.put(stream.name(), stream.schema));
    return schemas;
  }
}
