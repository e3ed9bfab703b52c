package dev.headwater.tools.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.cli.Main;
import dev.headwater.cli.Shell;
import dev.headwater.testkit.MockRegistry;
import dev.headwater.time.VirtualTicker;
import dev.headwater.tools.testing.Invocation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A stand-in registry, and a way to run {@code connectors} that always names one. */
abstract class RegistryFixture {
  static final String MANIFEST =
      """
      type: DeclarativeSource
      version: 6.0.0
      check: {type: CheckStream, stream_names: [sacks]}
      streams:
        - type: DeclarativeStream
          name: sacks
          retriever:
            type: SimpleRetriever
            requester: {type: HttpRequester, url_base: "{{ config.url }}", path: /sacks}
            record_selector:
              type: RecordSelector
              extractor: {type: DpathExtractor, field_path: []}
      spec:
        type: Spec
        connection_specification:
          type: object
          required: [url, api_key]
          properties:
            url: {type: string, title: Address}
            api_key: {type: string, title: API key, airbyte_secret: true, default: s3cret}
            page_size: {type: integer, default: 50}
            region: {type: string}
      """;
  static final String CODE = "raise SystemExit('adding must not run this')\n";

  final MockRegistry registry = new MockRegistry();
  final Map<String, String> environment = new HashMap<>();
  @TempDir Path home;

  /** Null for a script. It is given all that was printed, and the question. */
  UnaryOperator<String> user;

  @AfterEach
  void stop() {
    registry.close();
  }

  static String fields(String license, String cdk) {
    return "'name': 'Mill', 'license': '%s', 'language': 'manifest-only', 'connectorBuildOptions': {'baseImage': 'docker.io/airbyte/source-declarative-manifest:%s@sha256:ab'}"
        .formatted(license, cdk);
  }

  void publishMill(String version, String manifest, String code) {
    registry.publish(
        "source-mill",
        version,
        fields("ELv2", "7.1.0"),
        code == null
            ? Map.of("manifest.yaml", manifest)
            : Map.of("manifest.yaml", manifest, "components.py", code));
  }

  Path workspace() {
    return home.resolve("connectors");
  }

  Path mill(String file) {
    return workspace().resolve("source-mill").resolve(file);
  }

  Invocation add(String name, Object... options) {
    return connectors(
        Stream.concat(Stream.of("add", name, workspace()), Stream.of(options)).toArray());
  }

  /** Shows the temporary folder as nothing, and the stand-in as REGISTRY. */
  Invocation connectors(Object... given) {
    List<String> arguments = new ArrayList<>(List.of("connectors"));
    Stream.of(given).map(String::valueOf).forEach(arguments::add);
    // An update goes to the registry that was noted, and never to the default.
    if (!arguments.contains("--registry") && !arguments.get(1).equals("update")) {
      arguments.addAll(List.of("--registry", registry.url()));
    }
    environment.put("XDG_CACHE_HOME", home.resolve("cache").toString());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(environment, out, new PrintStream(err, true, UTF_8), false, new VirtualTicker());
    ConnectorsCommand command =
        new ConnectorsCommand(shell, user == null ? null : asked -> user.apply(shown(out) + asked));
    int exit = Main.run(arguments.toArray(String[]::new), shell, command);
    return new Invocation(exit, shown(out), shown(err));
  }

  static Invocation refusal(String message) {
    return new Invocation(1, "", "error: " + message + "\n");
  }

  static List<String> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  private String shown(ByteArrayOutputStream printed) {
    return printed.toString(UTF_8).replace(home + "/", "").replace(registry.url(), "REGISTRY");
  }
}
