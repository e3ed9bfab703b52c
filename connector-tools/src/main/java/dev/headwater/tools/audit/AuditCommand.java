package dev.headwater.tools.audit;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.cli.StopSignal;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.protocol.SavedStates;
import dev.headwater.tools.audit.CheckResult.Verdict;
import dev.headwater.tools.report.Reports;
import dev.headwater.tools.report.Reports.Format;
import dev.headwater.tools.tokens.ConfigKeeper;
import dev.headwater.tools.tokens.LiveInputs;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Audits a connector against its live API. */
@Command(name = "audit", description = "Read the live API in several ways, to find lost records.")
public final class AuditCommand implements Callable<Integer> {
  private static final int INCONCLUSIVE = 3;

  private final Shell shell;

  @Mixin private final LiveInputs inputs = new LiveInputs();

  @Option(
      names = "--max-requests",
      order = 10,
      paramLabel = "N",
      description = "The most requests to send. By default " + Audit.DEFAULT_BUDGET + ".")
  private long budget = Audit.DEFAULT_BUDGET;

  @Option(
      names = "--stream",
      order = 11,
      paramLabel = "NAME",
      description = "Audit only this stream. May be repeated.")
  private List<String> streams = List.of();

  @Option(
      names = "--state",
      order = 12,
      paramLabel = "FILE",
      description = "Audit only what comes after this state.")
  private @Nullable Path state;

  @Option(
      names = "--format",
      order = 14,
      paramLabel = "text|json",
      description = "By default text.")
  private Format format = Format.text;

  @Option(
      names = "--strict",
      order = 15,
      description = "Also fail on a doubt, and on a stream that could not be checked.")
  private boolean strict;

  public AuditCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    // A signal must wait for a token that is being saved.
    StopSignal signal = new StopSignal();
    try (signal) {
      Audit.Report report = audit();
      String text =
          format == Format.json ? Reports.json(report) : AuditReports.text(report, budget);
      shell.printer().print(text);
      return exitStatus(report);
    } catch (Failure misuse) {
      shell.err().println("error: " + misuse.getMessage());
      return ExitStatus.MISUSED;
    } catch (Cancelled stopped) {
      return ExitStatus.INTERRUPTED;
    }
  }

  private int exitStatus(Audit.Report report) {
    boolean unsure = !report.doubts().isEmpty() || !report.unchecked().isEmpty();
    if (report.count(Verdict.FAILED) > 0 || (strict && unsure)) {
      return ExitStatus.FAILED;
    }
    return report.count(Verdict.INCONCLUSIVE) > 0 || report.count(Verdict.PASSED) == 0
        ? INCONCLUSIVE
        : 0;
  }

  private Audit.Report audit() {
    if (budget < 1) {
      throw Failure.config(null, "--max-requests must be at least 1, not " + budget);
    }
    LiveInputs.Loaded loaded = inputs.load(shell);
    Clock clock = Clock.fixed(loaded.clock().instant(), ZoneOffset.UTC);
    try (ConfigKeeper keeper = loaded.keeper();
        Network network = new Network(NetworkSettings.of(shell.environment()))) {
      return Audit.run(
          new Audit.Target(
              loaded.manifest(),
              loaded.config(),
              clock,
              shell.ticker(),
              network,
              secrets -> keeper,
              keeper.tokens()),
          streams,
          state == null ? Map.of() : SavedStates.read(state),
          budget);
    }
  }
}
