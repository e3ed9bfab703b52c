package dev.headwater.sync.capture.database;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A place in a log, between two transactions.
 *
 * @param time when the log stood there
 * @param resume JSON values, which are all that the database needs to go on from here
 */
public record Position(long order, Instant time, Map<String, @Nullable Object> resume) {}
