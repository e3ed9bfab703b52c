package dev.headwater.state;

import dev.headwater.failure.Failure;
import dev.headwater.run.Context;
import dev.headwater.run.Context.Dependent;
import dev.headwater.run.CursorStart;
import dev.headwater.template.Scope;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.IsoDuration;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A datetime cursor with its templates resolved: it reads and writes times, and cuts windows. */
final class Timeline {
  private final DatetimeBasedCursor spec;
  private final Context context;
  private final CursorField field;
  private final DatetimeFormat format;
  private final CursorZone zone;
  private final List<DatetimeFormat> inputFormats;
  private final CursorDoubts doubts;
  private final OffsetDateTime start;
  private final @Nullable IsoDuration lookback;
  private final @Nullable IsoDuration step;
  private final @Nullable IsoDuration granularity;
  private final Clamping.@Nullable Boundaries boundaries;
  private @Nullable OffsetDateTime manifestEnd;

  Timeline(DatetimeBasedCursor spec, Context context) {
    Scope scope = context.scope();
    this.spec = spec;
    this.context = context;
    field = new CursorField(spec.fieldName(context));
    format = DatetimeFormat.of(spec.datetimeFormat()).on(spec.wallClock(scope));
    zone = CursorZone.of(format);
    inputFormats = spec.cursorFormats(scope);
    doubts =
        new CursorDoubts(
            context,
            spec.location(),
            field,
            mismatch(),
            value -> FormatCures.addFormatOf(value, spec));
    lookback = spec.lookbackWindow().resolve(scope);
    step = spec.step().resolve(scope);
    granularity = spec.cursorGranularity().resolve(scope);
    boundaries = spec.clamping() == null ? null : spec.clamping().resolve(zone, scope);
    OffsetDateTime from = context.range().from();
    start =
        from == null ? asAsked(spec.startDatetime().resolve(format, scope)) : zone.convert(from);
    if (step != null && !step.isZero() && !step.addTo(start).isAfter(start)) {
      throw Failure.config(spec.step().template().location(), "\"step\" must be positive");
    }
  }

  /** One window. It runs up to the next one's start, or to the end if it is the last. */
  record Window(OffsetDateTime start, OffsetDateTime end, @Nullable OffsetDateTime nextStart) {}

  String field() {
    return field.name();
  }

  OffsetDateTime start() {
    return start;
  }

  OffsetDateTime now() {
    return context.run().now();
  }

  /** A backfill's or the manifest's end, or null if it has none. */
  @Nullable OffsetDateTime declaredEnd() {
    if (context.range().until() != null) {
      return context.range().until();
    }
    OffsetDateTime end = manifestEnd();
    return end == null ? null : asAsked(end);
  }

  /** It is resolved once, since a cursor that partitions share must not pass the end of any. */
  private synchronized @Nullable OffsetDateTime manifestEnd() {
    if (manifestEnd == null && spec.endDatetime() != null && context.range().until() == null) {
      manifestEnd = spec.endDatetime().resolve(format, context.scope());
    }
    return manifestEnd;
  }

  /**
   * Airbyte's runtime asks for a bound's own time of day at the written offset, but compares
   * records with its instant.
   */
  private OffsetDateTime asAsked(OffsetDateTime bound) {
    return spec.isClientSideIncremental() || spec.isDataFeed()
        ? zone.convert(bound)
        : zone.asAsked(bound);
  }

  /** Where a read ends. West of UTC, Airbyte's runtime asks for hours beyond now, and so do we. */
  OffsetDateTime end(OffsetDateTime now) {
    OffsetDateTime declared = declaredEnd();
    return zone.convert(declared == null ? Times.later(now, zone.asAsked(now)) : declared);
  }

  /** The latest that a record can move the state to, or null if only now limits it. */
  @Nullable OffsetDateTime ceiling() {
    Dependent child = context.dependent();
    OffsetDateTime childEnd = child == null ? null : child.end();
    OffsetDateTime asked = declaredEnd();
    return asked == null ? childEnd : Times.earlier(Times.earlier(asked, manifestEnd()), childEnd);
  }

  /** Where a read that resumes from a time begins. */
  OffsetDateTime lookBackFrom(OffsetDateTime resume) {
    return zone.safeStart(
        lookback == null ? resume : Times.later(lookback.subtractFrom(resume), start));
  }

  void announce(@Nullable OffsetDateTime saved, OffsetDateTime from) {
    context
        .run()
        .listener()
        .cursorStarted(context.origin(), new CursorStart(field.name(), format, start, saved, from));
  }

  /** The first window of a range, or null if the range is empty. */
  @Nullable Window firstWindow(OffsetDateTime from, OffsetDateTime end) {
    if (boundaries == null) {
      return windowAt(from, end);
    }
    OffsetDateTime first = boundaries.ceiling(start);
    if (!first.isEqual(start) && from.isBefore(first)) {
      warn("clamping skips the time from " + print(start) + " to " + print(first));
    }
    return windowAt(Times.later(first, boundaries.floor(from)), end);
  }

  @Nullable Window windowAt(OffsetDateTime from, OffsetDateTime end) {
    OffsetDateTime limit = boundaries == null ? end : boundaries.floor(end);
    if (!from.isBefore(limit)) {
      return null;
    }
    OffsetDateTime next = limit;
    if (step != null && !step.isZero()) {
      next = boundaries == null ? zone.plus(from, step) : boundaries.ceiling(zone.plus(from, step));
    }
    if (next.isBefore(limit)) {
      return new Window(from, justBefore(next), next);
    }
    return new Window(from, boundaries == null ? limit : justBefore(limit), null);
  }

  /**
   * Whether the next window starts where this one ends, as the API is told them. It does not when
   * the format is coarser than the granularity, and the state then stays before the gap.
   */
  boolean meetsNext(Window window) {
    OffsetDateTime next = window.nextStart();
    if (next == null || granularity == null) {
      return true;
    }
    OffsetDateTime sentEnd = parse(printEnd(window.end()));
    OffsetDateTime sentNext = parse(printStart(next));
    boolean meets =
        sentEnd == null || sentNext == null || !zone.plus(sentEnd, granularity).isBefore(sentNext);
    if (!meets) {
      warn(
          "\"cursor_granularity\" is finer than \"datetime_format\" can write, so the windows may leave gaps and the state stays before the first");
    }
    return meets;
  }

  Map<String, @Nullable Object> bounds(OffsetDateTime from, OffsetDateTime to) {
    Map<String, @Nullable Object> bounds =
        Values.objectOf(spec.partitionFieldStart().text(context.scope()), printStart(from));
    bounds.put(spec.partitionFieldEnd().text(context.scope()), printEnd(to));
    return bounds;
  }

  /** A record's time, or null if it has none that can be read. */
  @Nullable OffsetDateTime timeOf(Map<String, @Nullable Object> record) {
    Object value = field.valueIn(record);
    OffsetDateTime time = value == null ? null : parse(value);
    if (time == null) {
      doubts.unread(record, value);
    } else {
      doubts.read();
      if (time.getYear() == 1970) {
        doubts.misread(() -> FormatCures.wrongUnit(field.name(), Python.str(value), time, spec));
      }
    }
    return time;
  }

  CursorDoubts doubts() {
    return doubts;
  }

  Failure cannotSplit(OffsetDateTime first, OffsetDateTime second) {
    return Failure.system(
        spec.location(),
        "SPLIT_USING_CURSOR needs records in rising order of \"%s\", but %s came after %s, so going on from the newest would skip rows; ask the API to sort oldest first, or use a \"step\" small enough to page through"
            .formatted(field.name(), print(second), print(first)));
  }

  /** The window that a state holds, if it was left at this cursor. */
  @Nullable InterruptedWindow interruptedIn(
      Map<String, @Nullable Object> state, OffsetDateTime cursor) {
    InterruptedWindow saved = InterruptedWindow.read(state, print(cursor));
    // Older states hold the time of day under a written offset as if it were UTC.
    return saved == null
        ? null
        : new InterruptedWindow(
            zone.asAsked(saved.start()),
            zone.asAsked(saved.end()),
            saved.readAt(),
            saved.newest() == null
                ? null
                : Times.earlier(zone.assume(saved.newest()), saved.newest()),
            saved.page());
  }

  /** The time in a saved state, or null if it has none. */
  @Nullable OffsetDateTime savedIn(Map<String, @Nullable Object> state) {
    Object value = state.get(field.name());
    if ("date-range".equals(state.get("state_type"))) {
      Map<String, @Nullable Object> first =
          Values.objectOrEmpty(FieldPath.of(List.of("slices", 0L)).first(state));
      value = first.getOrDefault("most_recent_cursor_value", first.get("end"));
    }
    if (value == null) {
      return null;
    }
    OffsetDateTime time = parse(value);
    if (time == null) {
      throw new InvalidState("the cursor " + Python.repr(value) + " " + mismatch());
    }
    return time;
  }

  String print(OffsetDateTime time) {
    return format.formatInstant(time);
  }

  private String printStart(OffsetDateTime time) {
    return print(format.hasZone() ? time : zone.safeStart(time));
  }

  private String printEnd(OffsetDateTime time) {
    return print(format.hasZone() ? time : zone.safeEnd(time));
  }

  private @Nullable OffsetDateTime parse(Object value) {
    for (DatetimeFormat candidate : inputFormats) {
      OffsetDateTime time =
          value instanceof Number number
              ? candidate.tryParse(number)
              : candidate.tryParseInstant(Python.str(value));
      if (time != null) {
        return candidate.hasZone() ? zone.convert(time) : zone.assume(time);
      }
    }
    return null;
  }

  private void warn(String message) {
    context.run().warnOnce(spec.location() + ": " + message);
  }

  private String mismatch() {
    return "matches none of the formats "
        + inputFormats.stream().map(DatetimeFormat::pattern).distinct().toList();
  }

  private OffsetDateTime justBefore(OffsetDateTime time) {
    return granularity == null ? time : zone.plus(time, granularity.negated());
  }
}
