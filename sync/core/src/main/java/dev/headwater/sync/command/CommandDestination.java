package dev.headwater.sync.command;

import static java.util.Objects.requireNonNull;

import dev.headwater.configfile.RunConfig;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.DestinationWriter;
import dev.headwater.sync.destination.WriteContext;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.StateStore;
import dev.headwater.sync.store.StoredStream;
import org.jspecify.annotations.Nullable;

/**
 * Any Airbyte destination. Its settings are {@code command}, a shell command, and those of {@link
 * RunContext#readConfig}. It cannot keep state, so its factory supplies a store on this machine.
 */
public final class CommandDestination implements Destination {
  private final Endpoint endpoint;
  private final RunContext run;
  private final LocalStore store;
  private @Nullable RunConfig config;

  /** A store that also answers what the command itself cannot be asked. */
  public interface LocalStore extends StateStore {
    /** The number of the run that has begun. */
    long runNumber();

    /** Whether the stream's rows were replaced, and it has had no record since that read began. */
    boolean wasLeftEmpty(StoredStream stream);
  }

  public CommandDestination(Endpoint endpoint, RunContext run, LocalStore store) {
    this.endpoint = endpoint;
    this.run = run;
    this.store = store;
  }

  @Override
  public StateStore store() {
    return store;
  }

  @Override
  public void readConfig() {
    config = run.readConfig(endpoint);
  }

  @Override
  public ConfigDigest digest() {
    return ConfigDigest.ofDestination(requireNonNull(config));
  }

  @Override
  public DestinationWriter write(WriteContext context) {
    ConnectorProgram program =
        new ConnectorProgram("destination", endpoint, requireNonNull(config), run);
    return new CommandWriter(context, store, program);
  }
}
