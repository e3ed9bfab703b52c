package dev.headwater.tools.infer;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.cli.StopSignal;
import dev.headwater.document.TextFiles;
import dev.headwater.engine.Connector;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.tools.infer.InferReport.StreamReport;
import dev.headwater.tools.report.Reports;
import dev.headwater.tools.report.Reports.Format;
import dev.headwater.tools.tokens.ConfigKeeper;
import dev.headwater.tools.tokens.LiveInputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads a sample of each stream, and compares or updates its schema. */
@Command(name = "infer", description = "Compare the schemas with the records, and update them.")
public final class InferCommand implements Callable<Integer> {
  private static final int DEFAULT_LIMIT = 1000;

  private final Shell shell;

  @Mixin private final LiveInputs inputs = new LiveInputs();

  @Option(
      names = "--write",
      order = 10,
      description = "Add and widen fields in the manifest and its schema files.")
  private boolean write;

  @Option(
      names = "--stream",
      order = 11,
      paramLabel = "NAME",
      description = "Read only this stream. May be repeated.")
  private List<String> streams = List.of();

  @Option(
      names = "--limit",
      order = 12,
      paramLabel = "N",
      description = "The most records to read of each stream. By default " + DEFAULT_LIMIT + ".")
  private long limit = DEFAULT_LIMIT;

  @Option(
      names = "--format",
      order = 14,
      paramLabel = "text|json",
      description = "By default text.")
  private Format format = Format.text;

  public InferCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    // A signal must wait for a token that is being saved.
    StopSignal signal = new StopSignal();
    try (signal) {
      InferReport report = infer();
      shell.printer().print(format == Format.json ? Reports.json(report) : report.text(write));
      return report.isSettled(write) ? 0 : ExitStatus.FAILED;
    } catch (Failure misuse) {
      shell.err().println("error: " + misuse.getMessage());
      return ExitStatus.MISUSED;
    } catch (Cancelled stopped) {
      return ExitStatus.INTERRUPTED;
    }
  }

  private InferReport infer() {
    Path file = inputs.manifestFile();
    if (file == null) {
      throw Failure.config(null, "there is no manifest; name one with --manifest FILE");
    } else if (limit < 1) {
      throw Failure.config(null, "--limit must be at least 1, not " + limit);
    }
    SchemaUpdate update = new SchemaUpdate(file, TextFiles.read(file, "manifest"));
    List<StreamReport> reports = new ArrayList<>();
    for (RecordSample sample : readSamples()) {
      reports.add(StreamReport.of(sample, update));
    }
    List<Path> written = write ? update.saveAll() : List.of();
    return new InferReport(reports, written.stream().map(Path::toString).toList());
  }

  private List<RecordSample> readSamples() {
    LiveInputs.Loaded loaded = inputs.load(shell);
    try (ConfigKeeper keeper = loaded.keeper()) {
      Connector.Builder builder =
          Connector.builder(loaded.manifest())
              .config(loaded.config())
              .clock(loaded.clock())
              .ticker(shell.ticker())
              .variables(shell.environment())
              .tokenKeeper(keeper.tokens())
              .listener(keeper);
      return RecordSample.read(builder, streams, limit);
    }
  }
}
