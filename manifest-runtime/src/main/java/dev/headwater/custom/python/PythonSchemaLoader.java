package dev.headwater.custom.python;

import dev.headwater.python.PythonObject;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.streams.SchemaLoader;
import dev.headwater.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Has Python give a stream's schema. */
record PythonSchemaLoader(PythonObject python) implements SchemaLoader {
  @Override
  public Map<String, @Nullable Object> load(Context context) {
    Object given =
        python.call(
            context.forPurpose(Origin.Purpose.LOOKUP),
            "calls.invoke",
            Map.of("method", "get_json_schema"));
    Map<String, @Nullable Object> schema = Values.asObject(given);
    if (schema == null) {
      throw python.failure("must give an object as the schema, not " + Values.kindOf(given));
    }
    return schema;
  }
}
