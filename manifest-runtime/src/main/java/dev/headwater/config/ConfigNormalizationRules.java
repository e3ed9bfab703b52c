package dev.headwater.config;

import dev.headwater.document.Node;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.UnsupportedComponent;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A spec's rules for its config. Each is bound only when it is applied. */
@Component("Brings a config up to date, adapts it for the streams and checks it.")
public record ConfigNormalizationRules(
    @Field(
            value = "Lasting changes, in order. The platform is told to save the result.",
            orElse = "[]")
        List<Deferred<ConfigMigration>> configMigrations,
    @Field(value = "Changes for this run only, made after the migrations.", orElse = "[]")
        List<Deferred<ConfigTransformation>> transformations,
    @Field(value = "Checks of the changed config.", orElse = "[]")
        List<Deferred<Validator>> validations) {
  public static final List<Class<?>> COMPONENTS =
      List.of(
          ConfigAddFields.class,
          ConfigRemoveFields.class,
          ConfigRemapField.class,
          DpathValidator.class,
          PredicateValidator.class,
          ValidateAdheresToSchema.class);

  /** One step in a config's history. */
  @Component("Changes an old config into today's form, and leaves a current one alone.")
  public record ConfigMigration(
      @Field(value = "What the migration is for.", orElse = "") String description,
      @Field(value = "The changes, in order.", orElse = "[]")
          List<ConfigTransformation> transformations) {}

  /** Migrates the run's config, and announces it if anything in it has changed. */
  public void migrate(Context context) {
    Map<String, @Nullable Object> before = Values.copyObject(context.run().config());
    Map<String, @Nullable Object> after =
        apply(
            configMigrations.stream()
                .flatMap(step -> step.bind().transformations().stream())
                .toList(),
            context);
    if (!after.equals(before)) {
      context.run().announceConfig();
    }
  }

  public void transform(Context context) {
    apply(transformations.stream().map(Deferred::bind).toList(), context);
  }

  /** A check that cannot run here changes nothing that is read, so it only gets a warning. */
  public void validate(Node config, Context context) {
    for (Deferred<Validator> validation : validations) {
      try {
        validation.bind().validate(config, context.scope());
      } catch (UnsupportedComponent unsupported) {
        context.run().warnOnce(unsupported.getMessage() + "; this check of the config is left out");
      }
    }
  }

  private static Map<String, @Nullable Object> apply(
      List<ConfigTransformation> changes, Context context) {
    return context
        .run()
        .config()
        .change(
            config -> {
              Scope scope = context.scope().with("config", config);
              changes.forEach(change -> change.apply(config, scope));
            });
  }
}
