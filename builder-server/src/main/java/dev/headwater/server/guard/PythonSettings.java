package dev.headwater.server.guard;

import dev.headwater.engine.PythonCode;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the server runs Python components.
 *
 * @param forCallers whether a shared server and the manifest server's routes run them too
 * @param interpreter a Python that has the CDK, in place of the environments that make themselves
 * @param variables the process's environment variables
 */
public record PythonSettings(
    boolean forCallers, @Nullable String interpreter, Map<String, String> variables) {
  /** A text as the components.py of the manifest at this path. */
  public PythonCode code(Path manifest, @Nullable String text) {
    String source = text != null && text.startsWith("\uFEFF") ? text.substring(1) : text;
    return PythonCode.of(manifest.resolveSibling(PythonCode.FILE).toString(), source, variables)
        .withMetadata(manifest.resolveSibling(PythonCode.METADATA))
        .withInterpreter(interpreter);
  }

  /** Whether the user has named an interpreter, so that no environment is made. */
  public boolean namesInterpreter() {
    return interpreter != null || !variables.getOrDefault(PythonCode.VARIABLE, "").isEmpty();
  }

  /** Where the user's trust is kept. It is outside every workspace, so no import can bring it. */
  public Path trustFolder() {
    Path given = Path.of(variables.getOrDefault("XDG_STATE_HOME", ""));
    Path home = Path.of(variables.getOrDefault("HOME", System.getProperty("user.home")));
    return (given.isAbsolute() ? given : home.resolve(".local/state")).resolve("headwater/trust");
  }

  @Override
  public String toString() {
    return "Settings for Python";
  }
}
