package dev.headwater.state;

import dev.headwater.failure.Failure;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.time.DayOfWeek;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes windows start and end on calendar boundaries. */
record Clamping(
    @Field("DAY, WEEK or MONTH.") Template target,
    @Field(
            value = "For WEEK, the weekday that windows start on, such as {weekday: MONDAY}.",
            orElse = "{}")
        Map<String, @Nullable Object> targetDetails) {
  Boundaries resolve(CursorZone zone, Scope scope) {
    String unit = target.text(scope);
    return switch (unit) {
      case "DAY" -> new Boundaries(zone, ChronoUnit.DAYS, day -> day);
      case "WEEK" ->
          new Boundaries(zone, ChronoUnit.WEEKS, TemporalAdjusters.previousOrSame(weekday()));
      case "MONTH" -> new Boundaries(zone, ChronoUnit.MONTHS, TemporalAdjusters.firstDayOfMonth());
      default ->
          throw Failure.config(
              target.location(), "unknown target \"" + unit + "\"; use DAY, WEEK or MONTH");
    };
  }

  private DayOfWeek weekday() {
    try {
      return DayOfWeek.valueOf(String.valueOf(targetDetails.get("weekday")));
    } catch (IllegalArgumentException unknown) {
      throw Failure.config(
          target.location(), "WEEK needs target_details with a weekday such as MONDAY");
    }
  }

  record Boundaries(CursorZone zone, ChronoUnit unit, TemporalAdjuster firstDay) {
    OffsetDateTime floor(OffsetDateTime time) {
      return zone.onCalendar(time, this::startOf);
    }

    OffsetDateTime ceiling(OffsetDateTime time) {
      OffsetDateTime floor = floor(time);
      return floor.isEqual(time)
          ? floor
          : zone.onCalendar(time, within -> startOf(within).plus(1, unit));
    }

    private OffsetDateTime startOf(OffsetDateTime time) {
      return time.truncatedTo(ChronoUnit.DAYS).with(firstDay);
    }
  }
}
