package dev.headwater.sync.destination;

import dev.headwater.sync.plan.Inventory;
import dev.headwater.sync.plan.PlannedStream;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.ConnectionState;
import dev.headwater.sync.store.StateStore;

/** Where one run's records go, and where its connection's state and history are kept. */
public interface Destination extends AutoCloseable {
  /** The same store for the whole run. */
  StateStore store();

  /**
   * Reads the files that the settings name. It is called under the connection's lock, since the run
   * before may have rotated a token.
   */
  default void readConfig() {}

  /** Tells this destination's config from others. It is asked before and after the transfer. */
  default ConfigDigest digest() {
    return ConfigDigest.EMPTY;
  }

  /** Looks at what is here. It holds until the end of the commit that applies the plan. */
  default Inventory inventory() {
    return Inventory.UNKNOWN;
  }

  /** What it would hold once made, for a plan while its store does not exist. */
  default Inventory emptyInventory() {
    return Inventory.UNKNOWN;
  }

  /** Makes what a stream's records need, inside the commit that applies the plan. */
  default void prepare(PlannedStream stream, ConnectionState state) {}

  /** Begins to take records. */
  DestinationWriter write(WriteContext context);

  /** Releases the connection's lock. */
  @Override
  default void close() {
    store().close();
  }
}
