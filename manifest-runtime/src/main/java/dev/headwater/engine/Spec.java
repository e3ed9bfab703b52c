package dev.headwater.engine;

import dev.headwater.config.ConfigNormalizationRules;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Run;
import dev.headwater.secret.ConfigSecrets;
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
  /** Has a run mask every value that the schema marks, under any of its alternatives. */
  void findSecrets(Run run) {
    run.secrets().add(ConfigSecrets.marked(connectionSpecification, run.config()));
  }
}
