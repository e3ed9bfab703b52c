package dev.headwater.server.reads;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.http.Request;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message.Status;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.CursorStart;
import dev.headwater.run.Exchange;
import dev.headwater.run.Limit;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.api.RunApi.Purpose;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.runs.ExchangeView;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reports a run's cursors, slices, pages, requests and checkpoints, and numbers them. */
final class SliceTimeline implements Listener {
  private final ManifestFile file;
  private final Secrets secrets;
  private final RunOutput output;
  private final Map<List<Object>, NumberedSlice> slices = new HashMap<>();
  private final Map<String, CursorStart> cursors = new HashMap<>();
  private final Map<String, Integer> lastSlices = new HashMap<>();
  private final Map<Origin, SentRequest> unsettled = new HashMap<>();
  private final Map<String, String> resumeStates = new HashMap<>();
  private Map<String, Node> startingStates = Map.of();
  private @Nullable NumberedSlice open;
  private @Nullable String limitReason;
  private int sliceCount;
  private int exchangeCount;

  SliceTimeline(ManifestFile file, Secrets secrets, RunOutput output) {
    this.file = file;
    this.secrets = secrets;
    this.output = output;
  }

  private static final class NumberedSlice {
    private final int id;
    private int page = 1;
    private @Nullable Integer exchange;

    NumberedSlice(int id) {
      this.id = id;
    }
  }

  private record SentRequest(String request, int retry) {}

  synchronized void resumeFrom(Map<String, Node> states) {
    startingStates = states;
  }

  @Override
  public synchronized void cursorStarted(Origin origin, CursorStart start) {
    cursors.put(origin.reading(), start);
    OffsetDateTime saved = start.saved();
    output.event(
        new RunEvent.CursorEvent(
            origin.stream(),
            origin.reading(),
            start.field(),
            start.start().toInstant().toString(),
            saved == null ? null : saved.toInstant().toString(),
            start.from().toInstant().toString()));
    announceStartingState(origin);
  }

  @Override
  public synchronized void sliceStarted(Origin origin) {
    announceStartingState(origin);
    NumberedSlice slice = new NumberedSlice(++sliceCount);
    slices.put(keyOf(origin), slice);
    if (origin.purpose() == Origin.Purpose.RECORDS) {
      // The engine names a limit only the first time that it cuts a slice.
      if (limitReason != null) {
        cutShort(limitReason);
      }
      open = slice;
      lastSlices.put(origin.stream(), slice.id);
    }
    Map<String, @Nullable Object> partition =
        Values.objectOrEmpty(secrets.maskValue(origin.slice().partition()));
    if (origin.reading().equals(origin.stream())) {
      Map<String, @Nullable Object> descriptor = new LinkedHashMap<>(partition);
      descriptor.putAll(origin.slice().window());
      output.slice(descriptor);
    }
    List<@Nullable Object> bounds = new ArrayList<>(origin.slice().window().values());
    boolean timed = bounds.size() == 2;
    output.event(
        new RunEvent.SliceEvent(
            slice.id,
            origin.stream(),
            origin.reading(),
            Json.print(partition),
            Json.print(origin.slice().window()),
            timed ? time(origin.reading(), bounds.get(0)) : null,
            timed ? time(origin.reading(), bounds.get(1)) : null));
  }

  @Override
  public synchronized void exchanged(Origin origin, Exchange exchange) {
    HttpExchange http =
        new ExchangeView(secrets).of(exchange, origin.purpose() == Origin.Purpose.AUTHENTICATION);
    NumberedSlice slice = slices.get(keyOf(origin));
    boolean paged =
        origin.purpose() == Origin.Purpose.RECORDS || origin.purpose() == Origin.Purpose.PARENT;
    Request request = exchange.request();
    String identity = request + "\n" + request.body();
    SentRequest before = unsettled.remove(origin);
    int retry = before != null && before.request().equals(identity) ? before.retry() + 1 : 0;
    // A response filter can retry a 200 too, so a page's request is settled only by its page.
    if (paged || exchange.response() == null || !exchange.response().isOk()) {
      unsettled.put(origin, new SentRequest(identity, retry));
    }
    exchangeCount++;
    if (paged && slice != null) {
      slice.exchange = exchangeCount;
    }
    output.event(
        new RunEvent.ExchangeEvent(
            exchangeCount,
            origin.reading().isEmpty() ? null : origin.reading(),
            Purpose.valueOf(origin.purpose().name()),
            slice == null ? null : slice.id,
            paged && slice != null ? slice.page : null,
            retry,
            Math.max(0, output.elapsedMs() - http.elapsedMs()),
            http));
  }

  @Override
  public synchronized void pageRead(Origin origin, long extracted, long kept) {
    unsettled.remove(origin);
    NumberedSlice slice = slices.get(keyOf(origin));
    if (slice != null) {
      output.event(
          new RunEvent.PageEvent(
              slice.id, slice.page++, slice.exchange, extracted, extracted - kept, kept));
      slice.exchange = null;
    }
  }

  @Override
  public synchronized void pagingStopped(Origin origin, String reason) {
    NumberedSlice slice = slices.get(keyOf(origin));
    if (slice != null) {
      open = slice.equals(open) ? null : open;
      output.event(new RunEvent.PagingStoppedEvent(slice.id, file.shorten(reason)));
    }
  }

  @Override
  public synchronized void limitReached(String stream, Limit limit) {
    String reason = "the limit of " + limit + " was reached";
    if (limit.kind() == Limit.Kind.SLICES) {
      cutShort(requireNonNullElse(limitReason, reason));
    } else {
      limitReason = reason;
      cutShort(reason);
    }
  }

  /** A slice that is still open when its stream ends was cut by a limit named earlier. */
  @Override
  public synchronized void status(String stream, Status status) {
    if (status == Status.COMPLETE || status == Status.INCOMPLETE) {
      if (limitReason != null) {
        cutShort(limitReason);
      }
      open = null;
      limitReason = null;
    }
  }

  @Override
  public synchronized void failed(String stream, Problem problem) {
    cutShort("the slice failed");
  }

  @Override
  public synchronized void state(String stream, Map<String, @Nullable Object> state) {
    checkpoint(stream, state, false);
  }

  /** Gives a reason to the slice being read, if its paging has not stopped by itself. */
  synchronized void cutShort(String reason) {
    if (open != null) {
      output.event(new RunEvent.PagingStoppedEvent(open.id, reason));
      open = null;
    }
  }

  /** What to send as state to go on from the stream's last checkpoint. */
  synchronized @Nullable String resumeState(String stream) {
    return resumeStates.get(stream);
  }

  /** This waits for the stream's cursor, which knows how to read the time in the state. */
  private void announceStartingState(Origin origin) {
    Node state = startingStates.get(origin.stream());
    if (state != null
        && origin.purpose() == Origin.Purpose.RECORDS
        && !resumeStates.containsKey(origin.stream())) {
      checkpoint(origin.stream(), Values.objectOrEmpty(state.value()), true);
    }
  }

  private void checkpoint(String stream, Map<String, @Nullable Object> state, boolean starting) {
    String resume = Json.print(Checkpoint.of(StreamId.of(stream), state).asStateFile());
    resumeStates.put(stream, resume);
    output.event(
        new RunEvent.CheckpointEvent(
            stream,
            starting,
            Json.print(state),
            timeIn(stream, state),
            lastSlices.get(stream),
            resume));
  }

  /** The cursor in a state, or the one that all its partitions share. */
  private @Nullable String timeIn(String stream, Map<String, @Nullable Object> state) {
    CursorStart cursor = cursors.get(stream);
    return cursor == null
        ? null
        : time(
            stream,
            state.getOrDefault(
                cursor.field(), Values.objectOrEmpty(state.get("state")).get(cursor.field())));
  }

  private @Nullable String time(String stream, @Nullable Object value) {
    CursorStart cursor = cursors.get(stream);
    OffsetDateTime time =
        cursor == null || value == null ? null : cursor.format().tryParseInstant(value.toString());
    return time == null ? null : time.toInstant().toString();
  }

  private static List<Object> keyOf(Origin origin) {
    return List.of(origin.stream(), origin.reading(), origin.slice());
  }
}
