package dev.headwater.server.recorded;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.secret.Secrets;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records a read, and may answer it from an earlier recording in place of the network. */
public interface ReadRecorder {
  ReadRecorder NONE = new ReadRecorder() {};

  /**
   * Picks the recording to answer from, and names it. Null if the run is live.
   *
   * @param trial sends the requests that the run will send
   */
  default @Nullable String choose(
      Manifest manifest, Node.Mapping config, Consumer<Connector> trial) {
    return null;
  }

  default Connector connect(
      Connector.Builder builder, Manifest manifest, Node.Mapping config, Secrets secrets) {
    return builder.build();
  }

  /**
   * Comes after a read that was not cancelled.
   *
   * @param failed also if the API sent an error with a successful status
   */
  default void keep(String runId, ReadRequest request, boolean failed, Secrets secrets) {}

  /** Comes after any run. */
  default void release() {}
}
