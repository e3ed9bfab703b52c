package dev.headwater.sync.source;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.OfferedStream;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.progress.Progress;
import dev.headwater.value.Values;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads any Airbyte source, as a child process. */
public final class CommandSource implements Source {
  private static final long LATEST_TIME = Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();

  private final ConnectorProgram program;
  private final Progress progress;
  private final Set<StreamId> offered = new HashSet<>();

  public CommandSource(
      String command, ConnectorConfig config, Map<String, String> environment, Progress progress) {
    this.program = new ConnectorProgram("source", command, config, environment, progress);
    this.progress = progress;
  }

  @Override
  public List<OfferedStream> discover() {
    List<Map<String, @Nullable Object>> catalogs = new ArrayList<>();
    run(
        "discover",
        Map.of(),
        message -> {
          if ("CATALOG".equals(message.get("type"))) {
            catalogs.add(message);
          } else if (part(message, "trace").get("error") != null) {
            throw Failure.config(
                null, String.valueOf(part(part(message, "trace"), "error").get("message")));
          }
        });
    if (catalogs.isEmpty()) {
      throw Failure.config(
          null, "the source printed no CATALOG; is --source-command an Airbyte source?");
    }
    List<OfferedStream> streams = OfferedStream.allIn(catalogs.get(0));
    streams.forEach(stream -> offered.add(stream.id()));
    return streams;
  }

  /**
   * Streams complete only when the process has ended. Until then a change log may still bring rows
   * of a stream whose snapshot is done.
   */
  @Override
  public void read(List<ConfiguredStream> streams, Checkpoint saved, Sink sink) {
    Map<String, Object> inputs = new HashMap<>();
    inputs.put(
        "--catalog", Map.of("streams", streams.stream().map(ConfiguredStream::entry).toList()));
    Object state = saved.asStateFile();
    if (!saved.isEmpty() && state != null) {
      inputs.put("--state", state);
    }
    Reading reading = new Reading(streams, saved, sink);
    try {
      run("read", inputs, reading::take);
    } catch (Failure failed) {
      if (Thread.currentThread().isInterrupted()) {
        throw new Cancelled();
      }
      progress.fail(null, mask(failed.reason()));
      reading.broken = true;
    }
    streams.forEach(reading::end);
  }

  @Override
  public boolean resumesExactly(ConfiguredStream stream) {
    return false;
  }

  @Override
  public String mask(String text) {
    return program.mask(text);
  }

  @Override
  public void close() {
    program.close();
  }

  private void run(
      String verb, Map<String, Object> inputs, Consumer<Map<String, @Nullable Object>> messages) {
    Child child = program.start(verb, inputs);
    try {
      child.input().close();
    } catch (IOException alreadyEnded) {
      // Its exit status says why.
    }
    child.readMessages(messages);
    child.requireSuccess();
  }

  private static Map<String, @Nullable Object> part(
      Map<String, @Nullable Object> object, String key) {
    return Values.objectOrEmpty(object.get(key));
  }

  private final class Reading {
    private final Sink sink;
    private final Set<StreamId> chosen = new HashSet<>();
    private final Set<StreamId> started = new HashSet<>();
    private final Set<StreamId> complete = new HashSet<>();
    private final Set<StreamId> failed = new HashSet<>();
    private boolean sharesPosition;
    private boolean broken;

    Reading(List<ConfiguredStream> streams, Checkpoint saved, Sink sink) {
      this.sink = sink;
      this.sharesPosition = saved.kind() != Checkpoint.Kind.STREAM;
      streams.forEach(stream -> chosen.add(stream.id()));
    }

    void take(Map<String, @Nullable Object> message) {
      switch (String.valueOf(message.get("type"))) {
        case "RECORD" -> record(part(message, "record"));
        case "STATE" -> state(Checkpoint.read(part(message, "state")));
        case "TRACE" -> trace(part(message, "trace"));
        default -> {}
      }
    }

    /** A source that reports no status has completed what it did not fail, if it ends well. */
    void end(ConfiguredStream stream) {
      StreamId id = stream.id();
      boolean heldBack =
          sharesPosition && stream.mode().isIncremental() && (broken || !failed.isEmpty());
      boolean done = complete.contains(id) || (!broken && !started.contains(id));
      if (done && !failed.contains(id) && !heldBack) {
        sink.completed(id);
      }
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
        long time = record.get("emitted_at") instanceof Number number ? number.longValue() : -1;
        record.keySet().removeAll(Set.of("stream", "namespace", "data", "emitted_at"));
        sink.record(
            stream,
            time < 0 || time > LATEST_TIME ? System.currentTimeMillis() : time,
            data,
            record);
      }
    }

    private void state(Checkpoint checkpoint) {
      Map<StreamId, @Nullable Object> states = new LinkedHashMap<>(checkpoint.streams());
      states.keySet().retainAll(chosen);
      sharesPosition = checkpoint.kind() != Checkpoint.Kind.STREAM;
      if (sharesPosition || !states.isEmpty()) {
        sink.state(new Checkpoint(checkpoint.kind(), checkpoint.shared(), states));
      }
    }

    private void trace(Map<String, @Nullable Object> trace) {
      Map<String, @Nullable Object> body =
          part(trace, String.valueOf(trace.get("type")).toLowerCase(Locale.ROOT));
      StreamId stream = StreamId.in(body.getOrDefault("stream_descriptor", body), "name");
      if ("ERROR".equals(trace.get("type"))) {
        progress.fail(
            chosen.contains(stream) ? stream : null, mask(String.valueOf(body.get("message"))));
        broken |= !chosen.contains(stream);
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
  }
}
