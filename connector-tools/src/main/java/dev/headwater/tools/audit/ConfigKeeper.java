package dev.headwater.tools.audit;

import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.run.Listener;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Saves a config that changes during an audit to the file of {@code --save-config}. */
final class ConfigKeeper implements Listener, AutoCloseable {
  private final @Nullable ConnectorConfig config;
  private @Nullable Map<String, @Nullable Object> unsaved;

  /** Without a config to save to, changes last only for the audit. */
  ConfigKeeper(@Nullable ConnectorConfig config) {
    this.config = config;
  }

  @Override
  public synchronized void configChanged(Map<String, @Nullable Object> changed) {
    if (config != null) {
      unsaved = changed;
      config.save(changed);
      unsaved = null;
    }
  }

  /** A failure to save only ends one of the audit's reads, so it is tried again and thrown here. */
  @Override
  public synchronized void close() {
    if (config != null && unsaved != null) {
      config.save(unsaved);
    }
  }
}
