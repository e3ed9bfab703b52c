package dev.headwater.python.environment;

import dev.headwater.failure.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** A Python that the user has prepared. Nothing is ever installed into it. */
public final class NamedEnvironment implements PythonEnvironment {
  private final String name;
  private final Map<String, String> variables;

  /** Takes an interpreter's path, its name on the PATH, or a virtual environment's folder. */
  public NamedEnvironment(String name, Map<String, String> variables) {
    this.name = name;
    this.variables = variables;
  }

  @Override
  public Path interpreter(Consumer<String> progress) {
    Commands commands = new Commands(Path.of("/"), variables);
    Path path = locate(commands);
    if (!Files.exists(path)) {
      throw refusal("does not exist");
    }
    Interpreter python = Interpreter.ask(path, "airbyte_cdk", commands);
    if (python == null) {
      throw refusal("does not run as a Python");
    } else if (python.isTooOld()) {
      throw refusal(
          "is version %s, and airbyte-cdk needs 3.%d or newer"
              .formatted(python.version(), CdkVersion.OLDEST_PYTHON));
    } else if (!python.hasModule()) {
      throw refusal("lacks the package airbyte-cdk");
    }
    return path;
  }

  // A link is not followed, since a virtual environment's interpreter is a link out of it.
  private Path locate(Commands commands) {
    Path given = Path.of(name);
    Path path = given.toAbsolutePath();
    if (given.getParent() == null) {
      path = commands.onPath(name).stream().findFirst().orElse(path);
    }
    return Files.isDirectory(path) ? Interpreter.in(path) : path;
  }

  private Failure refusal(String fault) {
    return Failure.config(
        null,
        "the Python %s %s; name one in which pip has installed airbyte-cdk, or name none, so that Headwater makes an environment"
            .formatted(name, fault));
  }
}
