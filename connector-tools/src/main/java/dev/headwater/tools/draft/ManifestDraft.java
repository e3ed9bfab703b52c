package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlObject.ofType;

import dev.headwater.tools.draft.YamlWriter.Commented;
import dev.headwater.tools.draft.plan.RequestPart.Input;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A manifest in the making: its inputs, the requester that all streams share, and the streams. */
public final class ManifestDraft {
  final YamlObject requester = ofType("HttpRequester");

  /** The test values that the inputs start with. */
  final Map<String, @Nullable Object> values = new LinkedHashMap<>();

  final List<String> secretInputs = new ArrayList<>();
  private final String title;
  private final Map<String, YamlObject> inputs = new LinkedHashMap<>();
  private final List<String> required = new ArrayList<>();
  private final List<StreamDraft> streams = new ArrayList<>();

  ManifestDraft(String title) {
    this.title = title;
  }

  /** The smallest valid manifest, for a user who starts from nothing. */
  public static String blank() {
    ManifestDraft manifest = new ManifestDraft("A new connector");
    manifest.requester.put("url_base", "https://api.example.com");
    manifest.addStream("items").requester.put("path", "/items");
    return manifest.text();
  }

  /** A name such as {@code order_items}, from anything. */
  public static String identifier(String text, String otherwise) {
    String name =
        text.replaceAll("([a-z0-9])([A-Z])", "$1_$2")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "_")
            .replaceAll("^_|_$", "");
    return name.isEmpty() ? otherwise : name;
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
    declare(new Input(name, secret, ""));
    if (value != null) {
      values.put(name, value);
    }
    if (secret) {
      secretInputs.add(name);
    }
    return "{{ config['" + name + "'] }}";
  }

  /** Declares a required input under its own name. */
  void declare(Input input) {
    String words =
        input
            .name()
            .replace('_', ' ')
            .replaceAll("\\bapi\\b", "API")
            .replaceAll("\\burl\\b", "URL");
    String description = input.description().replaceFirst("^#/", "");
    YamlObject schema =
        ofType("string")
            .with("title", StringUtils.capitalize(words))
            .with("description", description.isEmpty() ? null : description)
            .with("airbyte_secret", input.secret() ? true : null);
    if (inputs.put(input.name(), schema) == null) {
      required.add(input.name());
    }
  }

  /** Declares the optional input from which cursors start. */
  YamlObject startDate(String usual) {
    inputs.put(
        "start_date",
        ofType("string")
            .with("title", "Start date")
            .with("description", "Records older than this are not read.")
            .with("format", "date-time")
            .with("default", usual));
    return ofType("MinMaxDatetime")
        .with("datetime", "{{ config.get('start_date') or '" + usual + "' }}")
        .with("datetime_format", "%Y-%m-%dT%H:%M:%SZ");
  }

  String text() {
    YamlObject config = ofType("object").with("required", required).with("properties", inputs);
    YamlObject spec = ofType("Spec").with("connection_specification", config);
    YamlObject check = ofType("CheckStream").with("stream_names", List.of(streams.get(0).name));
    List<YamlObject> definitions = streams.stream().map(StreamDraft::definition).toList();
    YamlObject schemas = new YamlObject();
    streams.forEach(stream -> schemas.put(stream.name, stream.schema));
    return YamlWriter.write(
        new YamlObject()
            .with("version", "7.0.0")
            .with("type", "DeclarativeSource")
            .with("description", title.replaceFirst("^#/", ""))
            .with(
                "spec", new Commented("What a user fills in. Templates see it as `config`.", spec))
            .with("check", new Commented("A config works if this stream can be read.", check))
            .with(
                "definitions",
                new Commented(
                    "Shared by all streams. Keys beside a $ref are added to what it points at.",
                    Map.of("requester", requester)))
            .with("streams", new Commented("Each stream becomes a table.", definitions))
            .with(
                "schemas",
                new Commented(
                    "The fields of each stream's records. A test read proposes changes.",
                    schemas)));
  }
}
