package dev.headwater.sync.temporal;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityMethod;

/** One attempt at a sync. */
@ActivityInterface
public interface SyncActivity {
  /** The type of the failure of a sync that was stopped. Any other type is an error's code. */
  String INTERRUPTED = "INTERRUPTED";

  /**
   * Heartbeats a report. A failure has one as its details, and a delay if a retry is to follow.
   *
   * @param attempt 1, and one more for each earlier attempt that failed
   */
  @ActivityMethod(name = "Sync")
  Report sync(Job job, int attempt);
}
