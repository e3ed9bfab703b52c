package dev.headwater.records;

import static dev.headwater.template.Variable.PATH;
import static dev.headwater.template.Variable.VALUE;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Sets fields in each record, one after another.")
record AddFields(
    @Field("The fields.") List<AddedFieldDefinition> fields,
    @Field(
            value = "Sets a field only when true.",
            orElse = "",
            sees = {VALUE, PATH})
        Template condition)
    implements Transformation.OneByOne {
  @Override
  public void apply(Map<String, @Nullable Object> record, Scope scope) {
    for (AddedFieldDefinition field : fields) {
      field.addTo(record, condition, scope);
    }
  }
}
