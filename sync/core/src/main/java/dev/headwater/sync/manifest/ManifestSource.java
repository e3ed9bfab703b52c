package dev.headwater.sync.manifest;

import dev.headwater.document.Node;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.engine.Connector;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.Status;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamDescription;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.run.FileRecord;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.run.Selection;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.source.Sink;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads a manifest with the engine, in this process. */
public final class ManifestSource implements Source {
  static final String NO_PYTHON =
      "this sync may run no Python; trust the connector's components.py first";

  private static final Location SAVED_STATE = Location.of("the saved state");

  private final ManifestHost host;
  private final Selection.Range range;
  private final CheckpointInterval checkpoints;
  private final Progress progress;
  private final boolean wantsEveryStream;
  private final Connector connector;
  private final Set<String> withoutWindows = ConcurrentHashMap.newKeySet();
  private final Map<String, List<DatetimeFormat>> cursorFormats = new ConcurrentHashMap<>();
  private volatile @Nullable Sink sink;

  public ManifestSource(ManifestHost host, CheckpointInterval checkpoints, RunContext context) {
    this.host = host;
    this.range = context.options().range();
    this.checkpoints = checkpoints;
    this.progress = context.progress();
    this.wantsEveryStream =
        !context.connection().choices().onlyThese()
            && context.connection().streams().isEmpty()
            && context.connection().catalogFile() == null;
    this.connector = host.connect(new Events());
  }

  @Override
  public List<OfferedStream> discover() {
    List<StreamDescription> streams = connector.discover();
    streams.forEach(stream -> cursorFormats.put(stream.name(), stream.cursorFormats()));
    return streams.stream().map(stream -> stream.offer(stream.resumable())).toList();
  }

  @Override
  public List<DatetimeFormat> cursorFormats(StreamId stream) {
    return cursorFormats.getOrDefault(stream.name(), List.of());
  }

  @Override
  public void read(List<ConfiguredStream> streams, Checkpoint saved, Sink sink) {
    if (saved.shared() != null) {
      throw new Failure(
          SyncError.STATE_OF_OTHER_SOURCE,
          null,
          "the saved state comes from another kind of connector");
    }
    this.sink = sink;
    streams.stream()
        .filter(stream -> stream.cursor().isEmpty())
        .forEach(stream -> withoutWindows.add(stream.id().name()));

    Map<String, Node> states = new HashMap<>();
    saved.streams().forEach((id, state) -> states.put(id.name(), Node.of(state, SAVED_STATE)));
    List<Selection> selections =
        streams.stream()
            .map(
                stream ->
                    new Selection(stream.id().name(), stream.cursor(), stream.schema(), range))
            .toList();
    try {
      connector.read(
          ReadRequest.ALL
              .withCatalog(new ReadRequest.Catalog(selections, SAVED_STATE))
              .withStates(states)
              .withCheckpoints(checkpoints));
    } catch (Failure failed) {
      throw new Failure(
          codeAt(failed.location(), failed.code()), failed.location(), failed.reason());
    }
  }

  @Override
  public boolean resumesExactly(ConfiguredStream stream) {
    return !stream.offered().supportsIncremental();
  }

  @Override
  public ConfigDigest digest() {
    return host.digest(this::mask);
  }

  @Override
  public String mask(String text) {
    return connector.secrets().mask(text);
  }

  @Override
  public void close() {
    connector.close();
  }

  private static Failure.Code codeAt(@Nullable Location location, Failure.Code otherwise) {
    return SAVED_STATE.equals(location) ? SyncError.STATE_INVALID : otherwise;
  }

  private final class Events implements Listener {
    @Override
    public void record(String stream, Map<String, @Nullable Object> data) {
      Map<String, @Nullable Object> extras = FileRecord.extrasOf(data);
      sink().record(StreamId.of(stream), System.currentTimeMillis(), host.screen(data), extras);
    }

    @Override
    public void state(String stream, Map<String, @Nullable Object> state) {
      sink().state(Checkpoint.of(StreamId.of(stream), Values.copy(state)));
    }

    // Only one slice starts over. The windows before it are not sent again, so their rows stay.
    @Override
    public void startedOver(Origin origin) {
      if (origin.purpose() == Origin.Purpose.RECORDS && withoutWindows.contains(origin.stream())) {
        progress.of(StreamId.of(origin.stream())).inherit(List.of());
        sink().startedOver(StreamId.of(origin.stream()));
      }
    }

    @Override
    public void status(String stream, Status status) {
      if (stream.isEmpty() || sink == null) {
        return;
      }
      StreamId id = StreamId.of(stream);
      switch (status) {
        case STARTED, RUNNING -> progress.of(id).nowDoing("reading");
        case RATE_LIMITED -> progress.of(id).nowDoing("rate-limited");
        case COMPLETE -> sink().completed(id);
        case INCOMPLETE -> {}
      }
    }

    @Override
    public void pageRead(Origin origin, long extracted, long kept) {
      status(origin.stream(), Status.RUNNING);
    }

    @Override
    public void estimated(String stream, long records) {
      progress.of(StreamId.of(stream)).expect(records);
    }

    @Override
    public void doubted(Doubt doubt) {
      if (sink == null || doubt.stream().isEmpty()) {
        progress.warn(doubt.message());
      } else {
        progress.doubt(StreamId.of(doubt.stream()), doubt);
      }
    }

    @Override
    public void log(Level level, String message) {
      // A run that lacks a stream only for want of trust must not pass for a whole one.
      if (level == Level.WARN && wantsEveryStream && message.contains(NO_PYTHON)) {
        progress.fail(Failure.Kind.CONFIG_ERROR, null, message);
      } else if (level == Level.WARN) {
        progress.warn(message);
      }
    }

    @Override
    public void failed(String stream, Problem problem) {
      progress.fail(
          codeAt(problem.location(), problem.kind()),
          stream.isEmpty() ? null : StreamId.of(stream),
          problem.message());
    }

    private Sink sink() {
      return Objects.requireNonNull(sink);
    }
  }
}
