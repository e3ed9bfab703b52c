package dev.headwater.tools.lint;

import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.StreamNode;
import dev.headwater.inspect.TemplateNode;
import dev.headwater.inspect.VariableUse;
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
record CursorCheck(StreamNode stream, ComponentNode cursor, SourceMap source, Findings findings) {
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

  static void run(StreamNode stream, SourceMap source, Findings findings) {
    ComponentNode cursor = stream.cursor();
    if (cursor != null && !cursor.isOpaque()) {
      new CursorCheck(stream, cursor, source, findings).check();
    }
  }

  private void check() {
    boolean sent =
        cursor.child("start_value_option") != null
            || cursor.child("token_option") != null
            || isSent("start")
            || (cursor.get("step") != null && isSent("end"));
    boolean filters = cursor.isTrue("is_client_side_incremental") || cursor.isTrue("is_data_feed");
    if (!sent && !filters) {
      checkUnused();
    } else if (cursor.is("DatetimeBasedCursor")) {
      checkLookback();
      checkCreationTime();
      DatetimeFormat format = DatetimeFormat.of(cursor.text("datetime_format"));
      if (isSentAsPrinted("start")) {
        checkZone(format);
      }
      checkGranularity(format);
    }
  }

  private void checkUnused() {
    boolean excused =
        stream.component().field().equals("full_refresh_stream")
            || stream.retrieval().stream()
                .anyMatch(part -> part.isOpaque() || part.isTrue("incremental_dependency"));
    // A parent that is also a stream of its own is reported as that.
    if (!excused && stream.retriever() != null && stream.isEmitted()) {
      findings.add(
          Rule.CURSOR_NOT_SENT, cursor.location(), "no request or filter uses this cursor");
    }
  }

  private void checkLookback() {
    IsoDuration lookback = cursor.duration("lookback_window");
    boolean set = cursor.get("lookback_window") != null;
    if (lookback != null && lookback.isZero()) {
      findings.add(Rule.NO_LOOKBACK, cursor.locationOf("lookback_window"), "this lookback is zero");
    } else if (!set
        && templatesUsing("start").stream().noneMatch(template -> template.reads("duration"))) {
      Fix fix = source.addBeside(cursor.node(), "type", "lookback_window", "PT1H");
      findings.add(
          Rule.NO_LOOKBACK,
          cursor.location(),
          "this cursor has no lookback_window",
          fix == null ? null : fix.asGuess());
    } else if (set && stream.isEmitted() && stream.primaryKey().isEmpty()) {
      findings.add(
          Rule.LOOKBACK_WITHOUT_KEY,
          stream.location(),
          "this stream has a lookback_window but no primary_key");
    }
  }

  private void checkCreationTime() {
    String field = stream.cursorField();
    if (!Spelling.matches(CREATED, field) || !stream.isEmitted() || asksForChanges()) {
      return;
    }
    boolean tracksUpdates =
        stream.fieldNames().stream().anyMatch(name -> Spelling.matches(UPDATED, name));
    if (tracksUpdates || !Spelling.matches(LOG, stream.name())) {
      findings.add(
          Rule.CREATION_CURSOR,
          cursor.locationOf("cursor_field"),
          "the cursor \"" + field + "\" looks like a creation time");
    }
  }

  /** A request for what changed since the newest creation time misses nothing. */
  private boolean asksForChanges() {
    return namesOf("start", templatesUsing("start")).anyMatch(Spelling::isOfChange);
  }

  /** Whether the request sets this bound on the time when rows last changed. */
  boolean boundsChanges(String bound) {

    List<String> names = namesOf(bound, templatesSending(bound)).toList();

    return names.stream().anyMatch(Spelling::isOfChange)
        || (!names.isEmpty()
            && Spelling.isOfChange(stream.cursorField())
            && names.stream().noneMatch(name -> name.matches("(?is).*creat.*")));
  }

  /** The names under which a bound is used. */
  private Stream<String> namesOf(String bound, List<TemplateNode> uses) {
    Stream<String> option =
        cursor.templatesIn(bound + "_time_option").stream().map(TemplateNode::source);
    return Stream.concat(option, uses.stream().map(TemplateNode::key));
  }

  private void checkZone(DatetimeFormat format) {
    IsoDuration lookback = cursor.duration("lookback_window");
    boolean covered =
        lookback != null && !lookback.addTo(MIDNIGHT).isBefore(MIDNIGHT.plusHours(12));
    boolean named =
        cursor.get("timezone") != null || format.pattern().matches(".*(UTC|GMT|%[MSf]Z|%_msZ).*");
    if (!format.hasZone() && !named && !covered && tellsApart(format, "PT1H")) {
      findings.add(
          Rule.ZONELESS_FORMAT,
          cursor.locationOf("datetime_format"),
          "\"" + format + "\" has a time of day but no zone");
    }
  }

  private void checkGranularity(DatetimeFormat format) {
    IsoDuration granularity = cursor.duration("cursor_granularity");
    String unit =
        UNITS.stream().filter(candidate -> tellsApart(format, candidate)).findFirst().orElse(null);
    TemplateNode field = cursor.template("cursor_granularity");
    if (granularity == null || granularity.isZero() || unit == null || field == null) {
      return;
    }
    Duration given = Duration.between(MIDNIGHT, granularity.addTo(MIDNIGHT));
    Duration needed = Duration.parse(unit);
    String written = field.source();
    Fix fix = written.contains("{") ? null : source.replaceWord(field.node(), written, unit);
    String detail = "this is %s than the " + unit + " that \"%s\" can write";
    if (given.compareTo(needed) < 0) {
      // The fix ends windows earlier, which is right only if the API includes their end.
      findings.add(
          Rule.FINE_GRANULARITY,
          field.location(),
          detail.formatted("finer", format),
          fix == null ? null : fix.asGuess());
    } else if (given.compareTo(needed) > 0 && canFallInto(given) && isSentAsPrinted("end")) {
      findings.addShared(
          Rule.COARSE_GRANULARITY,
          field.location(),
          detail.formatted("coarser", format),
          fix,
          field.users());
    }
  }

  /** Few APIs count finer than milliseconds, and %f is the usual way to write those. */
  private boolean canFallInto(Duration gap) {
    List<String> formats = cursor.texts("cursor_datetime_formats");
    String half = gap.dividedBy(2).toString();
    return gap.toMillis() > 1
        && (formats.isEmpty()
            || formats.stream().anyMatch(format -> tellsApart(DatetimeFormat.of(format), half)));
  }

  private static boolean tellsApart(DatetimeFormat format, String unit) {
    try {
      return !format.format(MIDNIGHT).equals(format.format(MIDNIGHT.plus(Duration.parse(unit))));
    } catch (DateTimeException unprintable) {
      return false;
    }
  }

  private boolean isSent(String bound) {
    return cursor.child(bound + "_time_option") != null || !templatesUsing(bound).isEmpty();
  }

  /** Whether the API gets the bound in the cursor's format, and not reworked by a template. */
  private boolean isSentAsPrinted(String bound) {
    String key = Pattern.quote(keyOf(bound));
    String printed = "(?s).*\\{\\{[\\w\\s.'\"\\[\\]]*" + key + "['\"\\]\\s]*}}(?!Z|\\+|%2B).*";
    return cursor.child(bound + "_time_option") != null
        || templatesSending(bound).stream()
            .anyMatch(template -> template.source().matches(printed));
  }

  /** A filter's condition uses a bound without sending it. */
  private List<TemplateNode> templatesSending(String bound) {
    return templatesUsing(bound).stream()
        .filter(template -> !template.field().equals("condition"))
        .toList();
  }

  private List<TemplateNode> templatesUsing(String bound) {
    List<String> keys = List.of(keyOf(bound), "cursor_slice");
    return stream.component().templatesIn("retriever").stream()
        .filter(
            template ->
                template.reads().stream()
                    .filter(VariableUse::isOfSlice)
                    .anyMatch(use -> use.keys().isEmpty() || keys.contains(use.keys().get(0))))
        .toList();
  }

  private String keyOf(String bound) {
    String usual = cursor.is("TokenCursor") ? "token" : bound + "_time";
    return Objects.requireNonNullElse(cursor.constant("partition_field_" + bound, usual), usual);
  }
}
