package dev.headwater.records;

import static dev.headwater.template.Variable.PROPERTY;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.FieldPath;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Removes fields from each record.")
record RemoveFields(
    @Field("The paths of the fields. A key may be a glob, and ** spans any depth.")
        List<FieldPath> fieldPointers,
    @Field(value = "Removes a field only when true.", orElse = "", sees = PROPERTY)
        Template condition)
    implements Transformation.OneByOne {
  @Override
  public void apply(Map<String, @Nullable Object> record, Scope scope) {
    for (FieldPath pointer : fieldPointers) {
      pointer.removeIf(
          record,
          value -> condition.source().isEmpty() || condition.test(scope.with("property", value)));
    }
  }
}
