package dev.headwater.sync.command;

import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.source.SourceFactory;

/**
 * Runs any Airbyte source. Its settings are {@code command}, a shell command, {@code folder}, where
 * it runs, {@code location}, which is how a doubt names the place where that was given, and those
 * of {@link RunContext#readConfig}.
 */
public final class CommandSourceFactory implements SourceFactory {
  @Override
  public String kind() {
    return "command";
  }

  @Override
  public Source create(Endpoint endpoint, RunContext context) {
    return new CommandSource(endpoint, context);
  }
}
