package dev.headwater.sync.source;

import dev.headwater.engine.Connector;
import dev.headwater.run.Listener;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Supplies a manifest with its config and network for one run, and saves a rotated config. */
public interface ManifestHost extends AutoCloseable {
  /** Called under the connection's lock, since the sync before may have rotated a token. */
  Connector connect(Listener listener);

  /** What is loaded of a record. */
  default Map<String, @Nullable Object> screen(Map<String, @Nullable Object> record) {
    return record;
  }

  @Override
  default void close() {}
}
