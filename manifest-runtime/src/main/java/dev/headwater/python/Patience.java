package dev.headwater.python;

import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How long a call may stay silent before the child counts as hung. */
final class Patience {
  static final String VARIABLE = "HEADWATER_PYTHON_TIMEOUT";
  static final Duration TICK = Duration.ofMillis(500);

  private static final Duration USUAL = Duration.ofMinutes(2);

  private final Duration limit;
  private final Map<Thread, Long> workingSince = new ConcurrentHashMap<>();
  private volatile boolean started;

  Patience(Map<String, String> variables) {
    String seconds = variables.getOrDefault(VARIABLE, "").strip();
    if (!seconds.matches("([1-9][0-9]{0,8})?")) {
      throw Failure.config(
          null, VARIABLE + " must be a whole number of seconds above 0, not \"" + seconds + "\"");
    }
    limit = seconds.isEmpty() ? USUAL : Duration.ofSeconds(Long.parseLong(seconds));
  }

  /** Python has imported the CDK, for which a short limit is not meant. */
  void started() {
    started = true;
  }

  Duration limit() {
    return started || limit.compareTo(USUAL) > 0 ? limit : USUAL;
  }

  long ticks() {
    return limit().dividedBy(TICK);
  }

  /** This thread now does something that Python waits for. */
  void beginWork() {
    workingSince.put(Thread.currentThread(), System.nanoTime());
  }

  void endWork() {
    workingSince.remove(Thread.currentThread());
  }

  /**
   * Whether Python has waited for the engine all through the last tick. A silent call may then be
   * waiting for a lock that another holds, as during a slow login, and is not to blame.
   */
  boolean engineIsBusy() {
    long now = System.nanoTime();
    return workingSince.entrySet().stream()
        .anyMatch(
            work -> now - work.getValue() >= TICK.toNanos() && !Threads.awaitsPeer(work.getKey()));
  }
}
