package dev.headwater.python.environment;

import java.nio.file.Path;
import java.util.function.Consumer;

/** A Python that has Airbyte's CDK. Nothing is looked for or made until it is asked for. */
public interface PythonEnvironment {
  /**
   * The interpreter, after making its environment if need be, which may take a minute. Throws a
   * failure that names the cure, or {@code Cancelled} if the thread is interrupted.
   *
   * @param progress hears a sentence for each slow step, on the calling thread
   */
  Path interpreter(Consumer<String> progress);
}
