package dev.headwater.custom.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.PluginSet;
import dev.headwater.engine.PythonCode;
import dev.headwater.spi.Component.RequestEditor;
import dev.headwater.spi.ComponentFactory;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Which classes go to Python, and what a command then shows of the child. */
class PythonClassesTest {
  private static final String SIGNER = "authenticator: {class_name: components.Signer}";

  @AutoClose final Workbench bench = new Workbench();

  @BeforeEach
  void serve() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));
    bench.environment.put(PythonCode.VARIABLE, bench.folder.resolve("no-python").toString());
  }

  private void writeComponents() {
    bench.write(PythonCode.FILE, "class Signer: pass".getBytes(UTF_8));
  }

  @Test
  void aStreamWithoutPythonNeverStartsIt() {
    writeComponents();
    bench.manifest(
        """
        streams:
        - name: items
          retriever:
            requester: {url: API/items}
            record_selector: {extractor: {field_path: [data]}}
        - name: signed
          retriever:
            requester: {url: API/items, %s}
            record_selector: {extractor: {field_path: [data]}}
        """
            .formatted(SIGNER));
    assertThat(bench.run("discover").succeeded().all("catalog/streams/*/name"))
        .containsExactly("items", "signed");
    Result result = bench.read();
    assertThat(result.ids()).containsExactly("1");
    assertThat(result.errors().get(0)).startsWith("config_error: m.yaml:8:").contains("no-python");
  }

  @Test
  void aPluginWinsOverPython() {
    bench.requester(SIGNER);
    ComponentFactory signer =
        fields -> (RequestEditor) (request, context, http) -> request.withHeader("X-By", "java");
    PluginSet plugins =
        new PluginSet(List.of(), Map.of("components.Signer", signer), "plug-in", null, "")
            .withPython(PythonCode.of(PythonCode.FILE, "class Signer: pass", bench.environment));
    Manifest manifest =
        Manifest.load(Documents.read(bench.folder.resolve("m.yaml"), "manifest"), plugins);
    try (Connector connector = Connector.builder(manifest).build()) {
      assertThat(connector.check()).isNull();
    }
    assertThat(bench.api.calls().get(0).headers().get("X-By")).isEqualTo("java");
  }

  @Test
  void aClassOfAnotherModuleIsRefused() {
    writeComponents();
    assertThat(bench.requester("authenticator: {class_name: os.system}").read().errors().get(0))
        .endsWith("a Python class must be named as components.NAME, or be one of airbyte_cdk");
  }

  @Test
  void aMissingFileIsNamed() {
    assertThat(bench.requester(SIGNER).read().errors().get(0))
        .endsWith("there is no components.py beside the manifest");
  }

  @Test
  @Tag("full")
  void aNewSecretIsSavedAndMaskedAndNoFileIsLeft() {
    bench.stream(
            SIGNER,
            "",
            "",
            "spec: {connection_specification: {properties: {token: {airbyte_secret: true}}}}")
        .config("{}")
        .components(
            """
            import os
            from dataclasses import dataclass
            from airbyte_cdk import DeclarativeAuthenticator
            from airbyte_cdk.config_observation import emit_configuration_as_airbyte_control_message

            @dataclass
            class Signer(DeclarativeAuthenticator):
                config: dict
                auth_header = "X-Token"

                @property
                def token(self):
                    open("scratch", "w").close()
                    emit_configuration_as_airbyte_control_message({"token": "made-up-token"})
                    print("got", self.config["token"])
                    os.write(1, b'{"type": "RECORD", "record": {"data": {"id": 2}}}\\n')
                    return "fixed"
            """);
    Result result = bench.read().succeeded();
    assertThat(result.ids()).containsExactly("1");
    assertThat(result.all("control/connectorConfig/config/token")).contains("made-up-token");
    assertThat(result.all("log/message")).contains("got ****");
    assertThat(result.err()).isEmpty();
    assertThat(bench.folder.toFile().list())
        .containsExactlyInAnyOrder("m.yaml", "config.json", PythonCode.FILE);
  }
}
