package dev.headwater.tools.tokens;

import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Failure;
import dev.headwater.run.Listener;
import dev.headwater.tokens.TokenHistory;
import dev.headwater.tokens.TokenKeeper;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Saves a config that changes during a command to the file of {@code --save-config}. */
public final class ConfigKeeper implements Listener, AutoCloseable {
  private final @Nullable ConnectorConfig config;
  private final Consumer<Failure> warnings;
  private final TokenKeeper tokens = new TokenKeeper(new TokenHistory(), this::saveToken);
  private @Nullable Map<String, @Nullable Object> unsaved;
  private boolean warned;

  private ConfigKeeper(@Nullable ConnectorConfig config, Consumer<Failure> warnings) {
    this.config = config;
    this.warnings = warnings;
  }

  /**
   * Refuses a manifest whose next token could not be saved, since that is too late to learn once
   * the token is spent.
   *
   * @param config null if no file was named, so that changes last only for the command
   */
  public static ConfigKeeper of(
      Manifest manifest, @Nullable ConnectorConfig config, Consumer<Failure> warnings) {
    if (rotatesTokens(manifest)) {
      if (config == null) {
        throw Failure.config(
            null,
            "this connector's refresh token works only once; name a file for the new one with --save-config");
      }
      config.requireWritable();
    }
    return new ConfigKeeper(config, warnings);
  }

  /** Keeps a refresh token that rotates though the manifest has no updater. */
  public TokenKeeper tokens() {
    return tokens;
  }

  private synchronized boolean saveToken(String spent, String successor) {
    if (config == null && !warned) {
      warned = true;
      warnings.accept(
          Failure.config(
              null,
              "the provider sent a new refresh token, and the old one may stop working; --save-config keeps the new one"));
    }
    return config != null && config.replaceToken(spent, successor);
  }

  private static boolean rotatesTokens(Manifest manifest) {
    return manifest.streamDefinitions().stream()
        .flatMap(stream -> stream.distinctNodes().stream())
        .anyMatch(node -> node.get("refresh_token_updater") instanceof Node.Mapping);
  }

  @Override
  public synchronized void configChanged(Map<String, @Nullable Object> changed) {
    if (config != null) {
      unsaved = changed;
      config.save(changed);
      unsaved = null;
    }
  }

  /**
   * A failure to save only ends one of the command's reads, so it is tried again and thrown here.
   */
  @Override
  public synchronized void close() {
    if (config != null && unsaved != null) {
      config.save(unsaved);
    }
  }
}
