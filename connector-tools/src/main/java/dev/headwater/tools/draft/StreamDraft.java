package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlObject.ofType;
import static dev.headwater.tools.draft.YamlObject.referenceTo;

import dev.headwater.tools.draft.YamlWriter.Commented;
import java.util.ArrayList;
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

  /** The fields that name a record's parents, and so are a part of any primary key. */
  final List<String> parentKeys = new ArrayList<>();

  YamlObject extractor = ofType("DpathExtractor").with("field_path", List.of());

  /** The path of the one field that identifies a record, or empty. */
  List<String> primaryKey = List.of();

  Map<String, @Nullable Object> schema = schemaOf(Map.of());
  @Nullable Commented paginator;
  @Nullable Commented cursor;
  @Nullable Commented router;
  @Nullable Commented transformations;
  @Nullable YamlObject decoder;
  boolean cursorOnFirstPageOnly;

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

  YamlObject definition() {
    requester
        .withUnlessEmpty("request_parameters", query)
        .withUnlessEmpty("request_headers", headers)
        .withUnlessEmpty("request_body_json", jsonBody)
        .withUnlessEmpty("request_body_data", formBody);
    YamlObject selector = ofType("RecordSelector").with("extractor", extractor);
    YamlObject retriever =
        ofType("SimpleRetriever")
            .with("requester", requester)
            .with("decoder", decoder)
            .with(
                "record_selector", new Commented("Where the records are in a response.", selector))
            .with("paginator", paginator)
            .with(
                "ignore_stream_slicer_parameters_on_paginated_requests",
                cursorOnFirstPageOnly ? true : null)
            .with("partition_router", router);
    YamlObject loader = ofType("InlineSchemaLoader").with("schema", referenceTo("schemas/" + name));
    return ofType("DeclarativeStream")
        .with("name", name)
        .with("primary_key", primaryKey.isEmpty() ? null : key())
        .with("retriever", retriever)
        .with("incremental_sync", cursor)
        .with("transformations", transformations)
        .with("schema_loader", loader);
  }

  private List<?> key() {
    List<List<String>> paths = new ArrayList<>(List.of(primaryKey));
    parentKeys.stream().map(List::of).filter(path -> !path.equals(primaryKey)).forEach(paths::add);
    return primaryKey.size() > 1 ? paths : paths.stream().map(path -> path.get(0)).toList();
  }
}
