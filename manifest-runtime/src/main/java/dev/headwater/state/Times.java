package dev.headwater.state;

import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/** Compares times as instants. Of two equal ones the first is kept, with its offset. */
final class Times {
  private Times() {}

  static OffsetDateTime later(OffsetDateTime first, @Nullable OffsetDateTime second) {
    return second != null && second.isAfter(first) ? second : first;
  }

  static OffsetDateTime earlier(OffsetDateTime first, @Nullable OffsetDateTime second) {
    return second != null && second.isBefore(first) ? second : first;
  }
}
