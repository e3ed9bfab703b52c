package dev.headwater.config;

import static dev.headwater.template.Variable.PATH;
import static dev.headwater.template.Variable.VALUE;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.records.AddedFieldDefinition;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Sets values in the config, one after another.")
record ConfigAddFields(
    @Field("The values.") List<AddedFieldDefinition> fields,
    @Field(
            value = "Sets a value only when true.",
            orElse = "",
            sees = {VALUE, PATH})
        Template condition)
    implements ConfigTransformation {
  @Override
  public void apply(Map<String, @Nullable Object> config, Scope scope) {
    fields.forEach(field -> field.addTo(config, condition, scope));
  }
}
