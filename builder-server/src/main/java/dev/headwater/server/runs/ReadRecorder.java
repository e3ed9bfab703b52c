package dev.headwater.server.runs;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.run.Environment;
import dev.headwater.run.Secrets;

/** What a run's exchanges go through: the network alone, a recorder, or a recording too. */
interface ReadRecorder {
  ReadRecorder NONE = new ReadRecorder() {};

  default Connector connect(Manifest manifest, Node.Mapping config, Environment environment) {
    return new Connector(manifest, config, environment);
  }

  /** Comes after a read that was not cancelled. */
  default void keep(String runId, ReadRequest request, Secrets secrets) {}

  /** Comes after any run. */
  default void release() {}
}
