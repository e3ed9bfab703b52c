package dev.headwater.engine;

import dev.headwater.config.ConfigNormalizationRules;
import dev.headwater.config.SchemaValidation;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the config that a user gave into the one that streams see, or refuses it. */
final class ConfigPreparation {
  private static final String INJECTED_PREFIX = "__injected_";

  private ConfigPreparation() {}

  static void run(Manifest manifest, Node.Mapping given, Context context) {
    ConfigNormalizationRules rules = manifest.spec().configNormalizationRules();
    Run run = context.run();
    if (rules == null) {
      if (!run.isConfigStandIn()) {
        requireFit(manifest, given);
      }
      return;
    }
    // As in Airbyte's runtime, an empty config is left as it is.
    boolean changes = !given.entries().isEmpty();
    if (changes) {
      rules.migrate(context);
      manifest.spec().findSecrets(run);
    }
    Node migrated = placed(run.config(), given);
    if (changes) {
      rules.transform(context);
      manifest.spec().findSecrets(run);
    }
    if (run.isConfigStandIn()) {
      return;
    }
    Node transformed = placed(run.config(), given);
    try {
      requireFit(manifest, migrated);
    } catch (Failure misfit) {
      // A spec may describe what users enter, or what the transformations make of it.
      requireFit(manifest, transformed);
    }
    rules.validate(transformed, context);
  }

  private static void requireFit(Manifest manifest, Node config) {
    Map<String, Node> own = new LinkedHashMap<>(((Node.Mapping) config).entries());
    own.keySet().removeIf(key -> key.startsWith(INJECTED_PREFIX));
    SchemaValidation.require(
        new Node.Mapping(own, config.location()),
        manifest.spec().connectionSpecification(),
        manifest.location(),
        "the config does not fit the connector's spec");
  }

  /** Gives a changed value the lines of what it was made from. */
  private static Node placed(@Nullable Object value, Node original) {
    Map<String, @Nullable Object> object = Values.asObject(value);
    if (object == null) {
      return Objects.equals(value, original.value())
          ? original
          : Node.of(value, original.location());
    }
    Map<String, Node> entries = new LinkedHashMap<>();
    object.forEach(
        (key, item) -> {
          Node before = original.get(key);
          entries.put(
              key, before == null ? Node.of(item, original.location()) : placed(item, before));
        });
    return new Node.Mapping(entries, original.location());
  }
}
