package dev.headwater.sync.manifest;

import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.document.Documents;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.PluginSet;
import dev.headwater.run.Listener;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.source.SourceFactory;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.tokens.TokenHistory;
import dev.headwater.tokens.TokenKeeper;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs a manifest's file. Its settings are {@code manifest}, {@code plugins} (a list of jars),
 * {@code checkpoint_every} (a count or a duration), and those of {@link RunContext#readConfig}.
 */
public final class ManifestSourceFactory implements SourceFactory {
  /** Often enough to load while reading, and seldom enough to load in bulk. */
  private static final CheckpointInterval CHECKPOINTS =
      new CheckpointInterval(250_000, Duration.ofMinutes(1));

  @Override
  public String kind() {
    return "manifest";
  }

  @Override
  public Source create(Endpoint endpoint, RunContext context) {
    Path file = Path.of(endpoint.text("manifest"));
    Manifest manifest =
        Manifest.load(
            Documents.read(file, "manifest", context.progress()::warn),
            PluginSet.loadForCommand(endpoint.texts("plugins").stream().map(Path::of).toList()));
    String interval = endpoint.textOrNull("checkpoint_every");
    return new ManifestSource(
        new FileHost(file, manifest, context.readConfig(endpoint), context.environment()),
        interval == null ? CHECKPOINTS : CheckpointInterval.parse(interval),
        context);
  }

  private record FileHost(
      Path file, Manifest manifest, ConnectorConfig config, Map<String, String> environment)
      implements ManifestHost {
    @Override
    public Connector connect(Listener listener) {
      return Connector.builder(manifest)
          .config(config.resolve(manifest.spec().connectionSpecification()))
          .variables(environment)
          .tokenKeeper(new TokenKeeper(new TokenHistory(), config::replaceToken))
          .listener(new ConfigSaver(config))
          .listener(listener)
          .build();
    }

    /** Two manifests in one folder get the same connection by default, so the file counts too. */
    @Override
    public ConfigDigest digest(UnaryOperator<String> mask) {
      return ConfigDigest.ofSource(config, mask)
          .with("the manifest's file", String.valueOf(file.getFileName()));
    }
  }

  private static final class ConfigSaver implements Listener {
    private final ConnectorConfig config;
    private volatile boolean rotates;

    ConfigSaver(ConnectorConfig config) {
      this.config = config;
    }

    @Override
    public void configWillChange(List<String> token) {
      config.requireSavable(token);
      rotates = true;
    }

    @Override
    public void configChanged(Map<String, @Nullable Object> changed) {
      if (rotates) {
        config.save(changed);
      } else {
        config.saveMigrated(changed);
      }
    }
  }
}
