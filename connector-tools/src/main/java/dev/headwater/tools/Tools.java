package dev.headwater.tools;

import dev.headwater.cli.Main;
import dev.headwater.cli.Shell;
import dev.headwater.tools.audit.AuditCommand;
import dev.headwater.tools.demo.DemoCommand;
import dev.headwater.tools.diff.DiffCommand;
import dev.headwater.tools.lint.LintCommand;
import dev.headwater.tools.publish.PublishCommand;
import dev.headwater.tools.recorded.TestCommand;

/** The entry point of {@code tools.jar}: the runtime's commands, and this module's. */
public final class Tools {
  private Tools() {}

  public static void main(String[] arguments) {
    System.exit(run(arguments, Shell.ofProcess()));
  }

  /** Runs one command, and returns its exit status. */
  public static int run(String[] arguments, Shell shell) {
    return Main.run(
        arguments,
        shell,
        ExternalCommand.of("ide", "Author and test connectors in the browser.", shell),
        ExternalCommand.of(
            "sync", "Load what is new into DuckDB, PostgreSQL or any destination.", shell),
        ExternalCommand.of("runs", "Show the history of syncs, and what stands out in it.", shell),
        new DemoCommand(shell),
        new LintCommand(shell),
        new DiffCommand(shell),
        new TestCommand(shell),
        new AuditCommand(shell),
        new PublishCommand(shell));
  }
}
