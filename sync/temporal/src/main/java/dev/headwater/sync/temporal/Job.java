package dev.headwater.sync.temporal;

import dev.headwater.sync.schedule.Run;
import dev.headwater.sync.schedule.RunRequest;

/**
 * The input of the workflows. Histories keep it, so it may only gain fields.
 *
 * @param lostAfterSeconds how long a worker may be silent before another takes its sync
 */
public record Job(
    String workspace,
    String connection,
    Run.Trigger trigger,
    RunRequest request,
    int lostAfterSeconds) {}
