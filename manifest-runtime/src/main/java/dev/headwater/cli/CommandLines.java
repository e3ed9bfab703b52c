package dev.headwater.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The set-up of picocli that every entry point shares. */
public final class CommandLines {
  private static final int HELP_WIDTH = 100;

  private CommandLines() {}

  /** A command line that writes to the shell and takes {@code @file} as ordinary text. */
  public static CommandLine of(Shell shell, Object command, Object... subcommands) {
    CommandLine line = new CommandLine(command);
    for (Object subcommand : subcommands) {
      line.addSubcommand(subcommand);
    }
    return line.setExpandAtFiles(false)
        .setUsageHelpWidth(HELP_WIDTH)
        .setOut(new PrintWriter(shell.out(), true, UTF_8))
        .setErr(new PrintWriter(shell.err(), true, UTF_8));
  }

  /** The end of a message about a misuse: what may have been meant, or where the help is. */
  public static String advice(ParameterException misuse) {
    if (misuse instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      return "; did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
    }
    return "; see " + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help";
  }
}
