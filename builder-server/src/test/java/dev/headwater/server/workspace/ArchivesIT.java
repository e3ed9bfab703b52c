package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.EditingApi.UnsavedText;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.server.testing.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("full")
class ArchivesIT {
  private static final String SECRET = "sk/live+4f9a1c7e2b6d";
  private static final String SPEC =
      "spec: {connection_specification: {properties: {pin: {airbyte_secret: true}}}}\n";

  private final Ide ide = Ide.local();
  private final Project project = Project.create(ide, SPEC);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          manifest.yaml | broken: [sk/live+4f9a1c7e2b6d
          manifest.yaml | url: https://a.example/?key=sk%2Flive%2B4f9a1c7e2b6d
          schemas.json  | {"default": "\\u0073k/live+4f9a1c7e2b6d"}
          README.md     | Authorization: Basic c2svbGl2ZSs0ZjlhMWM3ZTJiNmQ6
          """)
  void aSecretOfAnyEnvironmentInAnyFileStopsTheExport(String file, String line) throws IOException {
    Files.writeString(project.file("secrets/staging.json"), "{\"pin\": \"" + SECRET + "\"}");
    project.set();
    Files.writeString(project.file(file), "\n" + line);

    assertThat(export().refusal())
        .isEqualTo(
            "400 Nothing was exported, because line 2 of %s holds a secret: pin in secrets/staging.json. Remove it from there, or take it from an input.",
            file);
  }

  @Test
  void aSecretIsFoundInUtf16AndInsideAnArchive() throws IOException {
    project.set("pin", SECRET);

    Files.writeString(project.file("notes"), SECRET, UTF_16);
    assertThat(export().refusal()).contains("line 1 of notes holds");
    Files.write(project.file("notes"), zip(SECRET, "old/config"));
    assertThat(export().refusal()).contains("line 1 of notes!old/config holds");
  }

  @Test
  void aManifestThatIsNotSavedCanBeChecked() {
    project.set("pin", SECRET);
    String route = project.route("/check-export");

    assertThat(ide.post(route, new UnsavedText(SPEC)).status()).isEqualTo(204);
    assertThat(ide.post(route, new UnsavedText(SPEC + "# " + SECRET)).refusal())
        .contains("line 2 of manifest.yaml holds a secret: pin in secrets/config.json");
  }

  @Test
  void ordinaryValuesStandInsAndOtherFilesDoNotStopIt() throws IOException {
    project.set("pin", SECRET, "host", "shop.example.com", "password", "password");
    Files.writeString(project.file("secrets/empty.json"), "");
    Files.writeString(project.file("README.md"), "Give shop.example.com your password: *[");
    Files.write(project.file("icon.png"), new byte[] {-119, 'P', 'N', 'G', 0, -1});

    assertThat(export().status()).isEqualTo(200);
  }

  @Test
  void theTopmostManifestIsImportedHoweverItIsSpelled() throws IOException {
    Project imported = new Project(ide, Project.freshName(), SPEC);
    byte[] archive = zip(SPEC, "a long name/Manifest.YML", "a/b/manifest.yaml");

    ide.post(imported.route("/import"), archive).as(ConnectorSummary.class);

    assertThat(imported.file("manifest.yaml")).hasContent(SPEC);
  }

  @Test
  void anArchiveOfSeveralConnectorsIsRefused() throws IOException {
    String route = "/api/connectors/" + Project.freshName() + "/import";

    assertThat(ide.post(route, zip(SPEC, "a/manifest.yaml", "bb/manifest.yaml")).refusal())
        .isEqualTo(
            "400 The archive holds several manifests, such as a/manifest.yaml and bb/manifest.yaml. Import one connector at a time.");
  }

  private IdeResponse export() {
    return ide.get(project.route("/export"));
  }

  private static byte[] zip(String content, String... names) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
