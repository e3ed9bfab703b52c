package dev.headwater.sync.capture.cli;

import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a database's config. */
final class ConfigOptions {
  @Option(
      names = "--config",
      order = 1,
      paramLabel = "FILE",
      description = "The database's address and settings, as JSON or YAML.")
  private @Nullable Path file;

  @Option(
      names = "--config-env",
      order = 2,
      paramLabel = "KEY=VAR",
      description = "Take a config value from an environment variable.")
  private List<String> fromEnvironment = List.of();

  Node read(Map<String, String> environment, Consumer<Failure> warnings) {
    if (file == null && fromEnvironment.isEmpty()) {
      throw Failure.config(null, "there is no config; name one with --config FILE");
    }
    return ConnectorConfig.read(file, fromEnvironment, environment, warnings)
        .resolve(Settings.schema());
  }
}
