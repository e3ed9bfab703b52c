package dev.headwater.tools.audit;

import static java.util.Objects.requireNonNull;

import dev.headwater.http.Response;
import dev.headwater.run.CursorStart;
import dev.headwater.run.Doubt;
import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Fingerprint;
import dev.headwater.value.Json;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one read of one stream gave. The read takes one slice at a time. */
final class ObservedRead implements Listener {
  /**
   * A record.
   *
   * @param key its primary key, or a digest of it if it has none
   * @param cursor its cursor's value, or null
   * @param page the index of its page in the slice
   */
  record Row(
      String key,
      boolean keyed,
      long content,
      @Nullable Object cursor,
      @Nullable OffsetDateTime time,
      ObservedSlice slice,
      int page) {
    static Set<String> keysOf(List<Row> rows) {
      return rows.stream().map(Row::key).collect(Collectors.toSet());
    }

    boolean isAfter(OffsetDateTime limit) {
      return time != null && time.isAfter(limit);
    }

    String request() {
      return slice.request(page);
    }
  }

  /** A state, with the number of rows that came before it. */
  record Checkpoint(Map<String, @Nullable Object> state, int rows) {}

  /** A slice, and the requests for its pages. */
  static final class ObservedSlice {
    private final @Nullable OffsetDateTime start;
    private final List<String> requests = new ArrayList<>();
    private int pages;

    private ObservedSlice(@Nullable OffsetDateTime start) {
      this.start = start;
    }

    // A page takes several requests if its properties come in chunks.
    String request(int page) {
      int index = page * Math.max(1, requests.size() / Math.max(1, pages));
      return requests.isEmpty() ? "no request" : requests.get(Math.min(index, requests.size() - 1));
    }
  }

  private static final int MAX_BODY_LENGTH = 200;

  private final List<DatetimeFormat> formats;
  private final Secrets secrets;
  private final List<Row> rows = new ArrayList<>();
  private final List<ObservedSlice> slices = new ArrayList<>();
  private final List<Checkpoint> checkpoints = new ArrayList<>();
  private final List<Doubt> doubts = new ArrayList<>();
  private List<List<String>> primaryKey = List.of();
  private String cursorField = "";
  private @Nullable CursorStart cursor;
  private @Nullable String problem;
  private ObservedSlice current = new ObservedSlice(null);
  private long largestPage;
  private boolean turnedAPage;

  /** Takes the formats that records may use besides the cursor's own. */
  ObservedRead(List<DatetimeFormat> formats, Secrets secrets) {
    this.formats = new ArrayList<>(formats);
    this.secrets = secrets;
  }

  synchronized List<Row> rows() {
    return List.copyOf(rows);
  }

  synchronized Set<String> keys() {
    return Row.keysOf(rows);
  }

  synchronized List<Checkpoint> checkpoints() {
    return List.copyOf(checkpoints);
  }

  synchronized List<Doubt> doubts() {
    return List.copyOf(doubts);
  }

  synchronized boolean hasPrimaryKey() {
    return !primaryKey.isEmpty();
  }

  /** Null unless the stream has a datetime cursor. */
  synchronized @Nullable CursorStart cursor() {
    return cursor;
  }

  synchronized long largestPage() {
    return largestPage;
  }

  /** Whether any slice had records beyond its first page. */
  synchronized boolean turnedAPage() {
    return turnedAPage;
  }

  synchronized long windows() {
    return slices.stream().map(slice -> slice.start).distinct().count();
  }

  synchronized boolean isWhole() {
    return problem == null;
  }

  /** Returns this, or throws if the read did not reach its end. */
  synchronized ObservedRead whole() {
    if (problem != null) {
      throw new UnfinishedRead(problem);
    }
    return this;
  }

  synchronized void cutShort(String reason) {
    problem = problem == null ? reason : problem;
  }

  /**
   * The requests that should have returned a record of another read: those of the windows around
   * its time, or else those that returned its neighbours.
   */
  synchronized List<String> requestsFor(Row lost, List<Row> other) {
    OffsetDateTime time = lost.time();
    Set<String> requests = new LinkedHashSet<>();
    if (time != null && windows() > 1) {
      TreeMap<OffsetDateTime, ObservedSlice> byStart = new TreeMap<>();
      slices.stream()
          .filter(slice -> slice.start != null)
          .forEach(slice -> byStart.putIfAbsent(requireNonNull(slice.start), slice));
      Stream.of(byStart.lowerEntry(time), byStart.ceilingEntry(time))
          .filter(Objects::nonNull)
          .forEach(window -> requests.add(window.getValue().request(0)));
    } else {
      Map<String, Row> ours = new HashMap<>();
      rows.forEach(row -> ours.putIfAbsent(row.key(), row));
      for (int step : new int[] {-1, 1}) {
        int at = other.indexOf(lost);
        while (at >= 0 && at < other.size() && !ours.containsKey(other.get(at).key())) {
          at += step;
        }
        if (at >= 0 && at < other.size()) {
          requests.add(requireNonNull(ours.get(other.get(at).key())).request());
        }
      }
    }
    if (requests.isEmpty()) {
      requests.add(current.request(0));
    }
    return List.copyOf(requests);
  }

  @Override
  public synchronized void planned(String stream, List<List<String>> key, String field) {
    primaryKey = key;
    cursorField = field;
  }

  @Override
  public synchronized void cursorStarted(Origin origin, CursorStart start) {
    if (cursor == null && origin.purpose() == Origin.Purpose.RECORDS) {
      cursor = start;
      formats.replaceAll(format -> format.on(start.format().wallClock()));
      formats.add(start.format());
    }
  }

  @Override
  public synchronized void sliceStarted(Origin origin) {
    if (origin.purpose() == Origin.Purpose.RECORDS) {
      Iterator<@Nullable Object> bounds = origin.slice().window().values().iterator();
      current = new ObservedSlice(bounds.hasNext() ? timeOf(bounds.next()) : null);
      slices.add(current);
    }
  }

  @Override
  public synchronized void exchanged(Origin origin, Exchange exchange) {
    Response response = exchange.response();
    if (origin.purpose() == Origin.Purpose.RECORDS && response != null && response.status() < 300) {
      String body = secrets.excerpt(exchange.request().body(), MAX_BODY_LENGTH);
      current.requests.add((secrets.mask(exchange.request().toString()) + " " + body).strip());
    }
  }

  @Override
  public synchronized void pageRead(Origin origin, long extracted, long kept) {
    if (origin.purpose() == Origin.Purpose.RECORDS) {
      turnedAPage |= current.pages > 0 && extracted > 0;
      current.pages++;
      largestPage = Math.max(largestPage, extracted);
    }
  }

  @Override
  public synchronized void record(String stream, Map<String, @Nullable Object> data) {
    List<@Nullable Object> parts = new ArrayList<>();
    primaryKey.forEach(path -> parts.add(FieldPath.of(path).first(data)));
    long content = Fingerprint.extend(0, data);
    boolean keyed = parts.stream().anyMatch(Objects::nonNull);
    String key =
        keyed
            ? secrets.mask(Json.print(parts.size() == 1 ? parts.get(0) : parts))
            : secrets.excerpt(Json.print(data), 60) + " #" + Long.toHexString(content);
    Object value =
        data.containsKey(cursorField)
            ? data.get(cursorField)
            : FieldPath.of(List.of(cursorField.split("\\.", -1))).first(data);
    rows.add(new Row(key, keyed, content, value, timeOf(value), current, current.pages));
  }

  @Override
  public synchronized void state(String stream, Map<String, @Nullable Object> state) {
    if (checkpoints.isEmpty() || checkpoints.get(checkpoints.size() - 1).rows() < rows.size()) {
      checkpoints.add(new Checkpoint(Values.copyObject(state), rows.size()));
    }
  }

  /** A read that was cut short lacks records for that reason. */
  @Override
  public synchronized void doubted(Doubt doubt) {
    if (isWhole()) {
      doubts.add(doubt);
    }
  }

  @Override
  public void failed(String stream, Problem failure) {
    cutShort("a read failed: " + failure.message());
  }

  private @Nullable OffsetDateTime timeOf(@Nullable Object value) {
    for (DatetimeFormat format : value == null ? List.<DatetimeFormat>of() : formats) {
      OffsetDateTime time =
          value instanceof Number number
              ? format.tryParse(number)
              : format.tryParseInstant(Python.str(value));
      if (time != null) {
        return time.withOffsetSameInstant(ZoneOffset.UTC);
      }
    }
    return null;
  }
}
