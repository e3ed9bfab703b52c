package dev.headwater.sync.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Shell;
import dev.headwater.sync.cli.SyncRunner;
import dev.headwater.time.Ticker;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/** What one command did, run in this process. */
public record Result(int exit, String out, String err) {
  public static Result of(Map<String, String> environment, List<?> arguments) {
    return of(environment, arguments, Ticker.SYSTEM);
  }

  static Result of(Map<String, String> environment, List<?> arguments, Ticker ticker) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell = new Shell(environment, out, new PrintStream(err, true, UTF_8), false, ticker);
    int exit =
        SyncRunner.run(arguments.stream().map(String::valueOf).toArray(String[]::new), shell);
    return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Asserts success, with exactly these lines on stderr. */
  public Result succeeds(String... messages) {
    return ends(0, messages);
  }

  public Result fails(String... messages) {
    return ends(1, messages);
  }

  public Result ends(int status, String... messages) {
    assertThat(err.lines()).containsExactly(messages);
    assertThat(exit).as(out).isEqualTo(status);
    return this;
  }
}
