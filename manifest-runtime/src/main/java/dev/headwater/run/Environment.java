package dev.headwater.run;

import dev.headwater.http.Transport;
import dev.headwater.secret.Secrets;
import dev.headwater.time.Ticker;
import java.time.Clock;

/**
 * What a run takes from outside.
 *
 * @param clock what templates and cursors see as now
 * @param secrets where the run collects the values to mask
 */
public record Environment(
    Clock clock,
    Ticker ticker,
    Transport transport,
    Listener listener,
    Secrets secrets,
    StagingFolder stagingFolder) {}
