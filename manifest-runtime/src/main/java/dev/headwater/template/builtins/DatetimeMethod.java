package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.CalendarDate;
import dev.headwater.template.python.DateTime;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.FixedZone;
import dev.headwater.template.python.Numbers;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.TimeOfDay;
import dev.headwater.template.python.Tuple;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.IsoDatetimes;
import dev.headwater.time.Strftime;
import dev.headwater.time.Strptime;
import dev.headwater.value.Decimal;
import dev.headwater.value.Python;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of a datetime. A time has only the first few, and a date some more. */
enum DatetimeMethod implements Builtin {
  STRFTIME("format"),
  ISOFORMAT("sep? timespec?"),
  REPLACE("year? month? day? hour? minute? second? microsecond? tzinfo?"),
  WEEKDAY(""),
  ISOWEEKDAY(""),
  ISOCALENDAR(""),
  TOORDINAL(""),
  FROMORDINAL("ordinal"),
  CTIME(""),
  TIMETUPLE(""),
  TODAY(""),
  FROMISOFORMAT("text"),
  FROMTIMESTAMP("timestamp tz?"),
  UTCFROMTIMESTAMP("timestamp"),
  STRPTIME("text format"),
  TIMESTAMP(""),
  DATE(""),
  TIME(""),
  ASTIMEZONE("tz?"),
  UTCOFFSET(""),
  TZNAME(""),
  DST(""),
  NOW("tz?"),
  UTCNOW(""),
  COMBINE("date time tzinfo?");

  static final BuiltinTable TABLE = new BuiltinTable("method", values());
  static final BuiltinTable OF_TIMES = tableUpTo(REPLACE);
  static final BuiltinTable OF_DATES = tableUpTo(FROMTIMESTAMP);
  private static final List<String> TIME_TUPLE =
      List.of(
          "tm_year",
          "tm_mon",
          "tm_mday",
          "tm_hour",
          "tm_min",
          "tm_sec",
          "tm_wday",
          "tm_yday",
          "tm_isdst");
  private static final Pattern ENDS_IN_OFFSET = Pattern.compile("[T ].*[Z+-]");
  private static final long ORDINAL_OF_1970 = 719_163;

  private final String parameters;

  DatetimeMethod(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  private static BuiltinTable tableUpTo(DatetimeMethod last) {
    return new BuiltinTable("method", EnumSet.range(STRFTIME, last).toArray(new Builtin[0]));
  }

  @Override
  public @Nullable Object apply(
      @Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    DateTime datetime = widen(subject);
    LocalDateTime local = datetime.local();
    ZoneOffset offset = datetime.offset();
    long weekday = local.getDayOfWeek().getValue();
    return switch (this) {
      case STRFTIME -> Strftime.of(arguments.text(0)).format(local, offset);
      case ISOFORMAT ->
          subject instanceof DateTime
              ? datetime.isoformat(arguments.text(0, "T"), arguments.text(1, "auto"))
              : subject instanceof TimeOfDay time
                  ? time.isoformat(arguments.text(0, arguments.text(1, "auto")))
                  : Python.str(subject);
      case REPLACE -> like(subject, replace(datetime, arguments));
      case WEEKDAY -> weekday - 1;
      case ISOWEEKDAY -> weekday;
      case ISOCALENDAR ->
          named(
              List.of("year", "week", "weekday"),
              local.get(IsoFields.WEEK_BASED_YEAR),
              local.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
              weekday);
      case TOORDINAL -> local.toLocalDate().toEpochDay() + ORDINAL_OF_1970;
      case FROMORDINAL ->
          like(
              subject,
              new CalendarDate(LocalDate.ofEpochDay(arguments.integer(0) - ORDINAL_OF_1970))
                  .atMidnight());
      case CTIME -> Strftime.of("%c").format(local, offset);
      case TIMETUPLE ->
          named(
              TIME_TUPLE,
              local.getYear(),
              local.getMonthValue(),
              local.getDayOfMonth(),
              local.getHour(),
              local.getMinute(),
              local.getSecond(),
              weekday - 1,
              local.getDayOfYear(),
              offset == null ? -1 : 0);
      case TODAY, NOW, UTCNOW -> like(subject, inZone(evaluation.now(), zone(arguments.get(0))));
      case FROMISOFORMAT -> like(subject, fromIsoFormat(arguments.text(0)));
      case FROMTIMESTAMP, UTCFROMTIMESTAMP ->
          like(subject, inZone(fromTimestamp(arguments.get(0)), zone(arguments.get(1))));
      case STRPTIME -> strptime(arguments.text(0), arguments.text(1));
      case TIMESTAMP -> timestamp(datetime.assumingUtc());
      case DATE -> new CalendarDate(local.toLocalDate());
      case TIME -> new TimeOfDay(local.toLocalTime());
      case ASTIMEZONE ->
          inZone(
              datetime.assumingUtc(),
              Objects.requireNonNullElse(zone(arguments.get(0)), ZoneOffset.UTC));
      case UTCOFFSET -> offset == null ? null : new FixedZone(offset).fromUtc();
      case TZNAME -> offset == null ? null : new FixedZone(offset).str();
      case DST -> null;
      case COMBINE ->
          new DateTime(
              widen(arguments.get(0)).local().with(widen(arguments.get(1)).local().toLocalTime()),
              zone(arguments.get(2)));
    };
  }

  /** Far from 1970 a float cannot hold microseconds, and the nearest may print a later time. */
  static double timestamp(OffsetDateTime datetime) {
    BigDecimal seconds =
        BigDecimal.valueOf(datetime.toEpochSecond()).add(BigDecimal.valueOf(datetime.getNano(), 9));
    double nearest = seconds.doubleValue();
    return new BigDecimal(Python.repr(nearest)).compareTo(seconds) > 0
        ? Math.nextDown(nearest)
        : nearest;
  }

  private static OffsetDateTime fromTimestamp(@Nullable Object seconds) {
    return DatetimeFormat.of("%s_as_float")
        .parse(
            seconds instanceof Decimal
                ? seconds.toString()
                : Python.repr(Numbers.toDouble(seconds)));
  }

  static DateTime widen(@Nullable Object value) {
    if (value instanceof CalendarDate date) {
      return date.atMidnight();
    } else if (value instanceof TimeOfDay time) {
      return time.onDefaultDate();
    } else if (value instanceof DateTime datetime) {
      return datetime;
    }
    throw PythonError.expected("a datetime", value);
  }

  private static Object like(@Nullable Object model, DateTime datetime) {
    if (model instanceof CalendarDate) {
      return new CalendarDate(datetime.local().toLocalDate());
    }
    return model instanceof TimeOfDay ? new TimeOfDay(datetime.local().toLocalTime()) : datetime;
  }

  private static Tuple named(List<String> names, long... numbers) {
    return new Tuple(Arrays.stream(numbers).boxed().toList(), names);
  }

  private static DateTime replace(DateTime datetime, Arguments changes) {
    LocalDateTime old = datetime.local();
    return new DateTime(
        LocalDateTime.of(
            changes.integer(0, old.getYear()),
            changes.integer(1, old.getMonthValue()),
            changes.integer(2, old.getDayOfMonth()),
            changes.integer(3, old.getHour()),
            changes.integer(4, old.getMinute()),
            changes.integer(5, old.getSecond()),
            Math.multiplyExact(changes.integer(6, old.getNano() / 1_000), 1_000)),
        changes.has(7) ? zone(changes.get(7)) : datetime.offset());
  }

  private static @Nullable ZoneOffset zone(@Nullable Object value) {
    if (value instanceof FixedZone zone) {
      return zone.offset();
    } else if (value != null) {
      throw PythonError.expected("a timezone", value);
    }
    return null;
  }

  private static DateTime inZone(OffsetDateTime instant, @Nullable ZoneOffset offset) {
    return new DateTime(
        instant.withOffsetSameInstant(offset == null ? ZoneOffset.UTC : offset).toLocalDateTime(),
        offset);
  }

  private static DateTime fromIsoFormat(String text) {
    OffsetDateTime parsed = IsoDatetimes.parse(text);
    return new DateTime(
        parsed.toLocalDateTime(), ENDS_IN_OFFSET.matcher(text).find() ? parsed.getOffset() : null);
  }

  private static DateTime strptime(String text, String format) {
    Strptime.Reading reading = new Strptime(format).tryParse(text);
    if (reading == null) {
      throw PythonError.of(
          "\"" + text + "\" does not match the datetime format \"" + format + "\"");
    }
    return new DateTime(reading.local(), reading.offset());
  }
}
