package dev.headwater.state;

import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The states of a stream's parents. Each is safe to save once the partitions from before it have
 * been read. The cursor that owns this guards it with its lock.
 */
final class ParentStates {
  private final TreeSet<Long> unfinished = new TreeSet<>();
  private final TreeMap<Long, Map<String, @Nullable Object>> statesAfter = new TreeMap<>();
  private long count;
  private boolean allListed;
  private @Nullable Map<String, @Nullable Object> safe;

  ParentStates(@Nullable Map<String, @Nullable Object> saved) {
    safe = saved;
  }

  /** Returns the number of the partition that begins. */
  long begin() {
    unfinished.add(++count);
    return count;
  }

  /** Returns false if the partition was finished before. */
  boolean finish(long partition) {
    boolean first = unfinished.remove(partition);
    advance();
    return first;
  }

  // The state from before any partition waits for the first, so a read that achieved nothing saves
  // none.
  void note(Map<String, @Nullable Object> state) {
    statesAfter.put(Math.max(1, count), state);
  }

  void endListing() {
    allListed = true;
  }

  /** Whether every partition has been listed and read. */
  boolean isComplete() {
    return allListed && unfinished.isEmpty();
  }

  @Nullable Map<String, @Nullable Object> safe() {
    advance();
    return safe;
  }

  private void advance() {
    long firstUnread = unfinished.isEmpty() ? count + 1 : unfinished.first();
    while (!statesAfter.isEmpty() && (isComplete() || statesAfter.firstKey() < firstUnread)) {
      safe = statesAfter.pollFirstEntry().getValue();
    }
  }
}
