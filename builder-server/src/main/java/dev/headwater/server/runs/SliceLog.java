package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.http.Request;
import dev.headwater.run.CursorStart;
import dev.headwater.run.Exchange;
import dev.headwater.run.Origin;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.api.RunApi.Purpose;
import dev.headwater.server.api.RunEvent;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers a run's slices, pages and attempts. Its caller makes one call at a time. */
final class SliceLog {
  private final RunObserver output;
  private final Secrets secrets;
  private final Map<List<Object>, Entry> entries = new HashMap<>();
  private final Map<String, CursorStart> cursors = new HashMap<>();
  private final Map<String, Integer> lastSlices = new HashMap<>();
  private final Map<Origin, Attempt> unsettled = new HashMap<>();
  private @Nullable Entry open;
  private @Nullable String limitReason;
  private int sliceCount;
  private int exchangeCount;

  SliceLog(RunObserver output, Secrets secrets) {
    this.output = output;
    this.secrets = secrets;
  }

  private static final class Entry {
    private final int id;
    private int page = 1;
    private @Nullable Integer exchange;

    Entry(int id) {
      this.id = id;
    }
  }

  private record Attempt(String request, int retry) {}

  void cursorStarted(Origin origin, CursorStart start) {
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
  }

  void started(Origin origin) {
    Entry entry = new Entry(++sliceCount);
    entries.put(keyOf(origin), entry);
    if (origin.purpose() == Origin.Purpose.RECORDS) {
      // The engine names a limit only the first time that it cuts a slice.
      if (limitReason != null) {
        cutShort(limitReason);
      }
      open = entry;
      lastSlices.put(origin.stream(), entry.id);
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
            entry.id,
            origin.stream(),
            origin.reading(),
            Json.print(partition),
            Json.print(origin.slice().window()),
            timed ? time(origin.reading(), bounds.get(0)) : null,
            timed ? time(origin.reading(), bounds.get(1)) : null));
  }

  void exchanged(Origin origin, Exchange exchange, HttpExchange http, long atMs) {
    Entry entry = entries.get(keyOf(origin));
    boolean paged =
        origin.purpose() == Origin.Purpose.RECORDS || origin.purpose() == Origin.Purpose.PARENT;
    Request request = exchange.request();
    String identity = request + "\n" + request.body();
    Attempt before = unsettled.remove(origin);
    int retry = before != null && before.request().equals(identity) ? before.retry() + 1 : 0;
    // A response filter can retry a 200 too, so a page's request is settled only by its page.
    if (paged || exchange.response() == null || !exchange.response().isOk()) {
      unsettled.put(origin, new Attempt(identity, retry));
    }
    exchangeCount++;
    if (paged && entry != null) {
      entry.exchange = exchangeCount;
    }
    output.event(
        new RunEvent.ExchangeEvent(
            exchangeCount,
            origin.reading().isEmpty() ? null : origin.reading(),
            Purpose.valueOf(origin.purpose().name()),
            entry == null ? null : entry.id,
            paged && entry != null ? entry.page : null,
            retry,
            atMs,
            http));
  }

  void pageRead(Origin origin, long extracted, long kept) {
    unsettled.remove(origin);
    Entry entry = entries.get(keyOf(origin));
    if (entry != null) {
      output.event(
          new RunEvent.PageEvent(
              entry.id, entry.page++, entry.exchange, extracted, extracted - kept, kept));
      entry.exchange = null;
    }
  }

  void stopped(Origin origin, String reason) {
    Entry entry = entries.get(keyOf(origin));
    if (entry != null) {
      open = entry.equals(open) ? null : open;
      output.event(new RunEvent.PagingStoppedEvent(entry.id, reason));
    }
  }

  void limitReached(String limit) {
    String reason = "the limit of " + limit + " was reached";
    if (limit.endsWith("slices")) {
      cutShort(requireNonNullElse(limitReason, reason));
    } else {
      limitReason = reason;
      cutShort(reason);
    }
  }

  /** A stream has ended, so a slice that is still open was cut by a limit named earlier. */
  void streamEnded() {
    if (limitReason != null) {
      cutShort(limitReason);
    }
    open = null;
    limitReason = null;
  }

  /** Gives a reason to the slice being read, if its paging has not stopped by itself. */
  void cutShort(String reason) {
    if (open != null) {
      output.event(new RunEvent.PagingStoppedEvent(open.id, reason));
      open = null;
    }
  }

  @Nullable Integer lastOf(String stream) {
    return lastSlices.get(stream);
  }

  /** The cursor in a state, or the one that all its partitions share. */
  @Nullable String timeIn(String stream, Map<String, @Nullable Object> state) {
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
