package dev.headwater.config;

import dev.headwater.document.Node;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.template.Scope;
import dev.headwater.value.Json;
import org.jspecify.annotations.Nullable;

@Component("Tests a value that is worked out from the config.")
record PredicateValidator(
    @Field(
            value = "The value.",
            schema =
                "{\"type\": [\"string\", \"number\", \"object\", \"array\", \"boolean\", \"null\"]}")
        @Nullable TemplateTree value,
    @Field(value = "The test.", impliedType = "ValidateAdheresToSchema")
        ValidationStrategy validationStrategy)
    implements Validator {
  @Override
  public void validate(Node config, Scope scope) {
    Object result = value == null ? null : value.value(scope);
    validationStrategy.validate(
        Node.of(result, value == null ? config.location() : value.location()),
        "the config gives " + Json.print(result) + " here, which is not valid",
        scope);
  }
}
