package dev.headwater.sync.testing;

import org.junit.jupiter.api.Assumptions;

/** Programs that a developer's machine may lack. */
final class Prerequisites {
  private Prerequisites() {}

  /** Skips the test, except in CI, which must have everything. */
  static void missing(String message) {
    if (System.getenv("CI") != null) {
      throw new AssertionError(message);
    }
    System.err.println("SKIPPING A TEST: " + message);
    Assumptions.abort(message);
  }
}
