package dev.headwater.budget;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The calls that a policy has left. Several threads use one. */
interface RateLimiter {
  /** Takes calls and returns 0, or takes none and returns the nanoseconds to wait. */
  long take(long calls);

  /** Takes in what a response said about the limit, if anything. */
  default void correct(@Nullable Long callsLeft, @Nullable Duration resetIn) {}

  static Failure tooHeavy(Location location, long calls, long limit) {
    return Failure.system(
        location, "a request of weight " + calls + " can never fit the limit of " + limit);
  }
}
