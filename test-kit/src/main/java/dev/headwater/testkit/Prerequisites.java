package dev.headwater.testkit;

import org.junit.jupiter.api.Assumptions;

/** Programs that a developer's machine may lack. */
public final class Prerequisites {
  private Prerequisites() {}

  /** Skips the test, except in CI, which must have everything. */
  public static void missing(String message) {
    if (System.getenv("CI") != null) {
      throw new AssertionError(message);
    }
    System.err.println("SKIPPING A TEST: " + message);
    Assumptions.abort(message);
  }
}
