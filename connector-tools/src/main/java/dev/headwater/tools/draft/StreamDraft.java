package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlObject.ofType;
import static dev.headwater.tools.draft.YamlObject.referenceTo;

import dev.headwater.tools.draft.YamlWriter.Commented;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One stream of a {@link ManifestDraft}, which the chosen proposals fill in. */
final class StreamDraft {
  final String name;
  final YamlObject requester = referenceTo("definitions/requester");
  final Map<String, @Nullable Object> query = new LinkedHashMap<>();
  final Map<String, @Nullable Object> headers = new LinkedHashMap<>();
  final Map<String, @Nullable Object> jsonBody = new LinkedHashMap<>();
  final Map<String, @Nullable Object> formBody = new LinkedHashMap<>();
  private final Map<String, String> takenOver = new HashMap<>();
  List<String> recordPath = List.of();
  List<String> primaryKey = List.of();
  Map<String, @Nullable Object> schema = schemaOf(Map.of());
  @Nullable Commented paginator;
  @Nullable Commented cursor;
  @Nullable Commented router;

  StreamDraft(String name) {
    this.name = name;
  }

  static YamlObject schemaOf(Object properties) {
    return ofType("object").with("additionalProperties", true).with("properties", properties);
  }

  static YamlObject requestOption(String place, String name) {
    return ofType("RequestOption")
        .with("inject_into", place)
        .with("field_name", YamlWriter.literal(name));
  }

  /**
   * Hands a parameter over to a component: it leaves the fixed ones, and the component sends it.
   */
  YamlObject takeOver(String parameter) {
    boolean inJson =
        !query.containsKey(parameter)
            && (!jsonBody.isEmpty() || takenOver.containsValue("body_json"));
    String place =
        inJson ? "body_json" : formBody.containsKey(parameter) ? "body_data" : "request_parameter";
    takenOver.put(parameter, place);
    List.of(query, jsonBody, formBody).forEach(fixed -> fixed.remove(parameter));
    return requestOption(place, parameter);
  }

  boolean isTakenOver(String parameter) {
    return takenOver.containsKey(parameter);
  }

  YamlObject definition() {
    requester
        .withUnlessEmpty("request_parameters", query)
        .withUnlessEmpty("request_headers", headers)
        .withUnlessEmpty("request_body_json", jsonBody)
        .withUnlessEmpty("request_body_data", formBody);
    List<String> path = recordPath.stream().map(YamlWriter::literal).toList();
    YamlObject selector =
        ofType("RecordSelector")
            .with("extractor", ofType("DpathExtractor").with("field_path", path));
    YamlObject retriever =
        ofType("SimpleRetriever")
            .with("requester", requester)
            .with(
                "record_selector", new Commented("Where the records are in a response.", selector))
            .with("paginator", paginator)
            .with("partition_router", router);
    YamlObject loader = ofType("InlineSchemaLoader").with("schema", referenceTo("schemas/" + name));
    return ofType("DeclarativeStream")
        .with("name", name)
        .with("primary_key", primaryKey.isEmpty() ? null : primaryKey)
        .with("retriever", retriever)
        .with("incremental_sync", cursor)
        .with("schema_loader", loader);
  }
}
