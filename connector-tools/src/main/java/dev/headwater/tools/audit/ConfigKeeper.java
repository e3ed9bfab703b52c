package dev.headwater.tools.audit;

import dev.headwater.config.ConfigFile;
import dev.headwater.failure.Failure;
import dev.headwater.run.Listener;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Saves a config that changes during an audit to the file of {@code --save-config}. */
final class ConfigKeeper implements Listener, AutoCloseable {
  private final ConfigFile file;
  private @Nullable Map<String, @Nullable Object> unsaved;

  ConfigKeeper(@Nullable Path file) {
    this.file = new ConfigFile(file);
  }

  /** Once a token is spent, it is too late to learn that the next cannot be saved. */
  void requireWritable() {
    if (file.file() == null) {
      throw Failure.config(
          null,
          "this connector's refresh token works only once; name a file for the new one with --save-config");
    }
    file.requireWritable();
  }

  @Override
  public synchronized void configChanged(Map<String, @Nullable Object> config) {
    if (file.file() != null) {
      unsaved = config;
      file.write(config);
      unsaved = null;
    }
  }

  /** A failure to save only ends one of the audit's reads, so it is tried again and thrown here. */
  @Override
  public synchronized void close() {
    if (unsaved != null) {
      file.write(unsaved);
    }
  }
}
