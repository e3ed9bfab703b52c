package dev.headwater.server.recorded;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.secret.Secrets;

/** Records a read, and may answer it from an earlier recording in place of the network. */
public interface ReadRecorder {
  ReadRecorder NONE = new ReadRecorder() {};

  default Connector connect(
      Connector.Builder builder, Manifest manifest, Node.Mapping config, Secrets secrets) {
    return builder.build();
  }

  /** Comes after a read that was not cancelled. */
  default void keep(String runId, ReadRequest request, Secrets secrets) {}

  /** Comes after any run. */
  default void release() {}
}
