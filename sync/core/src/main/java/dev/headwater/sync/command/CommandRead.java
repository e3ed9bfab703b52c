package dev.headwater.sync.command;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.EstimateTrace;
import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.Message.StatusTrace;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.source.Sink;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the messages of a source command's {@code read}, and judges how each stream ended. */
final class CommandRead {
  private static final long LATEST_TIME = Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();
  // The form of Doubt.message(), which a source that runs on Headwater logs.
  private static final Pattern DOUBT =
      Pattern.compile(
          "(?s)(?<subject>.*?) is in doubt \\((?<code>[a-z-]+)\\): (?<evidence>.*?); (?<cure>.*)");

  private final ConnectorProgram program;
  private final Set<StreamId> offered;
  private final Sink sink;
  private final Progress progress;
  private final boolean resumesSharedPosition;
  private final Set<StreamId> chosen;
  private final Set<StreamId> heard = new HashSet<>();
  private final Set<StreamId> started = new HashSet<>();
  private final Set<StreamId> complete = new HashSet<>();
  private final Set<StreamId> failed = new HashSet<>();
  private final Set<Checkpoint.Kind> kinds = EnumSet.noneOf(Checkpoint.Kind.class);
  private boolean broken;

  CommandRead(
      ConnectorProgram program,
      Set<StreamId> offered,
      List<ConfiguredStream> streams,
      Checkpoint saved,
      Sink sink,
      Progress progress) {
    this.program = program;
    this.offered = offered;
    this.sink = sink;
    this.progress = progress;
    this.resumesSharedPosition = saved.kind() != Checkpoint.Kind.STREAM;
    this.chosen = new HashSet<>(ConfiguredStream.ids(streams));
  }

  void take(Message message) {
    if (message instanceof RecordMessage record) {
      record(record);
    } else if (message instanceof StateMessage state) {
      state(state.checkpoint());
    } else if (message instanceof ErrorTrace error) {
      error(error);
    } else if (message instanceof StatusTrace status && chosen.contains(status.stream())) {
      status(status.stream(), status.status());
    } else if (message instanceof EstimateTrace estimate && chosen.contains(estimate.stream())) {
      progress.of(estimate.stream()).expect(estimate.records());
    } else if (!(message instanceof LogMessage log && takeDoubt(log))) {
      program.handle(message);
    }
  }

  /** The command as a whole has failed. */
  void fail(Failure failure) {
    progress.fail(failure.code(), null, program.mask(failure.reason()));
    broken = true;
  }

  /** A source that reports no status has completed what it did not fail, if it ends well. */
  void end(ConfiguredStream stream) {
    StreamId id = stream.id();
    boolean heldBack =
        (resumesSharedPosition || sentSharedPosition())
            && stream.isIncremental()
            && (broken || !failed.isEmpty());
    boolean done = complete.contains(id) || (!broken && !started.contains(id));
    if (!done || failed.contains(id) || heldBack) {
      return;
    } else if (wasSkipped(stream) && !complete.isEmpty() && !stream.isIncremental()) {
      progress.fail(
          Failure.Kind.SYSTEM_ERROR,
          id,
          "the source skipped this stream; see whether its warnings say why");
      return;
    } else if (wasSkipped(stream)) {
      progress.doubt(
          id,
          new Doubt(
              id.toString(),
              Doubt.Code.STREAM_SKIPPED,
              program.location(),
              "the source sent no status, record or state for it",
              "see whether its warnings say why"));
    }
    sink.completed(id);
  }

  /** From a source without statuses, a shared position that goes on means "nothing new". */
  private boolean wasSkipped(ConfiguredStream stream) {
    boolean goesOn = resumesSharedPosition && sentSharedPosition() && complete.isEmpty();
    return !heard.contains(stream.id())
        && !complete.contains(stream.id())
        && !(stream.isIncremental() && goesOn);
  }

  private boolean sentSharedPosition() {
    return kinds.contains(Checkpoint.Kind.GLOBAL) || kinds.contains(Checkpoint.Kind.LEGACY);
  }

  private void record(RecordMessage record) {
    StreamId stream = record.stream();
    if (!offered.contains(stream)) {
      throw Failure.system(
          null, "the source sent a record of \"" + stream + "\", which is not in its catalog");
    } else if (chosen.contains(stream)) {
      heard.add(stream);
      boolean plausible = record.emittedAt() >= 0 && record.emittedAt() <= LATEST_TIME;
      long emittedAt = plausible ? record.emittedAt() : System.currentTimeMillis();
      sink.record(stream, emittedAt, record.data(), record.extras());
    }
  }

  private void state(Checkpoint checkpoint) {
    kinds.add(checkpoint.kind());
    if (kinds.contains(Checkpoint.Kind.LEGACY) && kinds.size() > 1) {
      throw Failure.system(
          null,
          "the source sent both LEGACY and newer states, which no state file can give back to it; make it send one kind");
    }
    Map<StreamId, @Nullable Object> states = new LinkedHashMap<>(checkpoint.streams());
    states.keySet().retainAll(chosen);
    heard.addAll(states.keySet());
    if (checkpoint.kind() != Checkpoint.Kind.STREAM || !states.isEmpty()) {
      sink.state(new Checkpoint(checkpoint.kind(), checkpoint.shared(), states));
    }
  }

  private void error(ErrorTrace error) {
    StreamId stream = error.stream();
    progress.fail(error.kind(), chosen.contains(stream) ? stream : null, program.explain(error));
    if (stream != null && offered.contains(stream)) {
      failed.add(stream);
    } else {
      broken = true;
    }
  }

  private void status(StreamId stream, Message.Status status) {
    switch (status) {
      case COMPLETE -> complete.add(stream);
      case INCOMPLETE -> failed.add(stream);
      case STARTED, RUNNING, RATE_LIMITED -> {
        started.add(stream);
        progress.of(stream).nowDoing("reading");
      }
    }
  }

  /** Returns whether the log is a doubt of a chosen stream. */
  private boolean takeDoubt(LogMessage log) {
    Matcher parts = DOUBT.matcher(log.message());
    if (log.level() != Message.Level.WARN || !parts.matches()) {
      return false;
    }
    String subject = parts.group("subject");
    for (StreamId stream : chosen) {
      String ending = ": " + stream;
      for (Doubt.Code code : Doubt.Code.values()) {
        if (subject.endsWith(ending) && code.toString().equals(parts.group("code"))) {
          String place = subject.substring(0, subject.length() - ending.length());
          progress.doubt(
              stream,
              new Doubt(
                  stream.toString(),
                  code,
                  Location.of(program.mask(place)),
                  program.mask(parts.group("evidence")),
                  program.mask(parts.group("cure"))));
          return true;
        }
      }
    }
    return false;
  }
}
