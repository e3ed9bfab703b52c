package dev.headwater.sync.cli;

import dev.headwater.cli.CommandLines;
import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import dev.headwater.secret.Secrets;
import dev.headwater.sync.failure.SyncError;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code sync.jar}. */
@Command(
    name = "headwater",
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true)
public final class SyncRunner {

  // EX_TEMPFAIL of sysexits.h.
  static final int BUSY = 75;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = 99,
      description = "Show this help.")
  boolean help;

  private SyncRunner() {}

  public static void main(String[] arguments) {
    System.exit(run(arguments, Shell.ofProcess()));
  }

  /** Runs one command, and returns its exit status. */
  public static int run(String[] arguments, Shell shell) {
    return CommandLines.of(
            shell,
            new SyncRunner(),
            new SyncCommand(shell),
            new RunsCommand(shell),
            new DbtSourcesCommand(shell))
        .setParameterExceptionHandler(
            (misuse, unused) -> {
              shell.err().println("error: " + describe(misuse, List.of(arguments)));
              return ExitStatus.MISUSED;
            })
        .setExecutionExceptionHandler(
            (thrown, line, parsed) -> {
              if (!(thrown instanceof Failure failure)) {
                throw thrown;
              }
              String text = Advice.explain(failure.code(), String.valueOf(failure.getMessage()));
              shell.err().println("error: " + TerminalText.printable(text));
              return failure.code() == SyncError.BUSY ? BUSY : ExitStatus.FAILED;
            })
        .execute(arguments);
  }

  /** A misplaced argument is quoted only if it cannot be, or be part of, a URL or a command. */
  private static String describe(ParameterException misuse, List<String> arguments) {
    String message = String.valueOf(misuse.getMessage());
    if (misuse instanceof UnmatchedArgumentException unmatched) {
      String first = unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
      message =
          first.matches("--?[\\w-]+") ? "unknown option " + first : "an argument follows no option";
    }
    for (String argument : arguments) {
      String value = argument.replaceFirst("^--[\\w-]+=", "");
      message = value.matches("(?s).*[@=].*") ? message.replace(value, Secrets.MASK) : message;
    }
    return message + CommandLines.advice(misuse);
  }
}
