package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.RunApi.RunRequest;
import dev.headwater.server.api.WorkspaceApi.ChangeKind;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.DeletedConnector;
import dev.headwater.server.api.WorkspaceApi.ManifestText;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.api.WorkspaceApi.NewEnvironment;
import dev.headwater.server.api.WorkspaceApi.NewName;
import dev.headwater.server.api.WorkspaceApi.Restoration;
import dev.headwater.server.api.WorkspaceApi.SavedManifest;
import dev.headwater.server.api.WorkspaceApi.WorkspaceChange;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.server.testing.Project;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import okhttp3.Response;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceIT {
  private static final String SPEC =
      "spec: {connection_specification: {properties: {key: {airbyte_secret: true}}}}";

  private final Ide ide = Ide.local();

  @Test
  void aBlankConnectorIsValid() {
    Project blank = Project.create(ide, (String) null);

    assertThat(blank.mistakes()).isEmpty();
    assertThat(blank.text()).contains("name: items");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aSaveChangesOnlyTheEditedBytes(String encoding) throws IOException {
    String text = "\uFEFF# Größe 🙂\r\na:\t1  \r\nb: [\n\rno line break at the end";
    Project project = Project.create(ide, "");
    Files.write(project.file("manifest.yaml"), text.getBytes(encoding));
    ManifestText opened = project.saved();

    SavedManifest saved =
        project.save(opened.text().replace('1', '2'), opened.version()).as(SavedManifest.class);

    assertThat(project.file("manifest.yaml"))
        .hasBinaryContent(text.replace('1', '2').getBytes(encoding));
    assertThat(project.save(text, saved.version()).as(SavedManifest.class).version())
        .isEqualTo(opened.version());
  }

  @Test
  void aFileInAnotherEncodingIsLeftAlone() throws IOException {
    Project project = Project.create(ide, "");
    Files.write(project.file("manifest.yaml"), "# Größe".getBytes(ISO_8859_1));

    assertThat(project.save("a: 1", "any").refusal())
        .isEqualTo(
            "400 "
                + project.name()
                + "/manifest.yaml is neither UTF-8 nor UTF-16, so saving it here would damage it. Convert it first.");
  }

  @Test
  void anEditOnDiskIsNeverOverwritten() throws IOException {
    Project project = Project.create(ide, "a: 1");
    String opened = project.saved().version();
    Files.writeString(project.file("manifest.yaml"), "a: from disk");

    IdeResponse refused = project.save("a: from the tab", opened);

    assertThat(refused.refusal())
        .isEqualTo("409 The manifest was changed elsewhere, so this edit was not saved.");
    assertThat(refused.error().current()).isEqualTo(project.saved());
    assertThat(project.file("manifest.yaml")).hasContent("a: from disk");
  }

  @Test
  void ofManyTabsThatSaveOneVersionOnlyOneWins() {
    Project project = Project.create(ide, "tab: none");
    String opened = project.saved().version();

    List<CompletableFuture<Integer>> saves =
        IntStream.range(0, 8)
            .mapToObj(
                tab ->
                    CompletableFuture.supplyAsync(
                        () -> project.save("tab: " + tab, opened).status(),
                        task -> new Thread(task).start()))
            .toList();

    List<Integer> statuses = saves.stream().map(CompletableFuture::join).toList();
    assertThat(statuses).containsOnly(200, 409).containsOnlyOnce(200);
    assertThat(project.file("manifest.yaml")).hasContent("tab: " + statuses.indexOf(200));
  }

  @Test
  void aReaderNeverSeesHalfASave() throws IOException {
    List<String> texts = List.of("a".repeat(500_000), "b".repeat(400_000));
    Project project = Project.create(ide, texts.get(0));
    CompletableFuture<Void> saving =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 1; i <= 10; i++) {
                assertThat(project.save(texts.get(i % 2), project.saved().version()).status())
                    .isEqualTo(200);
              }
            });

    while (!saving.isDone()) {
      assertThat(Files.readAllBytes(project.file("manifest.yaml")).length).isIn(500_000, 400_000);
    }

    saving.join();
    assertThat(project.file("").toFile().list())
        .containsExactlyInAnyOrder("manifest.yaml", "secrets", ".headwater");
  }

  @Test
  void theFeedTellsOfEditsOnDisk() throws IOException {
    Project project = Project.create(ide, "a: 1");
    try (Response feed = ide.open("GET", "/api/changes", null)) {
      assertThat(nextChange(feed).kind()).isEqualTo(ChangeKind.READY);

      Files.writeString(project.file("next"), "a: 2");
      Files.move(
          project.file("next"), project.file("manifest.yaml"), StandardCopyOption.ATOMIC_MOVE);
      assertThat(nextChange(feed))
          .isEqualTo(
              new WorkspaceChange(
                  ChangeKind.MANIFEST, project.name(), project.id(), project.saved().version()));

      project.set("region", "eu");
      assertThat(nextChange(feed))
          .isEqualTo(
              new WorkspaceChange(ChangeKind.ENVIRONMENTS, project.name(), project.id(), null));

      ide.send("DELETE", project.route(""), null);
      assertThat(nextChange(feed).kind()).isEqualTo(ChangeKind.CONNECTORS);
    }
  }

  @Test
  void aDeletedConnectorComesBackWhole() throws IOException {
    Project project = Project.create(ide, SPEC);
    project.set("key", "hunter2-hunter2");
    DeletedConnector deleted =
        ide.send("DELETE", project.route(""), null).as(DeletedConnector.class);
    assertThat(ide.workspace().trash()).contains(deleted);
    assertThat(ide.get(project.route("/manifest")).refusal())
        .isEqualTo("404 There is no connector \"" + project.name() + "\".");
    Project.create(ide, new NewConnector(project.name(), "a: newer", null, null));
    String restore = "/api/trash/" + deleted.id() + "/restore";

    assertThat(ide.post(restore, new Restoration(null)).error().code())
        .isEqualTo(ErrorCode.NAME_TAKEN);
    Project restored =
        Project.open(
            ide,
            ide.post(restore, new Restoration(Project.freshName()))
                .as(ConnectorSummary.class)
                .name());

    assertThat(restored.text()).isEqualTo(SPEC);
    assertThat(restored.storedValues().get("key").asText()).isEqualTo("hunter2-hunter2");
    assertThat(ide.workspace().trash()).doesNotContain(deleted);
  }

  @Test
  void anExportLeavesSecretsBehindAndCanBeImported() throws IOException {
    Project project = Project.create(ide, SPEC);
    project.set("key", "hunter2-hunter2");
    Files.writeString(project.file(".env"), "KEY=hunter2");
    Files.writeString(Files.createDirectory(project.file("schemas")).resolve("items.json"), "{}");
    Project imported = new Project(ide, Project.freshName(), SPEC);

    byte[] archive = ide.get(project.route("/export")).body().toByteArray();
    ide.post(imported.route("/import"), archive).as(ConnectorSummary.class);

    assertThat(namesIn(archive))
        .containsExactly(project.name() + "/manifest.yaml", project.name() + "/schemas/items.json");
    assertThat(imported.saved()).isEqualTo(project.saved());
    assertThat(imported.file("schemas/items.json")).hasContent("{}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../beside.txt", "a/../../beside.txt", "..\\beside.txt"})
  void anArchiveMayNotWriteOutsideItsFolder(String entry) throws IOException {
    Project project = new Project(ide, Project.freshName(), "");

    assertThat(ide.post(project.route("/import"), zip(1, "manifest.yaml", entry)).refusal())
        .isEqualTo(
            "400 The archive's entry \""
                + entry.replace('\\', '/')
                + "\" leads out of its folder.");
    assertThat(project.file("")).doesNotExist();
  }

  @Test
  void aWrongArchiveIsRefused() throws IOException {
    String route = "/api/connectors/" + Project.freshName() + "/import";

    assertThat(ide.post(route, "a: 1".getBytes(UTF_8)).refusal())
        .isEqualTo("400 This is not a zip file with a manifest.yaml in it.");
    assertThat(ide.post(route, zip(33 << 20, "manifest.yaml", "more")).refusal())
        .isEqualTo("413 A connector may have at most 64 MB in 2000 files.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"..", "../beside", "a/b", "a\\b", ".headwater", "", "a b"})
  void aNameIsOneFolderInTheWorkspace(String name) {
    Project project = Project.create(ide, "");
    String refusal =
        "400 \""
            + name
            + "\" cannot be a name. Use up to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.";

    assertThat(ide.post("/api/connectors", new NewConnector(name, "", null, null)).refusal())
        .isEqualTo(refusal);
    assertThat(ide.post(project.route("/rename"), new NewName(name)).refusal()).isEqualTo(refusal);
    assertThat(ide.post(project.route("/environments"), new NewEnvironment(name, null)).refusal())
        .isEqualTo(refusal);
    assertThat(ide.post(project.route("/check"), new RunRequest("", name)).status()).isEqualTo(404);
  }

  @Test
  void symbolicLinksAreNotFollowed(@TempDir Path outside) throws IOException {
    Files.writeString(outside.resolve("manifest.yaml"), "a: outside");
    Project linked = new Project(ide, Project.freshName(), "");
    Files.createSymbolicLink(linked.file(""), outside);
    Project project = Project.create(ide, SPEC);
    Files.createSymbolicLink(project.file("schemas"), outside);
    Files.delete(project.file("secrets/.gitignore"));
    Files.delete(project.file("secrets"));
    Files.createSymbolicLink(project.file("secrets"), outside);
    String refusal = " is a symbolic link, which the IDE does not follow. Replace it with a copy.";

    assertThat(ide.workspace().connectors())
        .extracting(ConnectorSummary::name)
        .doesNotContain(linked.name());
    assertThat(ide.get(linked.route("/manifest")).refusal())
        .isEqualTo("403 " + linked.name() + refusal);
    assertThat(
            ide.post(project.route("/environments"), new NewEnvironment("staging", null)).refusal())
        .isEqualTo("403 " + project.name() + "/secrets" + refusal);
    assertThat(namesIn(ide.get(project.route("/export")).body().toByteArray()))
        .containsExactly(project.name() + "/manifest.yaml");
    assertThat(outside.toFile().list()).containsExactly("manifest.yaml");
    Files.delete(linked.file(""));
  }

  private static WorkspaceChange nextChange(Response feed) throws IOException {
    String line = feed.body().source().readUtf8LineStrict();
    return line.startsWith("data:")
        ? Ide.parse(line.substring("data:".length()), WorkspaceChange.class)
        : nextChange(feed);
  }

  private static byte[] zip(int bytesEach, String... names) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(new byte[bytesEach]);
      }
    }
    return bytes.toByteArray();
  }

  private static List<String> namesIn(byte[] archive) throws IOException {
    List<String> names = new ArrayList<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        names.add(entry.getName());
      }
    }
    return names;
  }
}
