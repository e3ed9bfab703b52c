package dev.headwater.sync.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.cli.NativeText;
import dev.headwater.cli.Shell;
import dev.headwater.failure.Failure;
import dev.headwater.sync.database.Address;
import dev.headwater.sync.database.Busy;
import dev.headwater.sync.database.Identifiers;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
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
    usageHelpWidth = 100,
    abbreviateSynopsis = true)
public final class SyncRunner {
  static final int FAILED = 1;
  static final int MISUSED = 2;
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
    System.exit(run(NativeText.arguments(arguments), Shell.ofProcess()));
  }

  /** Runs one command, and returns its exit status. */
  public static int run(String[] arguments, Shell shell) {
    return new CommandLine(new SyncRunner())
        .addSubcommand(new SyncCommand(shell))
        .addSubcommand(new RunsCommand(shell))
        .setExpandAtFiles(false)
        .registerConverter(Path.class, NativeText::path)
        .setOut(new PrintWriter(shell.out(), true, UTF_8))
        .setErr(new PrintWriter(shell.err(), true, UTF_8))
        .setParameterExceptionHandler(
            (misuse, unused) -> {
              shell.err().println("error: " + describe(misuse, List.of(arguments)));
              return MISUSED;
            })
        .setExecutionExceptionHandler(
            (thrown, line, parsed) -> {
              if (!(thrown instanceof Failure)) {
                throw thrown;
              }
              shell.err().println("error: " + Text.printable(String.valueOf(thrown.getMessage())));
              return thrown instanceof Busy ? BUSY : FAILED;
            })
        .execute(arguments);
  }

  static Address address(String to, Shell shell) {
    return Address.parse(
        to,
        shell.environment(),
        name -> {
          try {
            return NativeText.path(name);
          } catch (IOException | InvalidPathException unusable) {
            throw Failure.config(null, "--to is not a usable path");
          }
        });
  }

  static @Nullable String schema(@Nullable String given) {
    if (given != null && !Identifiers.isValid(given)) {
      throw Failure.config(
          null, "--schema takes a name of 1 to " + Identifiers.MAX_BYTES + " bytes");
    }
    return given;
  }

  /** A misplaced argument is quoted only if it cannot be, or be part of, a URL or a command. */
  private static String describe(ParameterException misuse, List<String> arguments) {
    String message = String.valueOf(misuse.getMessage());
    if (misuse instanceof UnmatchedArgumentException unmatched) {
      String first = unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
      message =
          first.matches("--?[\\w-]+") ? "unknown option " + first : "an argument follows no option";
      if (first.startsWith("-") && !unmatched.getSuggestions().isEmpty()) {
        return message + "; did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
      }
    }
    for (String argument : arguments) {
      String value = argument.replaceFirst("^--[\\w-]+=", "");
      message = value.matches("(?s).*[@=].*") ? message.replace(value, "****") : message;
    }
    return message
        + "; see "
        + misuse.getCommandLine().getCommandSpec().qualifiedName()
        + " --help";
  }
}
