package dev.headwater.sync.progress;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How far a connection is behind its database's log.
 *
 * @param retainedBytes the log from the connection's position on; null if the server does not say
 * @param lag the age of the last committed position
 */
public record Backlog(@Nullable Long retainedBytes, Duration lag) {}
