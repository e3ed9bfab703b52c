package dev.headwater.sync.manifest;

import dev.headwater.engine.Connector;
import dev.headwater.run.Listener;
import dev.headwater.sync.store.ConfigDigest;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Supplies a manifest with its config and network for one run, and saves a rotated config. */
public interface ManifestHost {
  /** Called once, under the connection's lock. The source closes the connector. */
  Connector connect(Listener listener);

  /** What is loaded of a record. */
  default Map<String, @Nullable Object> screen(Map<String, @Nullable Object> record) {
    return record;
  }

  /** Tells the config from others, given what hides its secrets. */
  default ConfigDigest digest(UnaryOperator<String> mask) {
    return ConfigDigest.EMPTY;
  }
}
