package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Shop;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RotationTest {
  private static final String MANIFEST =
      """
      version: 7.0.0
      type: DeclarativeSource
      check: {type: CheckStream, stream_names: [items]}
      streams:
        - type: DeclarativeStream
          name: items
          retriever:
            record_selector: {extractor: {type: DpathExtractor, field_path: []}}
            requester:
              url: %1$s/items
              authenticator:
                type: OAuthAuthenticator
                token_refresh_endpoint: %1$s/token
                client_id: shop
                client_secret: "{{ config['client_secret'] }}"
                refresh_token_updater: {}
          schema_loader: {type: InlineSchemaLoader, schema: {properties: {id: {type: integer}}}}
      """;
  private static final String CONFIG =
      "{\"client_secret\": \"from-file\", \"credentials\": {\"refresh_token\": \"first\"}}";

  @AutoClose final MockApi api = new MockApi();
  @TempDir Path folder;

  @BeforeEach
  void serve() throws IOException {
    api.on("/items", Reply.json("[{'id': 1}]"));
    api.on(
        "/token",
        Reply.json("{'access_token': 'pass', 'expires_in': 3600, 'refresh_token': 'second'}"));
    Files.writeString(folder.resolve("manifest.yaml"), MANIFEST.formatted(api.url()));
  }

  @Test
  void theNewTokenIsSavedAndAVariableIsNot() throws IOException {
    Path config = Files.writeString(folder.resolve("config.json"), CONFIG);
    sync("--config", config, "--config-env", "client_secret=VAR", "--config-env", "more=VAR")
        .succeeds();

    assertThat(forms()).singleElement().asString().contains("client_secret=from-variable");
    assertThat(config).content().contains("second", "from-file").doesNotContain("from-variable");
  }

  @Test
  void aTokenIsNotSpentIfItsConfigIsMounted() throws IOException {
    Result result = sync("--config", mounted(CONFIG));

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("config.json: ", "so it was not spent");
    assertThat(forms()).isEmpty();
  }

  @Test
  void aTokenIsNotSpentIfAVariableHoldsIt() throws IOException {
    Path config = Files.writeString(folder.resolve("config.json"), CONFIG);
    Result result = sync("--config", config, "--config-env", "credentials.refresh_token=VAR");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("--config-env credentials.refresh_token: ", "not spent");
    assertThat(forms()).isEmpty();
  }

  @Test
  void aTokenThatRotatesWithoutAnUpdaterIsSavedToo() throws IOException {
    dropUpdater();
    String yaml = "# The shop\nclient_secret: from-file\ncredentials:\n  refresh_token: first\n";
    Path config = Files.writeString(folder.resolve("config.yaml"), yaml);
    Set<PosixFilePermission> shared = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(config, shared);

    sync("--config", config, "--config-env", "client_secret=VAR").succeeds();

    assertThat(config).hasContent(yaml.replace("first", "second"));
    assertThat(Files.getPosixFilePermissions(config)).isEqualTo(shared);
  }

  @ParameterizedTest
  @CsvSource({"first, second", "entered, entered"})
  void withoutAnUpdaterAnEditDuringTheSyncStays(String written, String expected)
      throws IOException {
    dropUpdater();
    Path config = Files.writeString(folder.resolve("config.json"), CONFIG);
    String edited = "{\"client_secret\":\"my-first\",\"credentials\":{\"refresh_token\":\"%s\"}}";
    api.on(
        "/token",
        call -> {
          assertThatNoException()
              .isThrownBy(() -> Files.writeString(config, edited.formatted(written)));
          return Reply.json("{'access_token': 'pass', 'refresh_token': 'second'}");
        });

    Result result = sync("--config", config);

    assertThat(result.exit()).isZero();
    assertThat(result.err().contains("is not saved")).isEqualTo(written.equals(expected));
    assertThat(config).hasContent(edited.formatted(expected));
  }

  @Test
  void withoutAnUpdaterATokenThatCannotBeSavedIsAWarning() throws IOException {
    dropUpdater();
    Path config = Files.writeString(folder.resolve("config.json"), CONFIG);

    Result fromVariable = sync("--config", config, "--config-env", "credentials.refresh_token=VAR");
    Result mounted = sync("--config", mounted(CONFIG));
    Files.setPosixFilePermissions(config, PosixFilePermissions.fromString("r--r--r--"));
    Result readOnly = sync("--config", config);

    assertThat(List.of(fromVariable, mounted, readOnly))
        .allSatisfy(
            result -> {
              assertThat(result.exit()).isZero();
              assertThat(result.err()).contains("a new refresh token, which is not saved");
            });
    assertThat(config).hasContent(CONFIG);
  }

  private void dropUpdater() throws IOException {
    Files.writeString(
        folder.resolve("manifest.yaml"),
        MANIFEST
            .formatted(api.url())
            .replace(
                "refresh_token_updater: {}",
                "refresh_token: '{{ config.credentials.refresh_token }}'"));
  }

  @Test
  void aConnectorThatOnlyMigratesItsConfigRunsWithAMountedOne() throws IOException {
    try (Shop shop = new Shop().stock(1)) {
      shop.options(folder, 1);
      Shop.addMigration(folder);
      Path config = mounted(Files.readString(folder.resolve("config.json")));
      sync("--config", config).succeeds();

      assertThat(config).content().doesNotContain("region");
    }
  }

  @Test
  void aSourceCommandGetsItsVariablesInACopy() {
    ScriptedSource source = new ScriptedSource(folder, full("s"));
    source
        .sends(
            row("s", 1, 1, "a"),
            json(
                "type: CONTROL, control: {type: CONNECTOR_CONFIG, connectorConfig: {config: {token: second, password: from-variable}}}"))
        .then("cp \"$3\" given-config");
    List<Object> arguments = new ArrayList<>(List.of("sync", "--to", folder.resolve("d.duckdb")));
    arguments.addAll(source.options());
    arguments.addAll(List.of("--config-env", "password=VAR"));
    Result.of(Map.of("VAR", "from-variable"), arguments).succeeds();

    assertThat(folder.resolve("given-config")).content().contains("from-variable");
    assertThat(folder.resolve("config.json"))
        .hasContent("{\"password\":\"hunter2\",\"token\":\"second\"}");
  }

  @Test
  void aConnectionsFileKeepsItsTokenInTheStoreAndADryRunSpendsNone() throws IOException {
    String text =
        "version: 1\nsource: {manifest: manifest.yaml, config: {client_secret: hush, credentials: {refresh_token: '${VAR}'}}}\ndestination: {to: d.duckdb}\n";
    Path file = Files.writeString(folder.resolve("shop.connection.yaml"), text);
    api.on(
        "/token",
        Reply.json("{'access_token': 'pass', 'expires_in': -1, 'refresh_token': 'second'}"));
    for (String given : List.of("first", "first", "entered")) {
      Result.of(Map.of("VAR", given), List.of("sync", "--connection", file)).succeeds();
    }
    assertThat(forms())
        .map(form -> form.replaceAll(".*refresh_token=(\\w+).*", "$1"))
        .containsExactly("first", "second", "entered");
    assertThat(file).hasContent(text);

    Path manifest = folder.resolve("manifest.yaml");
    Files.writeString(
        manifest,
        Files.readString(manifest)
            .replace("    retriever:", "    retriever: &items")
            .replaceFirst(
                "schema_loader: .*",
                "schema_loader: {type: DynamicSchemaLoader, retriever: *items, schema_type_identifier: {key_pointer: [id]}}"));
    Result dry =
        Result.of(Map.of("VAR", "another"), List.of("sync", "--connection", file, "--dry-run"));
    assertThat(dry.err()).contains("a dry run does not spend it");
    assertThat(forms()).hasSize(3);
  }

  private List<String> forms() {
    return api.calls().stream()
        .filter(call -> call.target().equals("/token"))
        .map(MockApi.Call::body)
        .toList();
  }

  /** Lays the file out as Kubernetes does, which stops even root. */
  private Path mounted(String content) throws IOException {
    Path mount = folder.resolve("mount");
    Files.writeString(
        Files.createDirectories(mount.resolve("..2026_01_01")).resolve("config.json"), content);
    Files.createSymbolicLink(mount.resolve("..data"), Path.of("..2026_01_01"));
    return Files.createSymbolicLink(mount.resolve("config.json"), Path.of("..data/config.json"));
  }

  private Result sync(Object... options) {
    List<Object> arguments = new ArrayList<>(List.of("sync", "--to", folder.resolve("d.duckdb")));
    arguments.addAll(List.of("--manifest", folder.resolve("manifest.yaml")));
    arguments.addAll(List.of(options));
    return Result.of(Map.of("VAR", "from-variable"), arguments);
  }
}
