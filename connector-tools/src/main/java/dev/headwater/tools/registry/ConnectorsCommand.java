package dev.headwater.tools.registry;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import java.util.concurrent.Callable;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What the three subcommands share: printing a registry's text, and asking the user. */
@Command(
    name = "connectors",
    description = "Find, add and update Airbyte's published connectors.",
    subcommands = {SearchCommand.class, AddCommand.class, UpdateCommand.class})
public final class ConnectorsCommand implements Callable<Integer> {
  static final String REGISTRY_HELP =
      "A registry's URL, or the folder of a checkout of Airbyte's repository. By default ";

  private final Shell shell;
  private final @Nullable UnaryOperator<String> user;

  @Spec private @Nullable CommandSpec spec;

  public ConnectorsCommand(Shell shell) {
    this(shell, null);
  }

  /** With a stand-in for the console, which answers each question. */
  ConnectorsCommand(Shell shell, @Nullable UnaryOperator<String> user) {
    this.shell = shell;
    this.user = user;
  }

  @Override
  public Integer call() {
    requireNonNull(spec).commandLine().usage(shell.err());
    return ExitStatus.MISUSED;
  }

  Registry registry(String location) {
    return Registry.at(location, shell.environment());
  }

  void print(String line) {
    shell.printer().println(TerminalText.printable(line));
  }

  void warn(String line) {
    shell.err().println(TerminalText.printable(line));
  }

  /** Does the work, and turns its failure into a line and an exit status. */
  int reporting(IntSupplier work) {
    try {
      return work.getAsInt();
    } catch (Failure failure) {
      warn("error: " + failure.getMessage());
      return ExitStatus.FAILED;
    }
  }

  /** What is printed must be on the terminal too, or the user would agree to it unseen. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  boolean canAsk() {
    return user != null || (shell.terminal() && System.console() != null);
  }

  boolean confirms(String question) {
    UnaryOperator<String> asked = requireNonNullElse(user, ConnectorsCommand::askConsole);
    return asked.apply(question + " [y/N] ").strip().matches("(?i)y|yes");
  }

  private static String askConsole(String question) {
    return requireNonNullElse(requireNonNull(System.console()).readLine("%s", question), "");
  }
}
