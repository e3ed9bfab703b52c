package dev.headwater.sync.schedule;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNullElse;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.time.ShortDurations;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** When a connection runs. Two that print alike fire alike. */
public sealed interface Schedule {
  /** The first time that is later than this one. */
  Instant next(Instant after);

  /** Null if the file has none. Throws a {@link Failure} with the line if it has a wrong one. */
  static @Nullable Schedule of(ConnectionDocument document) {
    String text = document.content().schedule();
    return text == null
        ? null
        : parse(
            text,
            requireNonNullElse(document.content().timezone(), UTC),
            document.locationOf("/schedule"));
  }

  static Schedule parse(String text, ZoneId zone, @Nullable Location location) {
    String plain = text.replaceAll("[\\s\\h]+", " ").strip().toLowerCase(Locale.ROOT);
    if (plain.startsWith("every")) {
      Duration interval = ShortDurations.parse(plain.substring("every".length()).strip());
      if (interval == null || interval.toSeconds() < 1 || interval.toDays() > 366) {
        throw Failure.config(
            location,
            "the schedule \"%s\" needs an interval from 1s to 366d, as in \"every 15m\", \"every 6h\" or \"every 1d\""
                .formatted(text));
      }
      return new Every(interval);
    }
    String advice =
        "write five fields (minute, hour, day, month, weekday) as in \"*/15 * * * *\", or an interval as in \"every 15m\"";
    if (plain.split(" ", -1).length != 5) {
      throw Failure.config(location, "\"%s\" is no schedule; %s".formatted(text, advice));
    }
    try {
      Cron cron = new Cron(plain, zone);
      cron.next(Instant.EPOCH);
      return cron;
    } catch (NoSuchElementException never) {
      throw Failure.config(
          location, "the schedule \"%s\" never comes; check its day and month".formatted(text));
    } catch (IllegalArgumentException wrong) {
      String cause = String.valueOf(wrong.getMessage()).replaceFirst("^Failed to parse.*?\\. ", "");
      throw Failure.config(
          location, "\"%s\" is no schedule (%s); %s".formatted(text, cause, advice));
    }
  }

  /** Fires at the multiples of an interval since the epoch, so a restart does not shift it. */
  record Every(Duration interval) implements Schedule {
    @Override
    public Instant next(Instant after) {
      long millis = interval.toMillis();
      return Instant.ofEpochMilli((Math.floorDiv(after.toEpochMilli(), millis) + 1) * millis);
    }
  }

  /**
   * Fires by a zone's clocks. A time that they skip fires as they jump, and one that they repeat
   * fires the first time. A schedule for every hour keeps its pace through both changes.
   */
  final class Cron implements Schedule {
    private static final CronParser PARSER =
        new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

    private final String expression;
    private final ZoneId zone;
    private final ExecutionTime times;
    private final boolean hourly;

    private Cron(String expression, ZoneId zone) {
      this.expression = expression;
      this.zone = zone;
      // The library takes "sun" for 7, which cannot begin a range.
      this.times = ExecutionTime.forCron(PARSER.parse(expression.replace("sun-", "0-")));
      this.hourly = Set.of("*", "*/1", "0-23").contains(expression.split(" ", -1)[1]);
    }

    public String expression() {
      return expression;
    }

    public ZoneId zone() {
      return zone;
    }

    @Override
    public Instant next(Instant after) {
      return hourly ? nextByPace(after) : nextByClock(after);
    }

    private Instant nextByPace(Instant after) {
      Instant from = after;
      ZoneOffset offset = zone.getRules().getOffset(after);
      ZoneOffsetTransition change = zone.getRules().nextTransition(after);
      while (true) {
        Instant next = nextLocal(LocalDateTime.ofInstant(from, offset)).toInstant(offset);
        if (change == null || next.isBefore(change.getInstant())) {
          return next;
        }
        from = change.getInstant().minusSeconds(1);
        offset = change.getOffsetAfter();
        change = zone.getRules().nextTransition(change.getInstant());
      }
    }

    private Instant nextByClock(Instant after) {
      LocalDateTime local = LocalDateTime.ofInstant(after, zone);
      while (true) {
        local = nextLocal(local);
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        Instant next =
            change != null && change.isGap() ? change.getInstant() : local.atZone(zone).toInstant();
        if (next.isAfter(after)) {
          return next;
        }
      }
    }

    /** The library sees only UTC, since it drops a time that the clocks skip. */
    private LocalDateTime nextLocal(LocalDateTime after) {
      return times
          .nextExecution(after.truncatedTo(ChronoUnit.MINUTES).atZone(UTC))
          .orElseThrow()
          .toLocalDateTime();
    }

    @Override
    public String toString() {
      return expression + " in " + zone;
    }
  }
}
