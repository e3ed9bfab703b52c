package dev.headwater.sync.capture.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A sync in a process of its own. Closing it sends SIGKILL. */
public final class RunningSync implements AutoCloseable {
  private final Process process;
  private final Path log;

  RunningSync(List<String> line, Map<String, String> environment, Path log) {
    this.log = log;
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().putAll(environment);
    try {
      process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  /** Fails if the sync ends first. */
  public void await(String what, BooleanSupplier condition) {
    Patience.until(
        () -> what + ": " + output(),
        () -> {
          assertThat(process.isAlive()).as(this::output).isTrue();
          return condition.getAsBoolean();
        });
  }

  /** Stdout and stderr are one text here. */
  public Outcome awaitEnd() {
    Patience.until(() -> "the sync's end: " + output(), () -> !process.isAlive());
    return new Outcome(process.exitValue(), output(), output());
  }

  /** Sends SIGTERM. */
  public Outcome stop() {
    process.destroy();
    return awaitEnd();
  }

  public String output() {
    try {
      return Files.readString(log);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
