package dev.headwater.sync.source;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.Doubt;
import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.progress.Progress;
import dev.headwater.value.Values;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the messages of a source command's {@code read}, and judges how each stream ended. */
final class CommandRead {
  private static final long LATEST_TIME = Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();
  private static final Set<String> ENVELOPE = Set.of("stream", "namespace", "data", "emitted_at");
  // The form of Doubt.message(), which a source that runs on Headwater logs.
  private static final Pattern DOUBT =
      Pattern.compile(
          "(?s)(?<subject>.*?) is in doubt \\((?<code>[a-z-]+)\\): (?<evidence>.*?); (?<cure>.*)");

  private final ConnectorProgram program;
  private final Set<StreamId> offered;
  private final Sink sink;
  private final Progress progress;
  private final boolean resumesSharedPosition;
  private final Set<StreamId> chosen = new HashSet<>();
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
    streams.forEach(stream -> chosen.add(stream.id()));
  }

  void take(Map<String, @Nullable Object> message) {
    switch (String.valueOf(message.get("type"))) {
      case "RECORD" -> record(part(message, "record"));
      case "STATE" -> state(Checkpoint.read(part(message, "state")));
      case "TRACE" -> trace(part(message, "trace"));
      default -> {
        if (!takeDoubt(part(message, "log"))) {
          program.dispatch(message, unknown -> {});
        }
      }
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
            && stream.mode().isIncremental()
            && (broken || !failed.isEmpty());
    boolean done = complete.contains(id) || (!broken && !started.contains(id));
    if (!done || failed.contains(id) || heldBack) {
      return;
    } else if (wasSkipped(stream) && !complete.isEmpty() && !stream.mode().isIncremental()) {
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
              Location.of("--source-command"),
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
        && !(stream.mode().isIncremental() && goesOn);
  }

  private boolean sentSharedPosition() {
    return kinds.contains(Checkpoint.Kind.GLOBAL) || kinds.contains(Checkpoint.Kind.LEGACY);
  }

  private void record(Map<String, @Nullable Object> record) {
    StreamId stream = StreamId.in(record, "stream");
    Map<String, @Nullable Object> data = Values.asObject(record.get("data"));
    if (!offered.contains(stream)) {
      throw Failure.system(
          null, "the source sent a record of \"" + stream + "\", which is not in its catalog");
    } else if (data == null) {
      throw Failure.system(
          null, "the source sent a record of " + stream + " whose data is not an object");
    } else if (chosen.contains(stream)) {
      heard.add(stream);
      long time = record.get("emitted_at") instanceof Number number ? number.longValue() : -1;
      record.keySet().removeAll(ENVELOPE);
      sink.record(
          stream, time < 0 || time > LATEST_TIME ? System.currentTimeMillis() : time, data, record);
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

  private void trace(Map<String, @Nullable Object> trace) {
    Map<String, @Nullable Object> body =
        part(trace, String.valueOf(trace.get("type")).toLowerCase(Locale.ROOT));
    StreamId stream = StreamId.in(body.getOrDefault("stream_descriptor", body), "name");
    if ("ERROR".equals(trace.get("type"))) {
      progress.fail(
          Failure.Kind.SYSTEM_ERROR,
          chosen.contains(stream) ? stream : null,
          program.explain(body));
      broken |= !offered.contains(stream);
      failed.add(stream);
    } else if (chosen.contains(stream) && body.get("row_estimate") instanceof Number rows) {
      progress.of(stream).expect(rows.longValue());
    } else if (chosen.contains(stream)) {
      switch (String.valueOf(body.get("status"))) {
        case "COMPLETE" -> complete.add(stream);
        case "INCOMPLETE" -> failed.add(stream);
        case "STARTED", "RUNNING" -> {
          started.add(stream);
          progress.of(stream).nowDoing("reading");
        }
        default -> {}
      }
    }
  }

  /** Returns whether the log is a doubt of a chosen stream. */
  private boolean takeDoubt(Map<String, @Nullable Object> log) {
    Matcher parts = DOUBT.matcher(String.valueOf(log.get("message")));
    if (!"WARN".equals(log.get("level")) || !parts.matches()) {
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

  private static Map<String, @Nullable Object> part(
      Map<String, @Nullable Object> object, String key) {
    return Values.objectOrEmpty(object.get(key));
  }
}
