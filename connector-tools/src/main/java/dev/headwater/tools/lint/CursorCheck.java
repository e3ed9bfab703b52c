package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Part;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.IsoDuration;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds cursors that skip rows, repeat them or do nothing. */
record CursorCheck(Subject subject, StreamView stream, Part cursor) {
  private static final Pattern CREATED =
      Pattern.compile(
          "((date|time|ts|sys)_)?(created?|creation|inserted|added|createdate|createdat|createtime)(_(at|on|date|time|datetime|date_time|timestamp|ts|utc|gmt|ms))*");
  private static final Pattern UPDATED =
      Pattern.compile(
          "((date|time|ts|sys|last)_)*(updated?|modified|modification|changed|edited|lastmodified|lastupdated)(_(at|on|date|time|datetime|date_time|timestamp|ts|utc|gmt|ms))*");
  private static final Pattern LOG =
      Pattern.compile(
          "(.*_)?(events?|logs?|audits?|histor(y|ies)|activit(y|ies)|changes|changelogs?|clicks|opens|bounces|views|visits|trails?)(_.*)?");
  private static final List<String> UNITS =
      List.of("PT0.000001S", "PT0.001S", "PT1S", "PT1M", "PT1H", "P1D");
  private static final OffsetDateTime MIDNIGHT = OffsetDateTime.parse("2026-01-01T00:00:00Z");

  static void run(Subject subject, StreamView stream) {
    Part cursor = stream.cursor();
    if (cursor != null && !Parts.isOpaque(cursor)) {
      new CursorCheck(subject, stream, cursor).check();
    }
  }

  private void check() {
    boolean sent =
        cursor.child("start_value_option") != null
            || isSent("start")
            || (cursor.get("step") != null && isSent("end"));
    boolean filters =
        Nodes.isTrue(cursor.get("is_client_side_incremental"))
            || Nodes.isTrue(cursor.get("is_data_feed"));
    if (!sent && !filters) {
      checkUnused();
    } else if (cursor.type().equals("DatetimeBasedCursor")) {
      checkLookback();
      checkCreationTime();
      DatetimeFormat format = DatetimeFormat.of(Nodes.textOf(cursor.get("datetime_format")));
      if (isSentAsPrinted("start")) {
        checkZone(format);
      }
      checkGranularity(format);
    }
  }

  private void checkUnused() {
    boolean excused =
        stream.part().field().equals("full_refresh_stream")
            || Parts.within(stream.retriever()).stream()
                .anyMatch(
                    part ->
                        Parts.isOpaque(part) || Nodes.isTrue(part.get("incremental_dependency")));
    // A parent that is also a stream of its own is reported as that.
    if (!excused && stream.retriever() != null && stream.isEmitted()) {
      report(Rule.CURSOR_NOT_SENT, cursor.location(), "no request or filter uses this cursor");
    }
  }

  private void checkLookback() {
    IsoDuration lookback = subject.duration(cursor, "lookback_window");
    boolean set = cursor.get("lookback_window") != null;
    if (lookback != null && lookback.isZero()) {
      report(Rule.NO_LOOKBACK, Parts.locate(cursor, "lookback_window"), "this lookback is zero");
    } else if (!set
        && textsUsing("start").stream().noneMatch(text -> subject.reads(text, "duration"))) {
      Fix fix = subject.layout().addBeside(cursor.node(), "type", "lookback_window", "PT1H");
      subject
          .findings()
          .add(
              Rule.NO_LOOKBACK,
              cursor.location(),
              "this cursor has no lookback_window",
              fix == null ? null : fix.asGuess());
    } else if (set && stream.isEmitted() && stream.primaryKey().isEmpty()) {
      report(
          Rule.LOOKBACK_WITHOUT_KEY,
          stream.location(),
          "this stream has a lookback_window but no primary_key");
    }
  }

  private void checkCreationTime() {
    String field = subject.constant(cursor, "cursor_field", "");
    if (field == null
        || !Names.matches(CREATED, field)
        || !stream.isEmitted()
        || asksForChanges()) {
      return;
    }
    Node schema = stream.schema();
    String updated =
        JsonSchemas.namesIn(Nodes.itemsOf(schema)).stream()
            .filter(name -> Names.matches(UPDATED, name))
            .findFirst()
            .orElse(null);
    if (updated != null || !Names.matches(LOG, stream.name())) {
      report(
          Rule.CREATION_CURSOR,
          Parts.locate(cursor, "cursor_field"),
          "the cursor \"" + field + "\" looks like a creation time");
    }
  }

  /** A request for what changed since the newest creation time misses nothing. */
  private boolean asksForChanges() {
    return namesOf("start", textsUsing("start")).anyMatch(Names::isOfChange);
  }

  /** Whether the request sets this bound on the time when rows last changed. */
  boolean boundsChanges(String bound) {
    List<Part.Text> sent =
        textsUsing(bound).stream().filter(text -> !text.field().equals("condition")).toList();
    List<String> names = namesOf(bound, sent).toList();
    String field = Objects.requireNonNullElse(subject.constant(cursor, "cursor_field", ""), "");
    return names.stream().anyMatch(Names::isOfChange)
        || (!names.isEmpty()
            && Names.isOfChange(field)
            && names.stream().noneMatch(name -> name.matches("(?is).*creat.*")));
  }

  /** The names under which a bound is used. */
  private Stream<String> namesOf(String bound, List<Part.Text> uses) {
    Stream<String> option =
        Parts.textsWithin(cursor.child(bound + "_time_option")).stream()
            .map(text -> text.template().source());
    return Stream.concat(option, uses.stream().map(Part.Text::key));
  }

  private void checkZone(DatetimeFormat format) {
    IsoDuration lookback = subject.duration(cursor, "lookback_window");
    boolean covered =
        lookback != null && !lookback.addTo(MIDNIGHT).isBefore(MIDNIGHT.plusHours(12));
    boolean named = format.pattern().matches(".*(UTC|GMT|%[MSf]Z|%_msZ).*");
    if (!format.hasZone() && !named && !covered && tellsApart(format, "PT1H")) {
      report(
          Rule.ZONELESS_FORMAT,
          Parts.locate(cursor, "datetime_format"),
          "\"" + format + "\" has a time of day but no zone");
    }
  }

  private void checkGranularity(DatetimeFormat format) {
    IsoDuration granularity = subject.duration(cursor, "cursor_granularity");
    String unit =
        UNITS.stream().filter(candidate -> tellsApart(format, candidate)).findFirst().orElse(null);
    Node node = cursor.get("cursor_granularity");
    if (granularity == null || granularity.isZero() || unit == null || node == null) {
      return;
    }
    Duration given = Duration.between(MIDNIGHT, granularity.addTo(MIDNIGHT));
    Duration needed = Duration.parse(unit);
    String written = Nodes.textOf(node);
    Fix fix = written.contains("{") ? null : subject.layout().replaceWord(node, written, unit);
    String detail = "this is %s than the " + unit + " that \"%s\" can write";
    if (given.compareTo(needed) < 0) {
      // The fix ends windows earlier, which is right only if the API includes their end.
      subject
          .findings()
          .add(
              Rule.FINE_GRANULARITY,
              node.location(),
              detail.formatted("finer", format),
              fix == null ? null : fix.asGuess());
    } else if (given.compareTo(needed) > 0 && canFallInto(given) && isSentAsPrinted("end")) {
      subject
          .findings()
          .addShared(
              Rule.COARSE_GRANULARITY,
              node.location(),
              detail.formatted("coarser", format),
              fix,
              subject.uses(node));
    }
  }

  /** Few APIs count finer than milliseconds, and %f is the usual way to write those. */
  private boolean canFallInto(Duration gap) {
    List<String> formats = Nodes.textsOf(cursor.get("cursor_datetime_formats"));
    return gap.toMillis() > 1
        && (formats.isEmpty()
            || formats.stream()
                .anyMatch(
                    format -> tellsApart(DatetimeFormat.of(format), gap.dividedBy(2).toString())));
  }

  private static boolean tellsApart(DatetimeFormat format, String unit) {
    try {
      return !format.format(MIDNIGHT).equals(format.format(MIDNIGHT.plus(Duration.parse(unit))));
    } catch (DateTimeException unprintable) {
      return false;
    }
  }

  private boolean isSent(String bound) {
    return cursor.child(bound + "_time_option") != null || !textsUsing(bound).isEmpty();
  }

  /** Whether the API gets the bound in the cursor's format, and not reworked by a template. */
  private boolean isSentAsPrinted(String bound) {
    return cursor.child(bound + "_time_option") != null
        || textsUsing(bound).stream()
            .anyMatch(
                text ->
                    !text.field().equals("condition")
                        && text.template()
                            .source()
                            .matches(
                                "(?s).*\\{\\{[\\w\\s.'\"\\[\\]]*"
                                    + Pattern.quote(keyOf(bound))
                                    + "['\"\\]\\s]*}}(?!Z|\\+|%2B).*"));
  }

  private List<Part.Text> textsUsing(String bound) {
    List<String> keys = List.of(keyOf(bound), "cursor_slice");
    return Parts.textsWithin(stream.retriever()).stream()
        .filter(
            text ->
                subject.lookups(text).stream()
                    .filter(StreamView::isOfSlice)
                    .anyMatch(
                        lookup -> lookup.keys().isEmpty() || keys.contains(lookup.keys().get(0))))
        .toList();
  }

  private String keyOf(String bound) {
    String usual = bound + "_time";
    return Objects.requireNonNullElse(
        subject.constant(cursor, "partition_field_" + bound, usual), usual);
  }

  private void report(Rule rule, Location location, String detail) {
    subject.findings().add(rule, location, detail);
  }
}
