package dev.headwater.tools.registry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.engine.PythonCode;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.testkit.MockRegistry;
import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AddCommandTest extends RegistryFixture {
  private static final String FILES = "REGISTRY/files/metadata/airbyte/source-mill/2.0.0/";
  private static final String TERMS =
      """
      Mill: source-mill 2.0.0, from REGISTRY
      Licence: Elastic License 2.0 (ELv2), https://www.elastic.co/licensing/elastic-license
        You may use, change and share it, but not offer it to others as a hosted or managed service, nor remove its notices.
      It holds Python code, in components.py.
        Adding runs none of it. When you use the connector, it runs with your rights.

      """;

  @BeforeEach
  void publish() {
    registry.publish(
        "source-mill",
        "1.0.0",
        fields("MIT", "5.15.0"),
        Map.of("manifest.yaml", MANIFEST, "components.py", "# The first.\n"));
    publishMill("2.0.0", MANIFEST, CODE);
  }

  @Test
  void itShowsTheLicenceAndWritesAWorkspaceFolder() throws IOException {
    assertThat(add("source-mill").out())
        .isEqualTo(
            TERMS
                + """
                Added connectors/source-mill.
                Fill in connectors/source-mill/secrets/config.json, which git ignores:
                  url      Address
                  api_key  API key
                Optional inputs: region
                To try it, open the workspace in the IDE, or run:
                  headwater check --manifest connectors/source-mill/manifest.yaml --config connectors/source-mill/secrets/config.json
                """);
    assertThat(filesIn(mill("")))
        .containsExactly(
            "components.py",
            "manifest.yaml",
            "metadata.yaml",
            "origin.json",
            "secrets/.gitignore",
            "secrets/config.json");
    assertThat(mill("manifest.yaml")).hasContent(MANIFEST);
    assertThat(mill("components.py")).hasContent(CODE);
    assertThat(cdkVersion()).isEqualTo("7.1.0");
    assertThat(Documents.read(mill("origin.json"), "origin").value())
        .hasFieldOrPropertyWithValue("version", 1L)
        .hasFieldOrPropertyWithValue("connector", "source-mill")
        .hasFieldOrPropertyWithValue("connector_version", "2.0.0")
        .hasFieldOrPropertyWithValue("license", "ELv2")
        .hasFieldOrPropertyWithValue("registry", registry.url());
    assertThat(mill("secrets/config.json"))
        .content()
        .isEqualToIgnoringWhitespace("{\"url\": null, \"api_key\": null, \"page_size\": 50}");
    assertThat(Files.getPosixFilePermissions(mill("secrets/config.json")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void theCommandLineReadsItOnceTheTemplateIsFilledIn() throws IOException {
    publishMill("2.1.0", MANIFEST, null);
    assertThat(add("Mill").out()).doesNotContain("Python");
    assertThat(mill("components.py")).doesNotExist();
    Path config = mill("secrets/config.json");
    Object[] read = {"read", "--manifest", mill("manifest.yaml"), "--config", config};
    assertThat(Invocation.of(Map.of(), read).out()).contains("config_error", "url");

    registry.api().on("/sacks", Reply.json("[{'id': 7}]"));
    Files.writeString(config, Files.readString(config).replace("null", '"' + registry.url() + '"'));
    assertThat(Invocation.of(Map.of(), read).out()).contains("\"data\":{\"id\":7}");
  }

  @Test
  void aTerminalIsAskedAfterItHasSeenTheTerms() {
    user =
        seen -> {
          assertThat(seen).isEqualTo(TERMS + "Add it under this licence? [y/N] ");
          return "";
        };
    assertThat(add("mill")).isEqualTo(new Invocation(1, TERMS + "Nothing was added.\n", ""));
    assertThat(add("mill", "--dry-run")).isEqualTo(new Invocation(0, TERMS, ""));
    assertThat(workspace()).doesNotExist();
    assertThat(add("mill", "--yes").exit()).isZero();
    user = seen -> " Y";
    assertThat(add("mill", "--name", "second").out()).contains("Added connectors/second.");
  }

  @Test
  void anOlderVersionHasItsOwnLicenceAndCdk() {
    assertThat(add("mill@v1.0.0").out()).contains("source-mill 1.0.0", "Licence: MIT License");
    assertThat(mill("components.py")).hasContent("# The first.");
    assertThat(cdkVersion()).isEqualTo("5.15.0");
  }

  @Test
  void aVersionWithoutMetadataBorrowsNoneFromAnother() {
    registry.serve("source-mill", "1.0.0", "metadata.yaml", Reply.status(404, ""));
    assertThat(add("mill@1.0.0").out())
        .contains("Licence: Not stated", "The registry names no CDK version for it");
    assertThat(mill("metadata.yaml")).doesNotExist();

    registry.serve("source-mill", "2.0.0", "metadata.yaml", Reply.status(404, ""));
    assertThat(add("mill", "--dry-run").out()).isEqualTo(TERMS);
  }

  @Test
  void itNeverOverwrites() throws IOException {
    Files.createDirectories(workspace().resolve("Source-Mill"));
    assertThat(add("mill"))
        .isEqualTo(
            refusal(
                "connectors/Source-Mill exists; update it with `connectors update`, or add a second one with --name"));
    assertThat(add("mill", "--name", "../out").err()).contains("\"../out\" cannot be a name");
    assertThat(filesIn(workspace())).isEmpty();
  }

  @Test
  void aWrongNameOrVersionGetsItsCure() {
    registry.publish("source-oven-logs", "1.0.0", "'language': 'java'", Map.of());
    Map.of(
            "source-mil1", "REGISTRY has no connector \"source-mil1\"; did you mean source-mill?",
            "oven", "REGISTRY has no connector \"oven\"; did you mean source-oven-logs?",
            "../../secrets", "REGISTRY has no connector \"../../secrets\"",
            "destination-attic",
                "destination-attic is a destination, and only sources can be added",
            "mill@../2", "\"../2\" is no version; give all three numbers, as in 1.4.0",
            "mill@9.0.0",
                "REGISTRY has no manifest of source-mill 9.0.0; the latest version is 2.0.0",
            "oven-logs",
                "source-oven-logs 1.0.0 is a program in Java and no manifest, so it cannot be added; a sync can run it as a command")
        .forEach((name, message) -> assertThat(add(name)).isEqualTo(refusal(message)));
    assertThat(workspace()).doesNotExist();
  }

  @Test
  void onlyComponentsPyLeavesTheArchive() throws IOException {
    registry.publish(
        "source-mill",
        "2.0.0",
        fields("MIT", "7.1.0"),
        Map.of(
            "manifest.yaml",
            MANIFEST,
            "../up.py",
            "",
            "a/components.py",
            "",
            "components.py",
            CODE));
    assertThat(add("mill").exit()).isZero();
    assertThat(filesIn(home).stream().filter(file -> file.endsWith(".py")))
        .containsExactly("connectors/source-mill/components.py");
    assertThat(mill("components.py")).hasContent(CODE);
  }

  @Test
  void classesWithoutTheirFileAreWarnedOf() {
    String custom =
        "{type: CustomRecordExtractor, class_name: source_declarative_manifest.components.A}";
    publishMill("2.0.0", MANIFEST.replace("{type: DpathExtractor, field_path: []}", custom), null);
    assertThat(add("mill", "--dry-run").out())
        .contains("It names Python classes, but the registry has no components.py for it.");
  }

  @Test
  void aBadDownloadLeavesNothing() {
    record Case(String file, Reply reply, String message) {}
    String other =
        "{'data': {'dockerRepository': 'airbyte/source-mill', 'dockerImageTag': '1.0.0'}}";
    byte[] zip = MockRegistry.zip(Map.of("a.txt", "first", "components.py", CODE));
    byte[] cut = Arrays.copyOf(zip, new String(zip, ISO_8859_1).indexOf("components.py") - 20);
    for (Case bad :
        List.of(
            new Case("components.zip", Reply.status(200, "<html>"), ": this is no zip file"),
            new Case("components.zip", new Reply(200, cut), ": this is no zip file, or a damaged"),
            new Case("components.zip", Reply.status(500, ""), " (it answered 500)"),
            new Case("manifest.yaml", Reply.status(200, "<html>"), ": this is no manifest"),
            new Case(
                "manifest.yaml",
                new Reply(200, new byte[17 << 20]),
                ": The response is larger than 16 MB"),
            new Case(
                "metadata.yaml", Reply.json(other), ": this describes version 1.0.0 and not"))) {
      publishMill("2.0.0", MANIFEST, CODE);
      registry.serve("source-mill", "2.0.0", bad.file(), bad.reply());
      assertThat(add("mill").err()).contains(FILES + bad.file() + bad.message()).hasLineCount(1);
    }
    publishMill("2.0.0", MANIFEST, "#".repeat(17 << 20));
    assertThat(add("mill"))
        .isEqualTo(refusal(FILES + "components.zip: this unpacks to more than 16 MB"));
    assertThat(workspace()).doesNotExist();
  }

  @Test
  void aCheckoutIsNamedByItsRootOrItsConnectors() throws IOException {
    Path connectors = home.resolve("airbyte/airbyte-integrations/connectors");
    Path source = Files.createDirectories(connectors.resolve("source-mill"));
    Files.writeString(source.resolve("manifest.yaml"), MANIFEST, UTF_16);
    Files.writeString(source.resolve("components.py"), CODE);
    Files.writeString(
        source.resolve("metadata.yaml"),
        """
        \uFEFFdata:\r
          dockerRepository: airbyte/source-mill\r
          dockerImageTag: 2.0.0-rc.1\r
          license: MIT\r
          connectorBuildOptions: {baseImage: "airbyte/source-declarative-manifest:6.4.0"}\r
        """);
    Path broken = Files.createDirectories(connectors.resolve("source-broken"));
    Files.writeString(broken.resolve("metadata.yaml"), "data: {}");

    assertThat(connectors("search", "--registry", connectors).out()).contains("2.0.0-rc.1");
    assertThat(add("broken", "--registry", connectors).err())
        .contains("source-broken/metadata.yaml: data must have the dockerRepository");
    assertThat(add("mill@1.0.0", "--registry", connectors).err())
        .contains("holds source-mill at 2.0.0-rc.1 only");
    assertThat(add("mill", "--registry", home).err())
        .contains("holds no source-NAME/metadata.yaml");
    assertThat(add("mill", "--registry", home.resolve("airbyte")).exit()).isZero();
    assertThat(mill("manifest.yaml")).hasSameBinaryContentAs(source.resolve("manifest.yaml"));
    assertThat(cdkVersion()).isEqualTo("6.4.0");
    assertThat(connectors("update", workspace()).out()).endsWith("2.0.0-rc.1 is up to date.\n");
    assertThat(registry.api().calls()).isEmpty();
  }

  private String cdkVersion() {
    return PythonCode.beside(mill("manifest.yaml"), Map.of()).cdkVersion();
  }
}
