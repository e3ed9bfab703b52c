package dev.headwater.sync.testing;

import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Failure;
import dev.headwater.testkit.Prerequisites;
import java.nio.file.Path;
import java.util.Map;

/** Connectors on Airbyte's Python CDK, from PyPI, in a virtual environment under target. */
public final class PythonConnectors {
  /** Turns off whatever could report to a service. */
  public static final Map<String, String> ENVIRONMENT =
      Map.of(
          "DO_NOT_TRACK", "1",
          "SENTRY_DSN", "",
          "LANGCHAIN_TRACING_V2", "false",
          "OTEL_SDK_DISABLED", "true",
          "PIP_DISABLE_PIP_VERSION_CHECK", "1");

  private static final Path SOURCES = Path.of("src/test/resources/connectors").toAbsolutePath();
  private static final Path VENV = Path.of("target/python-connectors").toAbsolutePath();
  // Only what is imported gets compiled, and that is kept for the next start.
  private static final String CACHED = "PYTHONDONTWRITEBYTECODE= ";

  private PythonConnectors() {}

  /** Skips the tests if that cannot be done, except in CI, which must be able to. */
  public static void install() throws InterruptedException {
    VirtualEnvironment.install(VENV, SOURCES.resolve("requirements.txt"), "Airbyte's connectors");
  }

  /** The Python that custom components run on, which the tests of all modules share. */
  public static Path forComponents() {
    try {
      return PythonCode.of(PythonCode.FILE, null, System.getenv()).interpreter(System.err::println);
    } catch (Failure missing) {
      Prerequisites.missing(missing.getMessage());
      throw missing;
    }
  }

  /** The command of airbyte-source-faker. */
  public static String faker() {
    return CACHED + "'%s/bin/source-faker'".formatted(VENV);
  }

  /** The command of a destination that writes a file for each stream into its config's folder. */
  public static String destination() {
    return CACHED + "'%s/bin/python' '%s/destination.py'".formatted(VENV, SOURCES);
  }
}
