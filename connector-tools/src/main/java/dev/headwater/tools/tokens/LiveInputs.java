package dev.headwater.tools.tokens;

import dev.headwater.cli.Inputs;
import dev.headwater.cli.Shell;
import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Failure;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a tool that reads the live API, where a token may rotate. */
public final class LiveInputs {
  @Mixin private final Inputs inputs = new Inputs();

  @Option(
      names = "--save-config",
      order = 13,
      paramLabel = "FILE",
      description = "Where to write the config when a refresh token rotates.")
  private @Nullable Path savedConfig;

  /** What a connector is built from. The caller closes the keeper. */
  public record Loaded(Manifest manifest, Node.Mapping config, Clock clock, ConfigKeeper keeper) {}

  /** The manifest's file, or null if it comes inside the config. */
  public @Nullable Path manifestFile() {
    return inputs.manifestFile();
  }

  public Loaded load(Shell shell) {
    Consumer<Failure> warnings = warning -> shell.err().println("warning: " + warning.getMessage());
    ConnectorConfig given = inputs.config(shell.environment(), warnings);
    ConnectorConfig config = savedConfig == null ? given : given.savedTo(savedConfig);
    Manifest manifest =
        inputs.manifest(config.written(), shell.environment(), warnings, shell::showProgress);
    return new Loaded(
        manifest,
        config.resolve(manifest.spec().connectionSpecification()),
        inputs.clock(),
        ConfigKeeper.of(manifest, savedConfig == null ? null : config, warnings));
  }
}
