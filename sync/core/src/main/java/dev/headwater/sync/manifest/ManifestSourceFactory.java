package dev.headwater.sync.manifest;

import dev.headwater.configfile.RunConfig;
import dev.headwater.document.Documents;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.PluginSet;
import dev.headwater.failure.Failure;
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
 * {@code components} (a Python file, by default the one beside the manifest), {@code python} (an
 * interpreter), {@code runs_python} (false runs none), {@code checkpoint_every} (a count or a
 * duration), and those of {@link RunContext#readConfig}.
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
    String named = endpoint.textOrNull("components");
    Path components = named == null ? null : Path.of(named);
    PluginSet jars =
        PluginSet.loadForCommand(endpoint.texts("plugins").stream().map(Path::of).toList());
    Manifest manifest =
        Manifest.load(
            Documents.read(file, "manifest", context.progress()::warn),
            endpoint.flag("runs_python", true)
                ? jars.withPythonOf(file, components, context.environment())
                    .runningOn(endpoint.textOrNull("python"), context.progress()::notice)
                : jars.withoutPython(ManifestSource.NO_PYTHON));
    String interval = endpoint.textOrNull("checkpoint_every");
    return new ManifestSource(
        new FileHost(
            file,
            components,
            manifest,
            context.readConfig(endpoint),
            context.environment(),
            context.options().dry()),
        interval == null ? CHECKPOINTS : CheckpointInterval.parse(interval),
        context);
  }

  private record FileHost(
      Path file,
      @Nullable Path components,
      Manifest manifest,
      RunConfig config,
      Map<String, String> environment,
      boolean dry)
      implements ManifestHost {
    @Override
    public Connector connect(Listener listener) {
      return Connector.builder(manifest)
          .config(config.resolve(manifest.spec().connectionSpecification()))
          .variables(environment)
          .tokenKeeper(new TokenKeeper(new TokenHistory(), config::replaceToken))
          .listener(new ConfigSaver(config, dry))
          .listener(listener)
          .build();
    }

    /** Two manifests in one folder get the same connection by default, so the files count too. */
    @Override
    public ConfigDigest digest(UnaryOperator<String> mask) {
      ConfigDigest digest =
          ConfigDigest.ofSource(config, mask)
              .with("the manifest's file", String.valueOf(file.getFileName()));
      return components == null
          ? digest
          : digest.with("the components' file", String.valueOf(components.getFileName()));
    }
  }

  private static final class ConfigSaver implements Listener {
    private final RunConfig config;
    private final boolean dry;
    private volatile boolean rotates;

    ConfigSaver(RunConfig config, boolean dry) {
      this.dry = dry;
      this.config = config;
    }

    @Override
    public void configWillChange(List<String> token) {
      if (dry) {
        throw Failure.config(
            null,
            "this connector must sign in to list its streams, and its refresh token works only once, so a dry run does not spend it");
      }
      config.requireSavable(token);
      rotates = true;
    }

    @Override
    public void configChanged(Map<String, @Nullable Object> changed) {
      if (rotates) {
        config.save(changed);
      } else if (!dry) {
        config.saveMigrated(changed);
      }
    }
  }
}
