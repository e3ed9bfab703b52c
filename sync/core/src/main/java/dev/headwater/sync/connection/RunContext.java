package dev.headwater.sync.connection;

import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.configfile.RunConfig;
import dev.headwater.failure.Cancelled;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.tokens.GivenConfig;
import dev.headwater.time.Ticker;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * What a factory may know of the run for which it makes a source or a destination.
 *
 * @param environment the variables that settings may refer to
 * @param cancelled whether the run has been cancelled
 */
public record RunContext(
    Connection connection,
    RunOptions options,
    Map<String, String> environment,
    Ticker ticker,
    Progress progress,
    BooleanSupplier cancelled) {
  public void throwIfCancelled() {
    if (cancelled.getAsBoolean()) {
      throw new Cancelled();
    }
  }

  /** The same run when it plans again. What it was to refresh is by then under way. */
  public RunContext goingOn() {
    RunOptions plain = options.follows() ? RunOptions.SYNC.following() : RunOptions.SYNC;
    return new RunContext(connection, plain, environment, ticker, progress, cancelled);
  }

  /**
   * Reads a connector's config, as the settings {@code config} (a file, or a {@link GivenConfig})
   * and {@code config_env} (a list of {@code KEY=VAR}) give it.
   */
  public RunConfig readConfig(Endpoint endpoint) {
    if (endpoint.settings().get("config") instanceof GivenConfig given) {
      return given.open(environment, progress::warn);
    }
    String file = endpoint.textOrNull("config");
    return ConnectorConfig.read(
        file == null ? null : Path.of(file),
        endpoint.texts("config_env"),
        environment,
        progress::warn);
  }
}
