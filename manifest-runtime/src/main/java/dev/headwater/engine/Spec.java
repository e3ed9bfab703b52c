package dev.headwater.engine;

import dev.headwater.config.ConfigNormalizationRules;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.secret.ConfigSecrets;
import dev.headwater.secret.Secrets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a connector asks of its user. */
@Component("The inputs that a user gives the connector.")
public record Spec(
    @Field("The config's JSON Schema. Values marked airbyte_secret are masked in all messages.")
        Map<String, @Nullable Object> connectionSpecification,
    @Field(value = "Where the connector's documentation is.", orElse = "") String documentationUrl,
    @Field(
            value = "How the platform runs OAuth's consent flow. It is passed on as written.",
            describedBy = AuthFlow.class)
        @Nullable Map<String, @Nullable Object> advancedAuth,
    @Field("How a config is migrated, transformed and checked before it is used.")
        @Nullable ConfigNormalizationRules configNormalizationRules) {
  /** Tells the secrets about every value that the schema marks, under any of its alternatives. */
  void findSecrets(@Nullable Object config, Secrets secrets) {
    secrets.add(ConfigSecrets.marked(connectionSpecification, config));
  }
}
