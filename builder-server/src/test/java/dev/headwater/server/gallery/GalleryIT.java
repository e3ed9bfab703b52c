package dev.headwater.server.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.GalleryApi.Gallery;
import dev.headwater.server.api.GalleryApi.GalleryOffer;
import dev.headwater.server.api.PythonApi.ComponentsText;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.NewName;
import dev.headwater.server.testing.Ide;
import dev.headwater.testkit.MockRegistry;
import dev.headwater.tools.registry.ListedConnector;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class GalleryIT {
  private static final String MILL = "/api/gallery/source-mill/1.0.0";
  private static final String MANIFEST =
      """
      type: DeclarativeSource
      streams: []
      spec:
        connection_specification:
          required: [api_key, region]
          properties:
            api_key: {type: string, airbyte_secret: true}
            region: {type: [string, "null"]}
            page_size: {type: integer, default: 50}
      """;

  @TempDir Path home;

  @Test
  void aConnectorIsListedShownAndAddedUntrusted() {
    try (MockRegistry registry = new MockRegistry();
        Ide ide =
            new Ide(
                home.resolve("connectors"),
                Map.of("XDG_CACHE_HOME", home.toString()),
                "--registry",
                registry.url())) {
      registry.publish(
          "source-mill",
          "1.0.0",
          "'name': 'Mill', 'license': 'ELv2', 'connectorBuildOptions': {'baseImage': 'airbyte/source-declarative-manifest:7.1.0'}",
          Map.of("manifest.yaml", MANIFEST, "components.py", "a = 1\n"));
      ide.workspace();
      assertThat(registry.api().calls()).isEmpty();

      Gallery gallery = ide.get("/api/gallery").as(Gallery.class);
      assertThat(gallery.connectors())
          .containsExactly(
              new ListedConnector("source-mill", "Mill", "1.0.0", "ELv2", "community", true, null));
      GalleryOffer offer = ide.get(MILL).as(GalleryOffer.class);
      assertThat(offer.license().name()).isEqualTo("Elastic License 2.0");
      assertThat(offer.python()).isTrue();
      assertThat(ide.get("/api/gallery/source-nill/1.0.0").refusal())
          .endsWith("has no connector \"source-nill\"; did you mean source-mill?");

      assertThat(ide.post(MILL, new NewName("mill")).as(ConnectorSummary.class).name())
          .isEqualTo("mill");
      ComponentsText code = ide.get("/api/connectors/mill/components").as(ComponentsText.class);
      assertThat(code.text()).isEqualTo("a = 1\n");
      assertThat(code.trusted()).isFalse();
      assertThat(code.runsOn()).isEqualTo("airbyte-cdk 7.1.0");
      Map<String, Object> unchanged = Map.of("text", MANIFEST, "changes", List.of());
      assertThat(ide.post("/api/connectors/mill/environments/config/values", unchanged).text())
          .contains("page_size", "region")
          .doesNotContain("api_key");
      assertThat(ide.post(MILL, new NewName("Mill")).refusal()).startsWith("409");
      assertThat(ide.post(MILL, new NewName("../mill")).refusal()).startsWith("400");

      registry.close();
      Gallery offline = ide.get("/api/gallery?refresh=true").as(Gallery.class);
      assertThat(offline.connectors()).isEqualTo(gallery.connectors());
      assertThat(offline.offline()).startsWith("cannot reach the registry");
      assertThat(ide.post(MILL, new NewName("second")).refusal())
          .startsWith("502 cannot reach the registry");
      assertThat(ide.folder().resolve("second")).doesNotExist();
    }
  }
}
