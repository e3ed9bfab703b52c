package dev.headwater.sync.schedule;

import dev.headwater.sync.report.RunLine;

/**
 * One start of a sync's process.
 *
 * @param id counts this scheduler's runs of the connection, and is not the destination's number
 * @param attempt 1, or more for a retry
 * @param result has the status {@code RUNNING} until it ends
 */
public record Run(long id, Trigger trigger, int attempt, RunLine.Result result) {
  /** Who asked for it. */
  public enum Trigger {
    SCHEDULE,
    HAND
  }
}
