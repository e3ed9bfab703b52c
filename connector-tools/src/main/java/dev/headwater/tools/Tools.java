package dev.headwater.tools;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Main;
import dev.headwater.cli.Shell;
import dev.headwater.tools.audit.AuditCommand;
import dev.headwater.tools.demo.DemoCommand;
import dev.headwater.tools.diff.DiffCommand;
import dev.headwater.tools.draft.cli.DraftCommand;
import dev.headwater.tools.infer.InferCommand;
import dev.headwater.tools.lint.LintCommand;
import dev.headwater.tools.publish.PublishCommand;
import dev.headwater.tools.recorded.TestCommand;
import dev.headwater.tools.registry.ConnectorsCommand;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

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
        external("ide", "Author and test connectors in the browser.", shell),
        external("sync", "Load what is new into DuckDB, PostgreSQL or any destination.", shell),
        external("runs", "Show the history of syncs, and what stands out in it.", shell),
        external("dbt-sources", "Describe synced tables to dbt, in a sources.yml.", shell),
        external("serve", "Run a folder's connections on their schedules.", shell),
        external("worker", "Run the syncs that Temporal hands out.", shell),
        external("source-database", "Read a database as a plain Airbyte source.", shell),
        new DemoCommand(shell),
        new ConnectorsCommand(shell),
        new DraftCommand(shell),
        new InferCommand(shell),
        new LintCommand(shell),
        new DiffCommand(shell),
        new TestCommand(shell),
        new AuditCommand(shell),
        new PublishCommand(shell));
  }

  /** Lists a command in the help. The launcher sends the command itself to another jar. */
  private static CommandLine external(String name, String description, Shell shell) {
    Callable<Integer> refusal =
        () -> {
          shell.err().println("error: " + name + " is not in this jar; run ./headwater " + name);
          return ExitStatus.FAILED;
        };
    CommandSpec spec = CommandSpec.wrapWithoutInspection(refusal).name(name);
    spec.usageMessage().description(description);
    return new CommandLine(spec).setUnmatchedArgumentsAllowed(true);
  }
}
