package dev.headwater.sync;

import static java.util.Objects.requireNonNull;

import dev.headwater.custom.Plugins;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.run.Selection;
import dev.headwater.sync.destination.Assignment;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.Loader;
import dev.headwater.sync.destination.Relay;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.source.CommandSource;
import dev.headwater.sync.source.ConnectorConfig;
import dev.headwater.sync.source.ConnectorProgram;
import dev.headwater.sync.source.ManifestFiles;
import dev.headwater.sync.source.ManifestSource;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.store.ConfigDigest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's source and destination, made from the files that its settings name. */
final class Endpoints implements AutoCloseable {
  private final Settings settings;
  private final Map<String, String> environment;
  private final Progress progress;
  private final @Nullable Node catalog;
  private final @Nullable ConnectorConfig destinationConfig;
  private final @Nullable ConnectorConfig sourceConfig;
  private final Source source;

  /** Reads every file, and starts no program. */
  Endpoints(Settings settings, Map<String, String> environment, Progress progress) {
    this.settings = settings;
    this.environment = environment;
    this.progress = progress;
    catalog = settings.catalog() == null ? null : read(settings.catalog(), "catalog");
    destinationConfig =
        settings.to() instanceof Settings.ToCommand to
            ? read(new Settings.Config(to.config(), List.of()))
            : null;
    Selection.Range range = settings.request().backfill();
    if (settings.from() instanceof Settings.FromHost from) {
      sourceConfig = null;
      source = new ManifestSource(from.host(), range, from.checkpoints(), progress);
    } else if (settings.from() instanceof Settings.FromManifest from) {
      Manifest manifest =
          Manifest.load(read(from.manifest(), "manifest"), Plugins.load(from.plugins()));
      sourceConfig = read(from.config());
      source =
          new ManifestSource(
              new ManifestFiles(manifest, sourceConfig, environment),
              range,
              from.checkpoints(),
              progress);
    } else {
      Settings.FromCommand from = (Settings.FromCommand) settings.from();
      sourceConfig = read(from.config());
      source = new CommandSource(from.command(), sourceConfig, environment, progress);
    }
  }

  @Nullable Node catalog() {
    return catalog;
  }

  Source source() {
    return source;
  }

  Destination openDestination(Assignment assignment) {
    if (settings.to() instanceof Settings.ToDatabase to) {
      return new Loader(assignment, to.normalizes(), source);
    }
    Settings.ToCommand to = (Settings.ToCommand) settings.to();
    return new Relay(
        assignment,
        new ConnectorProgram(
            "destination", to.command(), requireNonNull(destinationConfig), environment, progress));
  }

  /** Belongs after discovery, by when the source knows its secrets. */
  ConfigDigest digest() {
    Map<String, String> checksums = new TreeMap<>();
    if (sourceConfig != null) {
      checksums.putAll(ConfigChecksums.of(sourceConfig.current(), source::mask));
    }
    // The destination has not said which values are secret, so only plain places count.
    if (destinationConfig != null) {
      ConfigChecksums.of(destinationConfig.current(), text -> text)
          .forEach(
              (name, checksum) -> {
                if (ConfigChecksums.namesPlace(name)) {
                  checksums.put("the destination's " + name, checksum);
                }
              });
    }
    // Two manifests in one folder get the same connection by default.
    if (settings.from() instanceof Settings.FromManifest from) {
      checksums.put(
          "the manifest's file",
          ConfigChecksums.checksum(String.valueOf(from.manifest().getFileName())));
    }
    return new ConfigDigest(
        Stream.of(sourceConfig, destinationConfig).flatMap(Endpoints::uriOf).toList(), checksums);
  }

  @Override
  public void close() {
    source.close();
  }

  private static Stream<String> uriOf(@Nullable ConnectorConfig config) {
    Path file = config == null ? null : config.file();
    try {
      return file == null ? Stream.of() : Stream.of(file.toRealPath().toUri().toString());
    } catch (IOException pipe) {
      return Stream.of();
    }
  }

  private ConnectorConfig read(Settings.Config config) {
    return new ConnectorConfig(config.file(), config.variables(), environment, progress);
  }

  private Node read(Path file, String role) {
    return Documents.read(
        file, role, warning -> progress.warn(String.valueOf(warning.getMessage())));
  }
}
