package dev.headwater.tools.audit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.headwater.failure.Location;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one check of one stream came to.
 *
 * @param finding only for a check that failed
 * @param leftOpen whether the check applies to the stream and came to no answer
 */
public record CheckResult(
    String stream,
    Check check,
    Verdict verdict,
    String message,
    @JsonUnwrapped @Nullable Finding finding,
    @JsonIgnore boolean leftOpen) {
  /** What is checked. */
  public enum Check {
    KEY,
    PAGING,
    WINDOWS,
    CURSOR,
    RESUME;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** {@code SKIPPED} is for a check that was not made, and never for one that could not end. */
  public enum Verdict {
    PASSED,
    FAILED,
    INCONCLUSIVE,
    SKIPPED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The evidence of a defect.
   *
   * @param keys those of all records concerned, or none if no read has given them
   * @param requests those that should have returned the first of them, or that did
   */
  public record Finding(
      @JsonUnwrapped Location location, List<String> keys, List<String> requests, String fix) {}
}
