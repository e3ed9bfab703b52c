package dev.headwater.state;

import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.IsoDuration;
import dev.headwater.time.WallClock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.function.UnaryOperator;

/**
 * Where the times of a datetime cursor lie: in a named zone, or at the offset that its format
 * writes.
 */
sealed interface CursorZone {
  static CursorZone of(DatetimeFormat format) {
    WallClock clock = format.wallClock();
    return clock == null ? new Written(format) : new Named(clock);
  }

  /** The same instant, as the cursor shows it. */
  OffsetDateTime convert(OffsetDateTime time);

  /** The earliest that a record's time without a zone may be. */
  OffsetDateTime assume(OffsetDateTime time);

  /** What a bound without a zone means. */
  OffsetDateTime assumeBound(OffsetDateTime time);

  /** The instant that the API is asked for in place of a bound. */
  OffsetDateTime asAsked(OffsetDateTime bound);

  /** Makes a move by the calendar, on which not every day has 24 hours. */
  default OffsetDateTime onCalendar(OffsetDateTime time, UnaryOperator<OffsetDateTime> move) {
    return move.apply(time);
  }

  default OffsetDateTime plus(OffsetDateTime time, IsoDuration duration) {
    Duration exact = duration.exact();
    return exact.equals(Duration.ofDays(exact.toDays())) && !duration.isZero()
        ? onCalendar(time, duration::addTo)
        : duration.addTo(time);
  }

  default OffsetDateTime safeStart(OffsetDateTime time) {
    return time;
  }

  default OffsetDateTime safeEnd(OffsetDateTime time) {
    return time;
  }

  /** A time that names no zone may be in UTC, or at the offset that the format ends in, if any. */
  record Written(DatetimeFormat format) implements CursorZone {
    @Override
    public OffsetDateTime convert(OffsetDateTime time) {
      return format.intoWrittenOffset(time);
    }

    @Override
    public OffsetDateTime assume(OffsetDateTime time) {
      return convert(Times.earlier(time, format.atWrittenOffset(time)));
    }

    @Override
    public OffsetDateTime assumeBound(OffsetDateTime time) {
      return format.atWrittenOffset(time);
    }

    @Override
    public OffsetDateTime asAsked(OffsetDateTime bound) {
      return format.atWrittenOffset(bound);
    }
  }

  /** The manifest's {@code timezone}. */
  record Named(WallClock clock) implements CursorZone {
    @Override
    public OffsetDateTime convert(OffsetDateTime time) {
      return clock.convert(time);
    }

    @Override
    public OffsetDateTime assume(OffsetDateTime time) {
      return clock.firstShowing(time);
    }

    @Override
    public OffsetDateTime assumeBound(OffsetDateTime time) {
      return clock.firstShowing(time);
    }

    @Override
    public OffsetDateTime asAsked(OffsetDateTime bound) {
      return clock.convert(bound);
    }

    @Override
    public OffsetDateTime onCalendar(OffsetDateTime time, UnaryOperator<OffsetDateTime> move) {
      return clock.firstShowing(move.apply(clock.convert(time)));
    }

    @Override
    public OffsetDateTime safeStart(OffsetDateTime time) {
      return clock.safeStart(time);
    }

    @Override
    public OffsetDateTime safeEnd(OffsetDateTime time) {
      return clock.safeEnd(time);
    }
  }
}
