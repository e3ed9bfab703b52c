package dev.headwater.time;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;

/**
 * The clocks of a time zone. When they are set back they show an hour twice, and when they are set
 * forward they leave one out.
 */
public record WallClock(ZoneId zone) {
  /** The same instant, as these clocks show it. */
  public OffsetDateTime convert(OffsetDateTime time) {
    return time.atZoneSameInstant(zone).toOffsetDateTime();
  }

  /** When these clocks first reach a time of day, whatever offset it comes with. */
  public OffsetDateTime firstShowing(OffsetDateTime time) {
    LocalDateTime local = time.toLocalDateTime();
    ZoneOffsetTransition change = zone.getRules().getTransition(local);
    return change != null && change.isGap()
        ? change.getInstant().atOffset(change.getOffsetAfter())
        : local.atZone(zone).toOffsetDateTime();
  }

  /** A lower bound that takes in this instant, however its time of day is read. */
  public OffsetDateTime safeStart(OffsetDateTime time) {
    OffsetDateTime shown = convert(time);
    ZoneOffsetTransition change = zone.getRules().getTransition(shown.toLocalDateTime());
    if (change != null) {
      return change.getDateTimeAfter().atOffset(change.getOffsetBefore()).minusSeconds(1);
    }
    // A record may carry a time that the clocks left out, and then counts as their jump.
    ZoneOffsetTransition justBefore =
        zone.getRules().getTransition(shown.toLocalDateTime().minusNanos(1));
    return justBefore != null && justBefore.isGap() ? convert(shown.minusSeconds(1)) : shown;
  }

  /** An upper bound that takes in this instant, however its time of day is read. */
  public OffsetDateTime safeEnd(OffsetDateTime time) {
    OffsetDateTime shown = convert(time);
    ZoneOffsetTransition change = zone.getRules().getTransition(shown.toLocalDateTime());
    return change == null ? shown : change.getDateTimeBefore().atOffset(change.getOffsetAfter());
  }
}
