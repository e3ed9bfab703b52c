package dev.headwater.server.runs;

import dev.headwater.failure.Cancelled;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shares half of the heap among the runs that show very large records. */
final class RecordMemory {
  // A record is held as values, as two texts, and as the bytes that are written, some while they
  // grow.
  private static final int COPIES = 10;
  private static final long AVAILABLE = Runtime.getRuntime().maxMemory() / 2;

  private final Map<String, Long> largestByRun = new HashMap<>();
  private @Nullable String decoding;

  synchronized void open(String run) {
    largestByRun.put(run, 0L);
  }

  /** Whether there is room for a record of so many characters. A run that is alone may try any. */
  synchronized boolean hasRoom(String run, long characters) {
    long own = largestByRun.getOrDefault(run, 0L);
    long others = largestByRun.values().stream().mapToLong(Long::longValue).sum() - own;
    return characters <= own || others == 0 || (others + characters) * COPIES <= AVAILABLE;
  }

  synchronized boolean claim(String run, long characters) {
    if (!hasRoom(run, characters)) {
      return false;
    }
    largestByRun.computeIfPresent(run, (unused, own) -> Math.max(own, characters));
    return true;
  }

  synchronized void awaitTurn(String run) {
    try {
      while (decoding != null && !decoding.equals(run)) {
        wait();
      }
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
    // A thread may still be unwinding after its run was closed, and nothing would end its turn.
    if (largestByRun.containsKey(run)) {
      decoding = run;
    }
  }

  synchronized void endTurn(String run) {
    if (run.equals(decoding)) {
      decoding = null;
      notifyAll();
    }
  }

  synchronized void close(String run) {
    largestByRun.remove(run);
    endTurn(run);
  }
}
