package dev.headwater.sync.schedule;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.store.RunRecord.Kind;
import dev.headwater.sync.store.RunRecord.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands in for the result of a run that has given none. */
public final class Results {
  private Results() {}

  static String nameOf(Path file) {
    String name = file.getFileName().toString();
    return name.substring(0, name.length() - ConnectionFile.SUFFIX.length());
  }

  public static RunLine.Result running(String connection, Kind kind, Instant startedAt) {
    return of(connection, kind, Status.RUNNING, startedAt, null, List.of(), List.of());
  }

  /** A run that was stopped, with what it was last known to have committed. */
  public static RunLine.Result interrupted(
      RunLine.Result begun, @Nullable Instant at, List<RunLine.Moving> progress) {
    return of(
        begun.connection(),
        begun.kind(),
        Status.INTERRUPTED,
        begun.startedAt(),
        at,
        List.of(),
        progress);
  }

  /** A run whose process was lost. A retry may help. */
  public static RunLine.Result died(
      RunLine.Result begun, Instant at, String why, List<RunLine.Moving> progress) {
    return of(
        begun.connection(),
        begun.kind(),
        Status.FAILED,
        begun.startedAt(),
        at,
        List.of(new RunLine.Message(Level.ERROR, ScheduleError.PROCESS_DIED.name(), null, why)),
        progress);
  }

  static boolean isRunning(RunLine.Result result) {
    return result.status() == Status.RUNNING;
  }

  /** Zero if its end is not known, or the clock was set back meanwhile. */
  static Duration durationOf(RunLine.Result result) {
    Instant end = result.endedAt();
    return end == null || end.isBefore(result.startedAt())
        ? Duration.ZERO
        : Duration.between(result.startedAt(), end);
  }

  static boolean has(RunLine.Result result, Failure.Code code) {
    return result.errors().stream().anyMatch(error -> code.name().equals(error.code()));
  }

  private static RunLine.Result of(
      String connection,
      Kind kind,
      Status status,
      Instant startedAt,
      @Nullable Instant endedAt,
      List<RunLine.Message> errors,
      List<RunLine.Moving> progress) {
    List<RunLine.Stream> streams =
        progress.stream()
            .map(
                stream ->
                    new RunLine.Stream(
                        stream.stream(),
                        stream.status() == Status.RUNNING ? status : stream.status(),
                        stream.committed(),
                        stream.bytes(),
                        0,
                        0))
            .toList();
    return new RunLine.Result(
        connection,
        null,
        kind,
        status,
        status == Status.FAILED,
        startedAt,
        endedAt,
        errors,
        streams,
        List.of(),
        List.of(),
        List.of(),
        null);
  }
}
