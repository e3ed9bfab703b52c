package dev.headwater.records;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Moves the fields of one nested object to the top level of its record.")
record DpathFlattenFields(
    Location location,
    @Field("The keys that lead to the object.") TemplatePath fieldPath,
    @Field("Whether the object is removed afterwards.") boolean deleteOriginValue,
    @Field("Whether its fields replace all of the record's own.") boolean replaceRecord,
    @Field(value = "Text to add around the moved keys.", orElse = "{}")
        KeyTransformation keyTransformation)
    implements Transformation.OneByOne {
  @Component("Adds text before and after a key.")
  record KeyTransformation(
      @Field(value = "The text before.", orElse = "") Template prefix,
      @Field(value = "The text after.", orElse = "") Template suffix) {}

  @Override
  public void apply(Map<String, @Nullable Object> record, Scope scope) {
    FieldPath path = fieldPath.resolve(scope);
    Map<String, @Nullable Object> nested = Values.asObject(path.first(record));
    if (nested == null) {
      return;
    }
    String prefix = keyTransformation.prefix().text(scope);
    String suffix = keyTransformation.suffix().text(scope);
    Map<String, @Nullable Object> moved = new LinkedHashMap<>();
    nested.forEach((key, value) -> moved.put(prefix + key + suffix, Values.copy(value)));
    if (replaceRecord && !moved.isEmpty()) {
      record.clear();
    } else if (!Collections.disjoint(record.keySet(), moved.keySet())) {
      scope.warn(
          location + ": " + path + " stays nested where the record has one of its keys already");
      return;
    } else if (deleteOriginValue) {
      path.removeIf(record, value -> true);
    }
    record.putAll(moved);
  }
}
