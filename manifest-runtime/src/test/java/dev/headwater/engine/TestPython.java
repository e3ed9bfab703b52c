package dev.headwater.engine;

import dev.headwater.failure.Failure;
import dev.headwater.value.Lazy;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/**
 * The Python that tests run on: the one that HEADWATER_PYTHON names, or the default environment.
 */
public final class TestPython {
  private static final Lazy<Path> INTERPRETER =
      new Lazy<>(
          () ->
              PythonCode.of(PythonCode.FILE, null, System.getenv())
                  .interpreter(System.err::println));

  private TestPython() {}

  /** Skips the test if there is none, except in CI, which must have one. */
  public static Path interpreter() {
    try {
      return INTERPRETER.get();
    } catch (Failure missing) {
      if (System.getenv("CI") != null) {
        throw missing;
      }
      System.err.println("SKIPPING A TEST: " + missing.getMessage());
      return Assumptions.abort(missing.getMessage());
    }
  }
}
