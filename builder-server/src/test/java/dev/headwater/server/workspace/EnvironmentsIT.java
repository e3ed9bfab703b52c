package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.Position;
import dev.headwater.server.api.WorkspaceApi.EnvironmentNames;
import dev.headwater.server.api.WorkspaceApi.NewEnvironment;
import dev.headwater.server.api.WorkspaceApi.NewName;
import dev.headwater.server.api.WorkspaceApi.TestValue;
import dev.headwater.server.api.WorkspaceApi.ValueChange;
import dev.headwater.server.api.WorkspaceApi.ValueChanges;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.server.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class EnvironmentsIT {
  private static final String SPEC =
      """
      spec:
        connection_specification:
          properties:
            region: {type: string}
            key: {type: string, airbyte_secret: true}
      """;

  private final Ide ide = Ide.local();

  @Test
  void aSecretIsStoredPrivatelyAndNeverReturned() throws IOException {
    Project project = Project.create(ide, SPEC);

    assertThat(project.set("region", "eu", "key", "hunter2-hunter2", "stray", "maybe a secret"))
        .containsExactly(
            new TestValue(List.of("region"), "\"eu\"", false, true),
            new TestValue(List.of("key"), null, true, true),
            new TestValue(List.of("stray"), null, false, false));

    assertThat(project.storedValues().get("key").asText()).isEqualTo("hunter2-hunter2");
    assertThat(permissions(project.file("secrets/config.json"))).isEqualTo("rw-------");
    assertThat(permissions(project.file("secrets"))).isEqualTo("rwx------");
    assertThat(Files.readAllLines(project.file("secrets/.gitignore"))).contains("*");
  }

  @Test
  void aSecretStaysHiddenWhenTheSpecStopsCallingItOne() throws IOException {
    Project project = Project.create(ide, SPEC);
    Files.write(
        project.file("secrets/config.json"),
        "\uFEFF{\"key\": \"hunter2-hunter2\"}\r\n".getBytes(UTF_16LE));
    String open = SPEC.replace(", airbyte_secret: true", "");
    project.save(open, project.saved().version());

    assertThat(project.edited(open).set())
        .containsExactly(new TestValue(List.of("key"), null, true, true));
  }

  @Test
  void brokenTestValuesAreNamedButNeitherQuotedNorReplaced() throws IOException {
    Project project = Project.create(ide, SPEC);
    Files.writeString(project.file("secrets/config.json"), "{\n\"key\": hunter2}");

    IdeResponse refused =
        ide.post(
            project.route("/environments/config/values"),
            new ValueChanges(SPEC, List.of(new ValueChange(List.of("region"), "1"))));

    assertThat(refused.refusal())
        .isEqualTo(
            "400 secrets/config.json is not a JSON object; repair it in an editor, or delete it");
    assertThat(refused.error().position())
        .extracting(Position::file, Position::line)
        .containsExactly("secrets/config.json", 2);
    assertThat(project.file("secrets/config.json")).content().contains("hunter2");
  }

  @Test
  void environmentsAreFilesBesideTheDefault() throws IOException {
    Project project = Project.create(ide, SPEC);
    project.set("region", "eu");
    String route = project.route("/environments");

    assertThat(
            ide.post(route, new NewEnvironment("staging", "config"))
                .as(EnvironmentNames.class)
                .names())
        .containsExactly("config", "staging");
    assertThat(project.file("secrets/staging.json"))
        .hasSameTextualContentAs(project.file("secrets/config.json"));
    assertThat(permissions(project.file("secrets/staging.json"))).isEqualTo("rw-------");
    assertThat(ide.post(route, new NewEnvironment("staging", null)).refusal())
        .isEqualTo("409 There already is an environment \"staging\". Choose another name.");
    assertThat(ide.send("DELETE", route + "/config", null).refusal())
        .isEqualTo("400 The default environment cannot be deleted. Remove its values instead.");
    assertThat(ide.send("DELETE", route + "/staging", null).as(EnvironmentNames.class).names())
        .containsExactly("config");
  }

  @Test
  void renamingAndCopyingKeepTheTestValues() throws IOException {
    Project project = Project.create(ide, SPEC);
    project.set("key", "hunter2-hunter2");
    Project copy = new Project(ide, Project.freshName(), SPEC);
    Project renamed = new Project(ide, Project.freshName(), SPEC);

    ide.post(project.route("/duplicate"), new NewName(copy.name()));
    assertThat(ide.post(project.route("/rename"), new NewName(copy.name())).error().code())
        .isEqualTo(ErrorCode.NAME_TAKEN);
    ide.post(project.route("/rename"), new NewName(renamed.name()));

    assertThat(project.file("")).doesNotExist();
    assertThat(copy.storedValues()).isEqualTo(renamed.storedValues()).hasSize(1);
    assertThat(permissions(copy.file("secrets/config.json"))).isEqualTo("rw-------");
  }

  private static String permissions(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }
}
