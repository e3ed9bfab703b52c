package dev.headwater.tools;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Lists a command in the help. The launcher sends the command itself to another jar. */
record ExternalCommand(Shell shell, String name) implements Callable<Integer> {
  static CommandLine of(String name, String description, Shell shell) {
    CommandSpec spec =
        CommandSpec.wrapWithoutInspection(new ExternalCommand(shell, name)).name(name);
    spec.usageMessage().description(description);
    return new CommandLine(spec).setUnmatchedArgumentsAllowed(true);
  }

  @Override
  public Integer call() {
    shell.err().println("error: " + name + " is not in this jar; run ./headwater " + name);
    return ExitStatus.FAILED;
  }
}
