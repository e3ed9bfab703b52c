package dev.headwater.dynamic;

import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.RECORD;
import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.records.Filter;
import dev.headwater.records.Records;
import dev.headwater.records.Transformation;
import dev.headwater.run.Context;
import dev.headwater.streams.Retriever;
import dev.headwater.streams.SchemaLoader;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Builds a schema from the API's own description of its fields.")
record DynamicSchemaLoader(
    @Field(
            value = "Fetches the description. Only its first record is used.",
            impliedType = "SimpleRetriever")
        Retriever retriever,
    @Field(
            value = "Finds the fields in that record.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN})
        SchemaTypeIdentifier schemaTypeIdentifier,
    @Field(
            value = "Which fields to keep. It sees each as the record {name: schema}.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN, RECORD})
        @Nullable Filter schemaFilter,
    @Field(
            value = "Changes to the schema's properties, as if they were one record.",
            orElse = "[]",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN, RECORD})
        List<Transformation> schemaTransformations)
    implements SchemaLoader {
  @Override
  public Map<String, @Nullable Object> load(Context context) {
    Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    Scope scope = context.scope().with("stream_slice", null).with("next_page_token", null);
    try {
      retriever.readEach(
          context,
          (slice, description) -> {
            properties.putAll(schemaTypeIdentifier.properties(description, scope));
            throw new Described();
          });
    } catch (Described expected) {
      // Later records and pages are not needed.
    }
    Map<String, @Nullable Object> schema =
        Values.objectOf("$schema", "https://json-schema.org/draft-07/schema#");
    schema.put("type", "object");
    schema.put("additionalProperties", true);
    schema.put("properties", shaped(properties, context.in(scope)));
    return schema;
  }

  private Map<String, @Nullable Object> shaped(
      Map<String, @Nullable Object> properties, Context context) {
    Records fields =
        sink -> properties.forEach((name, type) -> sink.accept(Values.objectOf(name, type)));
    Map<String, @Nullable Object> kept = new LinkedHashMap<>();
    (schemaFilter == null ? fields : schemaFilter.applyTo(fields, context)).drainTo(kept::putAll);
    return Transformation.applyAll(schemaTransformations, kept, context);
  }

  @Override
  public boolean asksTheApi() {
    return true;
  }

  private static final class Described extends RuntimeException {
    Described() {
      super(null, null, false, false);
    }
  }
}
