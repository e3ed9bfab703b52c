package dev.headwater.sync.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.MessageReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One running command of a connector. */
final class ConnectorProcess {
  private static final Pattern CARRIES_DATA =
      Pattern.compile("\"type\"\\s*:\\s*\"(RECORD|STATE|CONTROL)\"|\"record\"\\s*:\\s*\\{");
  private static final int KEPT_LINES = 3;
  private static final int MAX_LINE_LENGTH = 300;
  private static final Duration GRACE = Duration.ofSeconds(3);

  private final String role;
  private final UnaryOperator<String> mask;
  private final Process process;
  private final @Nullable InputGuard guard;
  private final Thread errorReader = new Thread(this::readErrors, "headwater-stderr");
  private final Deque<String> lastLines = new ConcurrentLinkedDeque<>();

  ConnectorProcess(
      String role, UnaryOperator<String> mask, Process process, @Nullable InputGuard guard) {
    this.role = role;
    this.mask = mask;
    this.process = process;
    this.guard = guard;
    errorReader.setDaemon(true);
    errorReader.start();
  }

  /** The way into a destination. A source takes no input, and has no guard. */
  InputGuard guard() {
    return requireNonNull(guard);
  }

  /** Hands on each message until the output ends. */
  void readMessages(Consumer<Message> messages) {
    // Latin-1 keeps the bytes, so that the JSON parser judges them and none is replaced.
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(process.getInputStream(), ISO_8859_1), 1 << 16)) {
      long number = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        number++;
        Message message = MessageReader.read(line.getBytes(ISO_8859_1), role);
        if (message != null) {
          messages.accept(message);
        } else if (!CARRIES_DATA.matcher(line).find()) {
          remember(new String(line.getBytes(ISO_8859_1), UTF_8));
        } else {
          if (lines.read() < 0) {
            requireSuccess();
          }
          throw Failure.system(
              null,
              "line %s of the %s's output is a message, but not valid JSON"
                  .formatted(number, role));
        }
      }
    } catch (IOException closed) {
      throw Failure.system(null, "cannot read the " + role + "'s output: " + closed.getMessage());
    }
  }

  /** Waits for the end, and throws unless that was a success. */
  void requireSuccess() {
    try {
      int status = process.waitFor();
      if (status == 0) {
        return;
      }
      errorReader.join(GRACE.toMillis());
      String said = lastLines();
      boolean killed = status > 128 && status <= 192;
      String end =
          killed ? "was killed by signal " + (status - 128) : "ended with status " + status;
      throw Failure.system(null, "the " + role + " " + end + (said.isEmpty() ? "" : ": " + said));
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  /**
   * Ends the command and all that it started, without closing its input, which would mean "done".
   */
  void kill() {
    ProcessTree.kill(process.toHandle());
    if (guard != null) {
      guard.kill();
    }
  }

  private void readErrors() {
    try (BufferedReader lines = process.errorReader(UTF_8)) {
      lines.lines().forEach(this::remember);
    } catch (IOException | UncheckedIOException ended) {
      // What was read until then is all there is to tell.
    }
  }

  private synchronized void remember(String line) {
    if (!line.isBlank()) {
      lastLines.addLast(line);
    }
    if (lastLines.size() > KEPT_LINES) {
      lastLines.removeFirst();
    }
  }

  private String lastLines() {
    return lastLines.stream()
        .map(line -> mask.apply(line).strip())
        .map(line -> line.substring(0, Math.min(line.length(), MAX_LINE_LENGTH)))
        .collect(joining(" | "));
  }
}
