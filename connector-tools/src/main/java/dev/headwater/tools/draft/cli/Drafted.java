package dev.headwater.tools.draft.cli;

import dev.headwater.tools.draft.cli.DraftReport.Decision;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A connector that is ready to be written, with the reasons for it. */
record Drafted(
    String manifest,
    Map<String, @Nullable Object> values,
    List<Decision> decisions,
    boolean needsConsent,
    List<String> notes) {
  /** Leaves the credentials out. */
  @Override
  public String toString() {
    return manifest;
  }
}
