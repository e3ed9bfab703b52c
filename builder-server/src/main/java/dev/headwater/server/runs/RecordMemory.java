package dev.headwater.server.runs;

import java.util.HashMap;
import java.util.Map;

/** Shares half of the heap among the runs that show very large records. */
final class RecordMemory {
  // A record is held as values, as two texts, and as the bytes that are written, some while they
  // grow.
  private static final int COPIES = 10;
  private static final long AVAILABLE = Runtime.getRuntime().maxMemory() / 2;

  private final Map<String, Long> largestByRun = new HashMap<>();

  synchronized void open(String run) {
    largestByRun.put(run, 0L);
  }

  /** Whether there is room for a record of so many characters. A run that is alone may try any. */
  synchronized boolean claim(String run, long characters) {
    long own = largestByRun.getOrDefault(run, 0L);
    long others = largestByRun.values().stream().mapToLong(Long::longValue).sum() - own;
    if (characters > own && others > 0 && (others + characters) * COPIES > AVAILABLE) {
      return false;
    }
    largestByRun.replace(run, Math.max(own, characters));
    return true;
  }

  synchronized void close(String run) {
    largestByRun.remove(run);
  }
}
