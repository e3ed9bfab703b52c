package dev.headwater.tools.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.tools.lint.Linter;
import dev.headwater.tools.testing.Reading;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

final class Drafts {
  // Only an author who knows the API can settle these findings.
  private static final List<String> EXPECTED = List.of("no-lookback", "no-schema");

  private Drafts() {}

  /** Fails unless the manifest passes lint and its read succeeds. */
  static Reading lintAndRead(
      Path folder, String manifest, Map<String, ?> config, String... arguments) {
    assertThat(new Linter(false, Map.of()).lint(manifest, "manifest.yaml").findings())
        .allMatch(finding -> EXPECTED.contains(finding.rule().id()));
    return Reading.of(folder, manifest, config, arguments);
  }
}
