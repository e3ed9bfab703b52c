package dev.headwater.tools.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.engine.PluginSet;
import dev.headwater.tools.lint.Linter;
import dev.headwater.tools.testing.Reading;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

final class Drafts {
  // A response without records gives no schema, and only an author can ask the API for an order.
  private static final List<String> EXPECTED = List.of("no-schema", "unordered-pages");

  private Drafts() {}

  /** Fails unless the manifest passes lint and its read succeeds. */
  static Reading lintAndRead(
      Path folder, String manifest, Map<String, ?> config, String... arguments) {
    lint(manifest);
    return Reading.of(folder, manifest, config, arguments);
  }

  static void lint(String manifest) {
    assertThat(new Linter(false, PluginSet.NONE).lint(manifest, "manifest.yaml").findings())
        .allMatch(finding -> EXPECTED.contains(finding.rule().id()));
  }
}
