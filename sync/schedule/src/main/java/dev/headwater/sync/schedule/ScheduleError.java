package dev.headwater.sync.schedule;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Failure.Kind;

/** Why a scheduler refused a call, or why a run gave no result of its own. */
public enum ScheduleError implements Failure.Code {
  /** There is no such connection, or no such run. */
  NOT_FOUND(Kind.CONFIG_ERROR),
  /** The connection's file cannot be used. */
  BROKEN_FILE(Kind.CONFIG_ERROR),
  /** A run of the connection is under way or waits, perhaps in another server. */
  ALREADY_RUNNING(Kind.TRANSIENT_ERROR),
  /** The sync's process could not start, or ended without a result. */
  PROCESS_DIED(Kind.SYSTEM_ERROR),
  /** The scheduler cannot reach what keeps its state. */
  UNAVAILABLE(Kind.SYSTEM_ERROR);

  private final Kind kind;

  ScheduleError(Kind kind) {
    this.kind = kind;
  }

  @Override
  public Kind kind() {
    return kind;
  }
}
