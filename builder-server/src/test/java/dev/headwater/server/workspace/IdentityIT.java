package dev.headwater.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.DeletedConnector;
import dev.headwater.server.api.WorkspaceApi.EnvironmentNames;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.api.WorkspaceApi.NewEnvironment;
import dev.headwater.server.api.WorkspaceApi.NewName;
import dev.headwater.server.api.WorkspaceApi.Restoration;
import dev.headwater.server.api.WorkspaceApi.ValueChanges;
import dev.headwater.server.api.WorkspaceApi.ValueMove;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.server.testing.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class IdentityIT {
  private static final String SPEC =
      "spec: {connection_specification: {properties: {key: {airbyte_secret: true}}}}";

  private final Ide ide = Ide.local();
  private final Project project = Project.create(ide, SPEC);
  private final String id = project.id();
  private final Project byId = new Project(ide, id, SPEC);
  private final Project other = new Project(ide, Project.freshName(), SPEC);

  @Test
  void anIdFollowsRenameTrashAndRestoreAndNeverPassesToANamesake() {
    ide.post(project.route("/rename"), new NewName(other.name())).as(ConnectorSummary.class);
    Project namesake = Project.create(ide, new NewConnector(project.name(), "new: 1", null, null));
    assertThat(other.id()).isEqualTo(id).isNotEqualTo(namesake.id());
    assertThat(byId.saved().text()).isEqualTo(SPEC);

    DeletedConnector deleted = ide.send("DELETE", byId.route(""), null).as(DeletedConnector.class);
    assertThat(deleted.connectorId()).isEqualTo(id);
    assertThat(ide.get(byId.route("/manifest")).refusal())
        .isEqualTo("404 This connector is in the trash.");

    ide.post("/api/trash/" + deleted.id() + "/restore", new Restoration(Project.freshName()));
    assertThat(byId.saved().text()).isEqualTo(SPEC);
  }

  @Test
  void aDuplicateAndAnImportAreOtherConnectors() {
    String copy =
        ide.post(project.route("/duplicate"), new NewName(Project.freshName()))
            .as(ConnectorSummary.class)
            .id();
    byte[] archive = ide.get(project.route("/export")).body().toByteArray();
    String imported = ide.post(other.route("/import"), archive).as(ConnectorSummary.class).id();

    assertThat(List.of(id, copy, imported)).doesNotHaveDuplicates();
  }

  @Test
  void aFolderThatIsMovedKeepsItsIdsAndOneThatIsCopiedGetsNewOnes() throws IOException {
    String environment = environments(project).ids().get("config");
    // It is listed before its original.
    Project copy = new Project(ide, "a-" + project.name(), SPEC);

    FileUtils.copyDirectory(project.file("").toFile(), copy.file("").toFile());
    assertThat(copy.id()).isNotEqualTo(id);
    assertThat(environments(copy).ids()).doesNotContainValue(environment);

    Files.move(project.file(""), other.file(""));
    assertThat(environments(byId).ids()).containsEntry("config", environment);
    assertThat(other.id()).isEqualTo(id);
  }

  @Test
  void aBackupOfARenamedConnectorIsAnotherOne() throws IOException {
    var backup = ide.folder().resolveSibling(project.name());
    FileUtils.copyDirectory(project.file("").toFile(), backup.toFile());
    ide.post(project.route("/rename"), new NewName(other.name()));
    Files.move(backup, project.file(""));

    assertThat(other.id()).isEqualTo(id).isNotEqualTo(project.id());
  }

  @Test
  void aCheckoutThatRemovesTheManifestAndBringsItBackKeepsTheId() throws IOException {
    Files.delete(project.file("manifest.yaml"));
    assertThat(ide.get(byId.route("/manifest")).refusal())
        .isEqualTo("404 This connector is no longer in the workspace.");

    Files.writeString(project.file("manifest.yaml"), SPEC);
    assertThat(project.id()).isEqualTo(id);
    assertThat(project.file(".headwater/.gitignore")).content().endsWith("*\n");
  }

  @Test
  void aConnectorWhoseIdentityIsDamagedOrCannotBeWrittenStillOpens() throws IOException {
    Files.writeString(project.file(".headwater/identity.json"), "<<<<<<< HEAD");
    assertThat(project.id()).isEqualTo(project.id());

    Files.writeString(Files.createDirectory(other.file("")).resolve(".headwater"), "in the way");
    Files.writeString(other.file("manifest.yaml"), SPEC);
    Project unwritten = new Project(ide, other.id(), SPEC);
    assertThat(unwritten.saved().text()).isEqualTo(SPEC);

    ide.post(other.route("/rename"), new NewName(Project.freshName())).as(ConnectorSummary.class);
    String trashed = ide.send("DELETE", unwritten.route(""), null).as(DeletedConnector.class).id();
    ide.post("/api/trash/" + trashed + "/restore", new Restoration(null));
    assertThat(unwritten.saved().text()).isEqualTo(SPEC);
  }

  @Test
  void aReadOnlyConnectorShowsItsValuesAndSaysWhyNoneCanChange() throws IOException {
    Files.writeString(project.file("secrets/config.json"), "{\"key\": \"hunter2\"}");
    List<File> folders = List.of(project.file("").toFile(), project.file("secrets").toFile());
    try {
      folders.forEach(File::setReadOnly);
      assumeFalse(Files.isWritable(project.file("")), "root may write anywhere");

      assertThat(project.set().toString()).contains("key").doesNotContain("hunter2");
      assertThat(createEnvironment("staging").refusal())
          .contains("no permission for a file in " + project.file("secrets"));
    } finally {
      folders.forEach(folder -> folder.setWritable(true));
    }
  }

  @Test
  void aDeletedEnvironmentsIdDoesNotReachANewOneOfItsName() {
    String first = createEnvironment("staging").as(EnvironmentNames.class).ids().get("staging");
    ide.send("DELETE", project.route("/environments/" + first), null);
    createEnvironment("staging").as(EnvironmentNames.class);

    String route = project.route("/environments/" + first + "/values");
    assertThat(ide.post(route, new ValueChanges(SPEC, List.of())).refusal())
        .isEqualTo("404 The chosen environment has been deleted. Choose another.");
  }

  @Test
  void namesMustDifferByMoreThanCaseAndNoneMayBeTheDefaults() {
    createEnvironment("staging");
    for (String name : List.of("default", "Default", "CONFIG", "Staging")) {
      assertThat(createEnvironment(name).status()).as(name).isEqualTo(409);
    }

    NewName upperCase = new NewName(project.name().toUpperCase(Locale.ROOT));
    assertThat(ide.post(project.route("/duplicate"), upperCase).status()).isEqualTo(409);
    assertThat(ide.post(project.route("/rename"), upperCase).as(ConnectorSummary.class).id())
        .isEqualTo(id);
  }

  @Test
  void valuesMoveInEveryEnvironmentStaySecretAndCanBeMovedBack() throws IOException {
    project.set("key", "hunter2", "token", "was-there");
    Files.writeString(project.file("secrets/a.json"), "{\"key\": \"of-a\", \"n\": 1.50}");
    Files.writeString(project.file("secrets/b.json"), "{\"token\": \"of-b\"}");

    move("key", "token");
    assertThat(project.storedValues()).hasToString("{\"token\":\"hunter2\",\"key\":\"was-there\"}");
    assertThat(project.file("secrets/a.json")).content().contains("\"token\" : \"of-a\"", "1.50");
    assertThat(project.file("secrets/b.json")).hasContent("{\"token\": \"of-b\"}");
    String unmarked = "spec: {connection_specification: {properties: {token: {}}}}";
    assertThat(project.edited(unmarked).set().toString()).doesNotContain("hunter2");

    move("token", "key");
    assertThat(project.storedValues()).hasToString("{\"key\":\"hunter2\",\"token\":\"was-there\"}");
  }

  @Test
  void aBrokenEnvironmentStopsAMoveBeforeAnyValueHasMoved() throws IOException {
    project.set("key", "hunter2");
    Files.writeString(project.file("secrets/z.json"), "{");

    assertThat(move("key", "token").refusal()).startsWith("400 secrets/z.json is not a JSON");
    assertThat(project.storedValues().has("key")).isTrue();
  }

  private IdeResponse move(String from, String to) {
    return ide.post(project.route("/move-values"), new ValueMove(List.of(from), List.of(to)));
  }

  private IdeResponse createEnvironment(String name) {
    return ide.post(project.route("/environments"), new NewEnvironment(name, null));
  }

  private EnvironmentNames environments(Project of) {
    return ide.get(of.route("/environments")).as(EnvironmentNames.class);
  }
}
