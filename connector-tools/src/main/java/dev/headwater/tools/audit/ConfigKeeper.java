package dev.headwater.tools.audit;

import dev.headwater.config.ConfigFile;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.run.Listener;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Saves a config that changes during an audit to the file of {@code --save-config}. */
final class ConfigKeeper implements Listener, AutoCloseable {
  private final ConfigFile file;
  private Map<String, @Nullable Object> written = Map.of();
  private Map<String, @Nullable Object> withVariables = Map.of();
  private @Nullable Map<String, @Nullable Object> unsaved;

  ConfigKeeper(@Nullable Path file) {
    this.file = new ConfigFile(file);
  }

  /** Takes the config without and with {@code --config-env}, whose values stay off the disk. */
  synchronized void startFrom(Node.Mapping given, Node.Mapping whole) {
    written = given.value();
    withVariables = whole.value();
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
      unsaved = applyChanges(written, withVariables, config);
      file.write(unsaved);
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

  /** The base, with whatever differs between the other two. */
  private static Map<String, @Nullable Object> applyChanges(
      Map<String, @Nullable Object> base,
      Map<String, @Nullable Object> before,
      Map<String, @Nullable Object> after) {
    Map<String, @Nullable Object> result = new LinkedHashMap<>(base);
    result.keySet().retainAll(after.keySet());
    after.forEach(
        (key, value) -> {
          Object old = before.get(key);
          Map<String, @Nullable Object> inner = Values.asObject(value);
          if (!Objects.equals(value, old)) {
            result.put(
                key,
                inner == null
                    ? value
                    : applyChanges(
                        Values.objectOrEmpty(base.get(key)), Values.objectOrEmpty(old), inner));
          }
        });
    return result;
  }
}
