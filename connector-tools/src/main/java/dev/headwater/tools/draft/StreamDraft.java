package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlWriter.object;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One stream of a {@link ManifestDraft}, which the chosen proposals fill in. */
final class StreamDraft {
  private final String name;
  private final Map<String, @Nullable Object> requester = object("$ref", "#/definitions/requester");
  final Map<String, @Nullable Object> query = new LinkedHashMap<>();
  final Map<String, @Nullable Object> headers = new LinkedHashMap<>();
  final Map<String, @Nullable Object> jsonBody = new LinkedHashMap<>();
  final Map<String, @Nullable Object> formBody = new LinkedHashMap<>();
  private final Map<String, String> takenOver = new HashMap<>();
  List<String> recordPath = List.of();
  List<String> primaryKey = List.of();
  Map<String, @Nullable Object> schema =
      object("type", "object", "additionalProperties", true, "properties", Map.of());
  @Nullable Object paginator;
  @Nullable Object cursor;
  @Nullable Object router;

  StreamDraft(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  Map<String, @Nullable Object> requester() {
    return requester;
  }

  /**
   * Hands a parameter over to a component: it leaves the fixed ones, and the component sends it.
   */
  Map<String, @Nullable Object> takeOver(String parameter) {
    boolean inJson =
        !query.containsKey(parameter)
            && (!jsonBody.isEmpty() || takenOver.containsValue("body_json"));
    String place =
        inJson ? "body_json" : formBody.containsKey(parameter) ? "body_data" : "request_parameter";
    takenOver.put(parameter, place);
    List.of(query, jsonBody, formBody).forEach(fixed -> fixed.remove(parameter));
    return object(
        "type", "RequestOption", "inject_into", place, "field_name", YamlWriter.literal(parameter));
  }

  boolean isTakenOver(String parameter) {
    return takenOver.containsKey(parameter);
  }

  Map<String, @Nullable Object> definition() {
    Map<String, @Nullable Object> request = new LinkedHashMap<>(requester);

    request.putAll(
        object(
            "request_parameters",
            orNull(query),
            "request_headers",
            orNull(headers),
            "request_body_json",
            orNull(jsonBody),
            "request_body_data",
            orNull(formBody)));
    Map<String, @Nullable Object> extractor =
        object(
            "type",
            "DpathExtractor",
            "field_path",
            recordPath.stream().map(YamlWriter::literal).toList());
    return object(
        "type",
        "DeclarativeStream",
        "name",
        name,
        "primary_key",
        primaryKey.isEmpty() ? null : primaryKey,
        "retriever",
        object(
            "type",
            "SimpleRetriever",
            "requester",
            request,
            "record_selector",
            new YamlWriter.Commented(
                "Where the records are in a response.",
                object("type", "RecordSelector", "extractor", extractor)),
            "paginator",
            paginator,
            "partition_router",
            router),
        "incremental_sync",
        cursor,
        "schema_loader",
        object("type", "InlineSchemaLoader", "schema", object("$ref", "#/schemas/" + name)));
  }

  private static @Nullable Object orNull(Map<String, @Nullable Object> pairs) {
    return pairs.isEmpty() ? null : pairs;
  }
}
