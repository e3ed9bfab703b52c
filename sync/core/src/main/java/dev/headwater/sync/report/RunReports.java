package dev.headwater.sync.report;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.plan.Plan;
import dev.headwater.sync.plan.PlannedStream;
import dev.headwater.sync.progress.Backlog;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.progress.StreamProgress;
import dev.headwater.sync.store.Anomalies;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.StreamRun;
import dev.headwater.sync.store.StoredStream;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Makes the lines of a report from what a run knows. */
public final class RunReports {
  private RunReports() {}

  public static RunLine.Message message(RunMessage message) {
    Failure.Code code = message.code();
    return new RunLine.Message(
        message.level(),
        code == null ? null : code.name(),
        message.stream() == null ? null : message.stream().toString(),
        message.text());
  }

  public static RunLine.Backlog backlog(Backlog backlog) {
    return new RunLine.Backlog(backlog.retainedBytes(), backlog.lag().toMillis());
  }

  public static RunLine.Progress progress(List<StreamProgress> streams) {
    return new RunLine.Progress(streams.stream().map(RunReports::moving).toList());
  }

  /**
   * A run that has just ended.
   *
   * @param history the connection's runs, oldest first, with which its figures are compared
   */
  public static RunLine.Result result(
      String connection,
      RunRecord.Kind kind,
      Instant startedAt,
      RunResult result,
      List<RunRecord> history) {
    RunRecord record = result.record();
    RunRecord run = record == null ? RunRecord.begun(connection, "", 0, kind, startedAt) : record;
    return new RunLine.Result(
        connection,
        record == null ? null : record.number(),
        kind,
        result.status(),
        result.retryable(),
        startedAt,
        Instant.now(),
        result.errors().stream().map(RunReports::message).toList(),
        streams(run),
        doubts(run),
        flags(run, history),
        result.errors().stream()
            .filter(error -> error.code() == SyncError.SCHEMA_CHANGED)
            .map(error -> new RunLine.SchemaChange(String.valueOf(error.stream()), error.details()))
            .toList(),
        null);
  }

  /** A run as the history has it, which keeps the text of the first error and no code. */
  public static RunLine.Result result(RunRecord run, List<RunRecord> history) {
    return new RunLine.Result(
        run.connection(),
        run.number(),
        run.kind(),
        run.status(),
        false,
        run.startedAt(),
        run.endedAt(),
        run.error().isEmpty()
            ? List.of()
            : List.of(new RunLine.Message(Level.ERROR, null, null, run.error())),
        streams(run),
        doubts(run),
        flags(run, history),
        List.of(),
        null);
  }

  public static RunLine.Plan plan(Plan plan, RunOptions options, boolean hasAfter) {
    return new RunLine.Plan(
        plan.streams().stream().map(stream -> planned(stream, plan, options)).toList(), hasAfter);
  }

  private static RunLine.Planned planned(PlannedStream planned, Plan plan, RunOptions options) {
    ConfiguredStream stream = planned.configured();
    StoredStream stored = Objects.requireNonNull(plan.state().streams().get(stream.id()));
    boolean hasState =
        stored.position().state() != null || plan.state().shared().streams().contains(stream.id());
    RunLine.Start start =
        switch (planned.start()) {
          case NEW_ATTEMPT -> RunLine.Start.BEGINNING;
          case RESUMED_ATTEMPT -> RunLine.Start.UNFINISHED_READ;
          case SAVED_STATE -> hasState ? RunLine.Start.SAVED_STATE : RunLine.Start.BEGINNING;
        };
    return new RunLine.Planned(
        stream.id().toString(),
        stored.name(),
        stream.mode().name().toLowerCase(Locale.ROOT),
        stream.key().stream().map(path -> String.join(".", path)).toList(),
        stream.cursor().isEmpty() ? null : String.join(".", stream.cursor()),
        options.isBackfill() ? RunLine.Start.RANGE : start,
        stream.tables().exclude(),
        stream.tables().hash());
  }

  private static RunLine.Moving moving(StreamProgress stream) {
    StreamRun committed = stream.committed();
    return new RunLine.Moving(
        committed.stream(),
        committed.status(),
        stream.activity(),
        stream.read(),
        stream.expected(),
        committed.records(),
        committed.bytes());
  }

  private static List<RunLine.Stream> streams(RunRecord run) {
    return run.streams().stream()
        .map(
            stream ->
                new RunLine.Stream(
                    stream.stream(),
                    stream.status(),
                    stream.records(),
                    stream.bytes(),
                    stream.duration().toMillis(),
                    stream.misfits()))
        .toList();
  }

  private static List<RunLine.Doubt> doubts(RunRecord run) {
    return run.streams().stream()
        .flatMap(
            stream ->
                stream.doubts().stream()
                    .map(
                        doubt ->
                            new RunLine.Doubt(
                                stream.stream(), doubt.code().toString(), doubt.message())))
        .toList();
  }

  private static List<RunLine.Flag> flags(RunRecord run, List<RunRecord> history) {
    return run.streams().stream()
        .flatMap(
            stream ->
                Anomalies.of(run, stream, history).stream()
                    .map(text -> new RunLine.Flag(stream.stream(), text)))
        .toList();
  }
}
