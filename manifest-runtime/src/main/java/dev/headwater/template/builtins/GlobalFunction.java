package dev.headwater.template.builtins;

import dev.headwater.failure.Suggestions;
import dev.headwater.http.Urls;
import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.CalendarDate;
import dev.headwater.template.python.Callable;
import dev.headwater.template.python.DateTime;
import dev.headwater.template.python.Dicts;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Namespace;
import dev.headwater.template.python.Numbers;
import dev.headwater.template.python.Operator;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.TimeDelta;
import dev.headwater.template.python.Undefined;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.IsoDatetimes;
import dev.headwater.time.IsoDuration;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The macros that manifests add to Jinja, and Jinja's own global functions. */
enum GlobalFunction implements Builtin {
  NOW_UTC(""),
  TODAY_UTC(""),
  TODAY_WITH_TIMEZONE("timezone"),
  TIMESTAMP("dt"),
  STR_TO_DATETIME("s"),
  DAY_DELTA("num_days format?"),
  DURATION("datestring"),
  FORMAT_DATETIME("dt format input_format?"),
  MAX("*"),
  MIN("*"),
  SANITIZE_URL("value"),
  CAMEL_CASE_TO_SNAKE_CASE("value"),
  GENERATE_UUID(""),
  DICT("*"),
  NAMESPACE("*"),
  CYCLER("*"),
  JOINER("sep?");

  static final BuiltinTable TABLE = new BuiltinTable("macro", values());
  private static final int MAX_CACHED_FORMATS = 256;
  private static final Map<String, DatetimeFormat> FORMATS = new ConcurrentHashMap<>();

  private final String parameters;

  GlobalFunction(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  @Override
  public @Nullable Object apply(
      @Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    return switch (this) {
      case NOW_UTC -> DateTime.of(evaluation.now());
      case TODAY_UTC -> new CalendarDate(evaluation.now().toLocalDate());
      case TODAY_WITH_TIMEZONE ->
          new CalendarDate(
              evaluation.now().atZoneSameInstant(zone(arguments.get(0))).toLocalDate());
      case TIMESTAMP ->
          Numbers.isNumber(arguments.get(0))
              ? Numbers.narrow(
                  Numbers.written(arguments.get(0)).setScale(0, RoundingMode.FLOOR).toBigInteger())
              : (Object) DatetimeMethod.timestamp(instant(arguments.get(0)));
      case STR_TO_DATETIME ->
          DateTime.of(instant(arguments.get(0)).withOffsetSameInstant(ZoneOffset.UTC));
      case DAY_DELTA -> dayDelta(evaluation.now(), arguments);
      case DURATION -> {
        IsoDuration duration = IsoDuration.parse(arguments.text(0));
        yield TimeDelta.of(duration.totalMonths(), duration.exact());
      }
      case FORMAT_DATETIME -> formatDatetime(arguments);
      case MAX, MIN -> extreme(arguments);
      case SANITIZE_URL -> Urls.encode(arguments.text(0));
      case CAMEL_CASE_TO_SNAKE_CASE ->
          arguments.text(0).replaceAll("(?<!^)([A-Z])", "_$1").toLowerCase(Locale.ROOT);
      case GENERATE_UUID -> UUID.randomUUID().toString();
      case DICT -> Dicts.from(arguments);
      case NAMESPACE -> {
        Namespace namespace = new Namespace();
        Dicts.from(arguments)
            .forEach((name, value) -> namespace.attributes().put(Texts.str(name), value));
        yield namespace;
      }
      case CYCLER -> cycler(arguments.positional());
      case JOINER -> {
        AtomicBoolean used = new AtomicBoolean();
        yield (Callable) (ignored, current) -> used.getAndSet(true) ? arguments.get(0, ", ") : "";
      }
    };
  }

  private static ZoneId zone(@Nullable Object name) {
    String wanted = Texts.require(Undefined.refuse(name));
    Set<String> known = ZoneId.getAvailableZoneIds();
    for (String candidate : known) {
      if (candidate.equalsIgnoreCase(wanted)) {
        return ZoneId.of(candidate);
      }
    }
    if (List.of("EST", "MST", "HST").contains(wanted)) {
      return ZoneId.of(wanted, ZoneId.SHORT_IDS);
    }
    throw PythonError.of(
        "unknown time zone \"" + wanted + "\"" + Suggestions.didYouMean(wanted, known));
  }

  /** ISO text is moved to UTC, while a datetime keeps its offset. */
  private static OffsetDateTime instant(@Nullable Object value) {
    if (value instanceof DateTime || value instanceof CalendarDate) {
      return DatetimeMethod.widen(value).assumingUtc();
    }
    return IsoDatetimes.parse(Texts.require(Undefined.refuse(value)))
        .withOffsetSameInstant(ZoneOffset.UTC);
  }

  private static String dayDelta(OffsetDateTime now, Arguments arguments) {
    if (!Numbers.isNumber(arguments.get(0))) {
      throw PythonError.expected("a number of days", arguments.get(0));
    }
    Object delta = Operator.MULTIPLY.apply(TimeDelta.of(0, Duration.ofDays(1)), arguments.get(0));
    DateTime moved = (DateTime) Operator.ADD.apply(DateTime.of(now), delta);
    return format(arguments.text(1, "%Y-%m-%dT%H:%M:%S.%f%z")).format(moved.assumingUtc());
  }

  private static String formatDatetime(Arguments arguments) {
    Object value = arguments.get(0);
    String inputFormat = arguments.flag(2) ? arguments.text(2) : null;
    OffsetDateTime datetime;
    if (Numbers.isInteger(value)) {
      datetime =
          format(inputFormat == null ? "%s" : inputFormat)
              .parse(Numbers.toInteger(value).toString());
    } else if (inputFormat == null || value instanceof DateTime || value instanceof CalendarDate) {
      datetime = instant(value);
    } else {
      datetime = format(inputFormat).parse(Texts.require(value));
    }
    return format(arguments.text(1)).format(datetime);
  }

  private static DatetimeFormat format(String pattern) {
    if (FORMATS.size() > MAX_CACHED_FORMATS) {
      FORMATS.clear();
    }
    return FORMATS.computeIfAbsent(pattern, DatetimeFormat::of);
  }

  private @Nullable Object extreme(Arguments arguments) {
    String function = this == MAX ? "max()" : "min()";
    if (!arguments.has(0) || !arguments.keywords().isEmpty()) {
      throw PythonError.type(function + " takes a list, or several values without names");
    }
    List<?> candidates =
        arguments.has(1) ? arguments.positional() : Sequences.items(arguments.get(0));
    if (candidates.isEmpty()) {
      throw PythonError.of(function + " got an empty list");
    }
    return SortKey.ITSELF.extreme(candidates, this == MAX);
  }

  private static Namespace cycler(List<?> items) {
    if (items.isEmpty()) {
      throw PythonError.of("cycler() needs values to cycle through");
    }
    Namespace cycler = new Namespace();
    Map<String, @Nullable Object> state = cycler.attributes();
    List<@Nullable Object> upcoming = new ArrayList<>(items);
    state.put("current", items.get(0));
    state.put(
        "next",
        (Callable)
            (arguments, evaluation) -> {
              Collections.rotate(upcoming, -1);
              return state.put("current", upcoming.get(0));
            });
    state.put(
        "reset",
        (Callable)
            (arguments, evaluation) -> {
              Collections.copy(upcoming, items);
              state.put("current", items.get(0));
              return null;
            });
    return cycler;
  }
}
