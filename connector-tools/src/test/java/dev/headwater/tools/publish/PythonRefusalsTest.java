package dev.headwater.tools.publish;

import static dev.headwater.tools.publish.PythonConnector.COMPONENTS;
import static dev.headwater.tools.publish.PythonConnector.MANIFEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.engine.PluginSet;
import dev.headwater.engine.PythonCode;
import dev.headwater.tools.demo.DemoShop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an image would lack, as far as that shows without starting Python. */
class PythonRefusalsTest {
  @TempDir Path folder;

  @Test
  void aFileThatNoStreamUsesStaysOut() throws IOException {
    String unused = "definitions: {old: {type: CustomDecoder, class_name: components.Old}}\n";
    String manifest = MANIFEST.substring(0, MANIFEST.indexOf("    transformations")) + unused;

    for (String text : List.of(manifest, DemoShop.manifestText())) {
      ConnectorFiles connector = gather(PythonConnector.write(folder, text, COMPONENTS));

      assertThat(connector.python()).isNull();
      assertThat(connector.files()).containsOnlyKeys("/opt/headwater/connector/manifest.yaml");
    }
  }

  @Test
  void theImageGetsTheTextThatWasAllowed() throws IOException {
    Path manifest = PythonConnector.write(folder, MANIFEST, "changed since");
    PythonCode trusted = PythonCode.of("components.py", COMPONENTS, Map.of());

    assertThat(
            ConnectorFiles.gather(manifest, PluginSet.NONE.withPython(trusted))
                .files()
                .get("/opt/headwater/connector/components.py"))
        .asString()
        .isEqualTo(COMPONENTS);
  }

  @Test
  void aMissingFile() throws IOException {
    Path manifest = Files.writeString(folder.resolve("manifest.yaml"), MANIFEST);

    assertThatThrownBy(() -> gather(manifest))
        .hasMessageStartingWith(manifest + ":11:21: ")
        .hasMessageContaining("there is no components.py beside the manifest");
  }

  @Test
  void aClassThatOnlyADynamicStreamNames() throws IOException {
    String dynamic =
        """
        dynamic_streams:
          - components_resolver:
              type: ConfigComponentsResolver
              stream_config: {configs_pointer: [tables]}
              components_mapping: []
            stream_template:
              name: table
              retriever: {type: CustomRetriever, class_name: components.Tables}
              schema_loader: {type: InlineSchemaLoader, schema: {properties: {id: {}}}}
        """;
    Path manifest = PythonConnector.write(folder, dynamic, COMPONENTS);

    assertThat(gather(manifest).python()).isNotNull();
    assertThatThrownBy(
            () -> ConnectorFiles.gather(manifest, PluginSet.NONE.withoutPython("it is untrusted")))
        .hasMessage(
            "%s:8:54: no plug-in supplies components.Tables, and it is untrusted", manifest);
  }

  @Test
  void aSecretInThePython() throws IOException {
    Path manifest = PythonConnector.write(folder, MANIFEST, "\nKEY = 'tok-1234567890'\n");
    Path secrets = Files.createDirectory(folder.resolve("secrets"));
    Files.writeString(secrets.resolve("config.json"), "{\"api_token\": \"tok-1234567890\"}");

    assertThatThrownBy(() -> gather(manifest))
        .hasMessageStartingWith(
            "%s:2:1: this holds the value of api_token in secrets/config.json",
            folder.resolve("components.py"));
  }

  @Test
  void theSharedImage() {
    PluginSet plugins = PluginSet.NONE.withPython(PythonCode.of("mine.py", "", Map.of()));

    assertThatThrownBy(() -> ConnectorFiles.gather(null, plugins))
        .hasMessageStartingWith("the shared image holds no Python, so it would lack mine.py");
  }

  @Test
  void anotherSystemOrArchitecture() {
    String own = LocalBase.architecture();
    List<String> warnings = new ArrayList<>();
    PublishListener listener =
        new PublishListener() {
          @Override
          public void warned(String warning) {
            warnings.add(warning);
          }
        };

    assertThat(ConnectorPython.architecturesOn(base("other", own), listener)).containsExactly(own);
    assertThat(warnings).singleElement().asString().startsWith("the image is not for linux/other");
    assertThatThrownBy(() -> ConnectorPython.architecturesOn(base("other"), listener))
        .hasMessage(
            "the image would lack a Python for linux/other, since it gets a copy of this machine's and the base jre:17 is not for linux/%s; use a base that is, or publish on other",
            own);
    assertThatThrownBy(() -> ConnectorPython.requirePossible("Mac OS X"))
        .hasMessageEndingWith("this is Mac OS X; publish this connector on Linux");
  }

  private static BaseImage base(String... architectures) {
    JibJob.Image image = new JibJob.Image("jre:17", false, null, null);
    return new BaseImage("jre:17", "sha256:0", image, List.of(architectures));
  }

  private static ConnectorFiles gather(Path manifest) throws IOException {
    return ConnectorFiles.gather(
        manifest, PluginSet.NONE.withPython(PythonCode.beside(manifest, Map.of())));
  }
}
