package dev.headwater.sync.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.Threads;
import dev.headwater.sync.failure.SyncError;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A shell command that follows a sync. It does not outlive the sync, even one that is killed.
 *
 * @param location where the user gave it; no message quotes it
 */
public record AfterCommand(String command, Path folder, Location location) {
  /** A program that it left in the background may hold its output open for ever. */
  private static final Duration LAST_LINES = Duration.ofSeconds(3);

  private static final Pattern COLOR = Pattern.compile("\\e\\[[0-9;]*[A-Za-z]");
  private static final int MAX_QUOTE = 300;

  /** Runs it to its end, and throws unless that is a success. An interrupt ends it. */
  public void run(
      Map<String, String> environment, UnaryOperator<String> mask, Consumer<String> output) {
    ProcessBuilder builder =
        new ProcessBuilder(
                "sh", "-c", InputGuard.AWAIT_GUARD + "exec sh -c \"$1\" </dev/null", "sh", command)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    environment.forEach(builder.environment()::putIfAbsent);
    InputGuard guard;
    try {
      guard = new InputGuard(builder, Path.of("/dev/null"));
    } catch (IOException failed) {
      throw failure("could not be started: " + failed.getMessage());
    }
    Process process = guard.destination();
    AtomicReference<String> last = new AtomicReference<>("");
    Consumer<String> hear =
        line -> {
          String shown = mask.apply(COLOR.matcher(line).replaceAll(""));
          if (!shown.isBlank()) {
            last.set(": " + shown.substring(0, Math.min(shown.length(), MAX_QUOTE)).strip());
            output.accept(shown);
          }
        };
    Thread reader = Threads.daemons("headwater-after").newThread(() -> read(process, hear));
    reader.start();
    try {
      int status = process.waitFor();
      reader.join(LAST_LINES.toMillis());
      if (status != 0) {
        throw failure("ended with status " + status + last.get());
      }
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    } finally {
      ProcessTree.kill(process.toHandle());
      guard.kill();
    }
  }

  private static void read(Process process, Consumer<String> hear) {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      lines.lines().forEach(hear);
    } catch (IOException | UncheckedIOException ended) {
      // What was read until then is all there is to tell.
    }
  }

  private Failure failure(String how) {
    return new Failure(
        SyncError.AFTER_FAILED,
        location,
        "the rows are committed, but the command after the sync " + how);
  }
}
