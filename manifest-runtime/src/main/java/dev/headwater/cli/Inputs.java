package dev.headwater.cli;

import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Failure;
import dev.headwater.time.IsoDatetimes;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a connector's manifest, config and clock. */
public final class Inputs {
  private static final String INJECTED_MANIFEST = "__injected_declarative_manifest";

  @Option(
      names = {"--manifest", "--manifest-path"},
      order = 1,
      paramLabel = "FILE",
      description =
          "The manifest. Required, unless the config holds it as " + INJECTED_MANIFEST + ".")
  private @Nullable Path manifest;

  @Option(
      names = "--config",
      order = 2,
      paramLabel = "FILE",
      description = "The connector's inputs, as JSON or YAML.")
  private @Nullable Path config;

  @Option(
      names = "--config-env",
      order = 3,
      paramLabel = "KEY=VAR",
      description = "Take a config value from an environment variable. a.b names a nested key.")
  private List<String> fromEnvironment = List.of();

  @Mixin private final ComponentOptions components = new ComponentOptions();

  @Option(
      names = "--now",
      order = 80,
      paramLabel = "INSTANT",
      description = "The time that templates and cursors see, such as 2026-03-01T12:00:00Z.")
  private @Nullable String now;

  /** The manifest's file, or null if it comes inside the config. */
  public @Nullable Path manifestFile() {
    return manifest;
  }

  boolean namesConfig() {
    return config != null || !fromEnvironment.isEmpty();
  }

  boolean namesClock() {
    return now != null;
  }

  public Clock clock() {
    try {
      return now == null
          ? Clock.systemUTC()
          : Clock.fixed(IsoDatetimes.parse(now).toInstant(), ZoneOffset.UTC);
    } catch (DateTimeException malformed) {
      throw Failure.config(
          null, "--now must be an ISO instant such as 2026-03-01T12:00:00Z, not \"" + now + "\"");
    }
  }

  public ConnectorConfig config(Map<String, String> environment, Consumer<Failure> warnings) {
    return ConnectorConfig.read(config, fromEnvironment, environment, warnings);
  }

  public Manifest manifest(
      Node.Mapping given,
      Map<String, String> environment,
      Consumer<Failure> warnings,
      PythonCode.Watcher watcher) {
    Node document = document(given, warnings);
    HttpClientPreloader.await();
    return Manifest.load(
        document,
        manifest == null
            ? components.loadInjected(given, environment, watcher)
            : components.load(manifest, environment, watcher));
  }

  private Node document(Node.Mapping given, Consumer<Failure> warnings) {
    if (manifest != null) {
      return Documents.read(manifest, "manifest", warnings);
    }
    Node injected = given.get(INJECTED_MANIFEST);
    if (injected == null) {
      throw Failure.config(null, "there is no manifest; name one with --manifest FILE");
    }
    return injected instanceof Node.Scalar && injected.value() instanceof String text
        ? Documents.parse(text, INJECTED_MANIFEST)
        : injected;
  }
}
