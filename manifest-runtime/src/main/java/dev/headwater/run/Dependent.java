package dev.headwater.run;

import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/** A stream that saves its parents' states with its own. */
public interface Dependent {
  /**
   * Where its read ends, or null for now. A parent's state must not pass that, or the next read
   * would not visit the parents whose later children are unread.
   */
  @Nullable OffsetDateTime end();
}
