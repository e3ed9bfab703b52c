package dev.headwater.cli;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.engine.Connector;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Problem;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code runtime.jar}. */
@Command(
    name = "headwater",
    description = "Runs a YAML manifest as an Airbyte source connector.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false)
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length > 0 && (arguments[0].equals("read") || arguments[0].equals("check"))) {
      HttpClientPreloader.start();
    }
    // picocli would load JDBC and java.time for converters that no option uses.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.exit(run(arguments, Shell.ofProcess()));
  }

  /**
   * Runs one command, and returns its exit status.
   *
   * @param moreCommands picocli commands that other modules add
   */
  public static int run(String[] arguments, Shell shell, Object... moreCommands) {
    List<Object> commands =
        new ArrayList<>(
            List.of(
                new SpecCommand(shell),
                new CheckCommand(shell),
                new DiscoverCommand(shell),
                new ReadCommand(shell)));
    commands.addAll(List.of(moreCommands));
    return CommandLines.of(shell, new Main(), needed(commands, arguments).toArray())
        .setParameterExceptionHandler((misuse, unused) -> report(misuse, shell))
        .execute(arguments.length == 0 && shell.terminal() ? new String[] {"--help"} : arguments);
  }

  /** Describing a command to picocli takes time, so all are needed only for help or a mistake. */
  private static List<Object> needed(List<Object> commands, String[] arguments) {
    for (Object command : commands) {
      Command declared = command.getClass().getAnnotation(Command.class);
      if (arguments.length > 0 && declared != null && declared.name().equals(arguments[0])) {
        return List.of(command);
      }
    }
    return commands;
  }

  private static int report(ParameterException misuse, Shell shell) {
    String message =
        String.valueOf(misuse.getMessage())
                .replaceFirst("^Unmatched arguments? (at|from) index 0", "Unknown command")
            + CommandLines.advice(misuse);
    try (Output output = new Output(shell)) {
      output.listener().failed("", new Problem(Failure.Kind.CONFIG_ERROR, message, null, ""));
    } catch (Cancelled closed) {
      return ExitStatus.OUTPUT_CLOSED;
    }
    return ExitStatus.MISUSED;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "headwater "
            + requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
      };
    }
  }

  @Command(name = "spec", description = "Print the inputs that the connector needs.")
  static final class SpecCommand extends ConnectorCommand {
    SpecCommand(Shell shell) {
      super(shell);
    }

    @Override
    int run(Connector connector, MessageListener messages) {
      messages.specified(connector.spec());
      return 0;
    }
  }

  @Command(name = "check", description = "Test a config against the API.")
  static final class CheckCommand extends ConnectorCommand {
    CheckCommand(Shell shell) {
      super(shell);
    }

    @Override
    int run(Connector connector, MessageListener messages) {
      messages.checked(connector.check());
      return 0;
    }
  }

  @Command(name = "discover", description = "Print the streams and their schemas.")
  static final class DiscoverCommand extends ConnectorCommand {
    DiscoverCommand(Shell shell) {
      super(shell);
    }

    @Override
    int run(Connector connector, MessageListener messages) {
      messages.discovered(connector.discover());
      return 0;
    }
  }
}
