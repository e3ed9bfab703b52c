package dev.headwater.records;

import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.RECORD;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a stream gets records out of its responses. */
@Component("Extracts records from a response, filters them and fits them to the schema.")
public record RecordSelector(
    @Field(value = "Where the records are.", impliedType = "DpathExtractor") Extractor extractor,
    @Field(
            value = "Which of them to keep.",
            sees = {NEXT_PAGE_TOKEN, RECORD})
        @Nullable Filter recordFilter,
    @Field(
            value = "Default casts values to the schema's types, where nothing is lost by it.",
            orElse = "\"None\"")
        Normalization schemaNormalization,
    @Field(
            "Whether the filter sees records after the stream's transformations. By default only under a client-side cursor.")
        @Nullable Boolean transformBeforeFiltering) {
  public static final List<Class<?>> COMPONENTS =
      List.of(
          DpathExtractor.class,
          JsonPathExtractor.class,
          ScalarExtractor.class,
          MapExtractor.class,
          TableExtractor.class,
          RecordFilter.class,
          SchemaNormalization.class,
          AddFields.class,
          RemoveFields.class,
          MarkDeleted.class,
          KeysToLower.class,
          KeysToSnakeCase.class,
          KeysReplace.class,
          FlattenFields.class,
          DpathFlattenFields.class);

  /**
   * Sets up the steps after extraction.
   *
   * @param schema asked for only if records are normalized
   * @param clientSide whether the cursor filters records too
   */
  public RecordPipeline open(
      List<Transformation> transformations,
      Supplier<Map<String, @Nullable Object>> schema,
      boolean clientSide) {
    return new RecordPipeline(this, transformations, schema, clientSide);
  }
}
