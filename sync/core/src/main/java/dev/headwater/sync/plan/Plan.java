package dev.headwater.sync.plan;

import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.SavedState;
import java.util.List;

/**
 * What a run is about to do.
 *
 * @param streams those that will be read, in the source's order
 * @param state the connection's state once the plan is applied
 * @param messages what the user should know. Each error says why a stream, or all, is left out
 */
public record Plan(List<PlannedStream> streams, SavedState state, List<RunMessage> messages) {}
