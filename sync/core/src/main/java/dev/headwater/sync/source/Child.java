package dev.headwater.sync.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One running command of a connector. */
public final class Child {
  private static final Pattern CARRIES_DATA =
      Pattern.compile("\"type\"\\s*:\\s*\"(RECORD|STATE|CONTROL)\"|\"record\"\\s*:\\s*\\{");
  private static final int KEPT_LINES = 3;
  private static final int LONGEST_LINE = 300;
  private static final Duration GRACE = Duration.ofSeconds(3);

  private final ConnectorProgram program;
  private final Process process;
  private final @Nullable InputGuard guard;
  private final Thread errorReader = new Thread(this::readErrors, "headwater-stderr");
  private final Deque<String> lastWords = new ArrayDeque<>();

  Child(ConnectorProgram program, Process process, @Nullable InputGuard guard) {
    this.program = program;
    this.process = process;
    this.guard = guard;
    errorReader.setDaemon(true);
    errorReader.start();
  }

  public OutputStream input() {
    return guard == null ? process.getOutputStream() : guard.input();
  }

  /** Tells the command that its input is whole. */
  public void endInput() throws IOException {
    if (guard == null) {
      input().close();
    } else {
      guard.finish();
    }
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Hands on each message until the output ends. */
  public void readMessages(Consumer<Map<String, @Nullable Object>> messages) {
    // Latin-1 keeps the bytes, so that the JSON parser judges them and none is replaced.
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(process.getInputStream(), ISO_8859_1), 1 << 16)) {
      long number = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        number++;
        Map<String, @Nullable Object> message = parse(line.getBytes(ISO_8859_1));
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
                  .formatted(number, program.role()));
        }
      }
    } catch (IOException closed) {
      throw Failure.system(
          null, "cannot read the " + program.role() + "'s output: " + closed.getMessage());
    }
  }

  /** Waits for the end, and throws unless that was a success. */
  public void requireSuccess() {
    try {
      int status = process.waitFor();
      if (status == 0) {
        return;
      }
      errorReader.join(GRACE.toMillis());
      String words = lastWords();
      throw Failure.system(
          null,
          "the %s %s%s"
              .formatted(
                  program.role(),
                  status > 128 && status <= 192
                      ? "was killed by signal " + (status - 128)
                      : "ended with status " + status,
                  words.isEmpty() ? "" : ": " + words));
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  /**
   * Ends the command and all that it started, without closing its input, which would mean "done".
   */
  public void kill() {
    ProcessTree.kill(process.toHandle());
    if (guard != null) {
      guard.kill();
    }
  }

  private static @Nullable Map<String, @Nullable Object> parse(byte[] line) {
    try (JsonParser parser = Json.FACTORY.createParser(line)) {
      parser.nextToken();
      Object value = Json.read(parser);
      Json.requireEnd(parser);
      return Values.asObject(value);
    } catch (IOException notJson) {
      return null;
    }
  }

  private void readErrors() {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        remember(line);
      }
    } catch (IOException ended) {
      // What was read until then is all there is to tell.
    }
  }

  private void remember(String line) {
    synchronized (lastWords) {
      if (!line.isBlank()) {
        lastWords.addLast(line);
      }
      if (lastWords.size() > KEPT_LINES) {
        lastWords.removeFirst();
      }
    }
  }

  private String lastWords() {
    List<String> lines;
    synchronized (lastWords) {
      lines = List.copyOf(lastWords);
    }
    return lines.stream()
        .map(line -> program.mask(line).strip())
        .map(line -> line.substring(0, Math.min(line.length(), LONGEST_LINE)))
        .collect(joining(" | "));
  }
}
