package dev.headwater.engine;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.run.Run;

/** Applies a check's {@code config_overrides}, unless they could outlast the check. */
final class CheckOverrides {
  private static final String PLATFORM_PREFIX = "__airbyte";

  private CheckOverrides() {}

  /** Throws if the manifest's overrides may not be used. */
  static void verify(Manifest manifest) {
    Check check = manifest.check();
    for (String key : check.configOverrides().keySet()) {
      if (key.startsWith(PLATFORM_PREFIX)) {
        throw Failure.system(
            check.location(),
            "\"config_overrides\" may not set " + key + ", which belongs to the platform");
      }
    }
    if (!check.configOverrides().isEmpty()) {
      manifest.streamDefinitions().forEach(stream -> refuseUpdaters(stream, check));
    }
  }

  static void apply(Manifest manifest, Run run) {
    run.config().change(values -> values.putAll(manifest.check().configOverrides()));
    manifest.spec().findSecrets(run);
  }

  private static void refuseUpdaters(Node stream, Check check) {
    for (Node node : stream.distinctNodes("schema_loader")) {
      if (node.get("refresh_token_updater") instanceof Node.Mapping updater) {
        throw Failure.system(
            check.location(),
            "\"config_overrides\" cannot be used beside the refresh_token_updater on line %s, which would save them into the user's config; remove one of the two"
                .formatted(updater.location().line()));
      }
    }
  }
}
