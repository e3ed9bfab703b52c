package dev.headwater.sync.schedule;

import dev.headwater.sync.report.RunLine;
import java.time.Instant;

/** A message of a run, and when it came. */
public record LogLine(Instant at, RunLine.Message message) {}
