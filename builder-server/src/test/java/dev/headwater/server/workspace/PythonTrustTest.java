package dev.headwater.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.engine.PythonCode;
import dev.headwater.server.api.PythonApi.ComponentsEdit;
import dev.headwater.server.api.PythonApi.ComponentsText;
import dev.headwater.server.api.PythonApi.EditedComponents;
import dev.headwater.server.guard.PythonSettings;
import dev.headwater.server.guard.ServerSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PythonTrustTest {
  private static final String CODE = "a = 1\n";
  private static final Map<String, String> SHARED = Map.of("HEADWATER_TOKEN", "a-token");

  @TempDir Path home;
  private PythonGate gate;
  private ComponentsStore store;
  private Path file;

  @BeforeEach
  void importConnector() throws IOException {
    Path folder = Files.createDirectories(home.resolve("work/shop"));
    Files.writeString(folder.resolve("manifest.yaml"), "streams: []\n");
    file = Files.writeString(folder.resolve("components.py"), CODE);
    start("work", Map.of(), false);
  }

  @Test
  void onlyTheTrustedTextRunsThoughLintSeesAny() throws IOException {
    assertThat(runs("shop")).isNull();
    assertThat(gate.workspace().file("shop").plugins().python()).isNull();
    assertThat(gate.toInspect("shop", null).plugins().python().source()).isEqualTo(CODE);

    store.trust("shop", CODE);
    start("work", Map.of(), false);
    assertThat(runs("shop")).isEqualTo(CODE);

    Files.writeString(file, "a = 2\n");
    assertThat(runs("shop")).isNull();
    assertThat(store.read("shop").trusted()).isFalse();
  }

  @Test
  void anEditIsTrustedOnlyIfWhatWasEditedIs() {
    String untrusted = store.read("shop").version();
    assertThat(runs(new EditedComponents("a = 2\n", untrusted))).isNull();
    ComponentsText saved = store.save("shop", new ComponentsEdit("a = 2\n", untrusted, untrusted));
    assertThat(saved.trusted()).isFalse();

    String trusted = store.trust("shop", saved.text()).version();
    assertThat(runs(new EditedComponents("a = 3\n", null))).isNull();
    assertThat(runs(new EditedComponents("a = 3\n", trusted))).isEqualTo("a = 3\n");
    store.save("shop", new ComponentsEdit("a = 3\n", trusted, trusted));
    assertThat(runs("shop")).isEqualTo("a = 3\n");
  }

  @Test
  void anEarlierSaveThatComesBackFromOutsideIsAskedAboutAgain() throws IOException {
    String first = store.trust("shop", CODE).version();
    store.save("shop", new ComponentsEdit("a = 2\n", first, first));
    assertThat(runs(new EditedComponents(CODE, first))).as("in another tab").isEqualTo(CODE);

    Files.writeString(file, CODE);
    assertThat(runs("shop")).isNull();
    assertThat(store.read("shop").trusted()).isFalse();
  }

  @Test
  void trustInTheCdksClassesCoversNoFile() throws IOException {
    Files.delete(file);
    assertThat(gate.toRun("shop", null).plugins().python()).isNull();
    String version = store.trust("shop", null).version();

    assertThat(gate.toRun("shop", null).plugins().python()).isNotNull();
    assertThat(runs(new EditedComponents(CODE, version))).isNull();
  }

  @Test
  void trustFollowsARenameTheTrashAndADuplicateButNoCopyOfTheFiles() throws IOException {
    store.duplicate("shop", "early");
    store.trust("shop", CODE);
    store.duplicate("shop", "late");
    Workspace workspace = gate.workspace();
    workspace.create("imported", workspace.filesOf("shop", Archives::isShared));
    PathUtils.copyDirectory(home.resolve("work/shop"), home.resolve("work/copied"));
    Trash trash = new Trash(workspace.disk(), workspace, workspace.identities());
    trash.restore(trash.delete("shop").id(), "renamed");

    assertThat(List.of("early", "late", "imported", "copied", "renamed"))
        .filteredOn(name -> runs(name) != null)
        .containsExactly("late", "renamed");
    PathUtils.copyDirectory(home.resolve("work"), home.resolve("clone"));
    start("clone", Map.of(), false);
    assertThat(runs("renamed")).isNull();
  }

  @Test
  void trustInAnUnknownFormatIsNone() throws IOException {
    store.trust("shop", CODE);
    Path stored = Disk.list(home.resolve(".local/state/headwater/trust")).get(0);
    Files.writeString(stored, Files.readString(stored).replace("\"version\":1", "\"version\":2"));

    assertThat(runs("shop")).isNull();
  }

  @Test
  void aSharedServerRunsNoneUnlessItIsAllowed() throws IOException {
    store.trust("shop", CODE);
    start("work", SHARED, false);
    assertThat(gate.toRun("shop", null).plugins().whyNoPython())
        .startsWith("this shared server runs no Python");
    assertThatThrownBy(() -> store.trust("shop", CODE)).hasMessageContaining("runs no Python");

    start("work", SHARED, true);
    assertThat(runs("shop")).isEqualTo(CODE);
  }

  @Test
  void aSaveKeepsTheEncodingAndOverwritesNothingUnseen() throws IOException {
    String stale = store.read("shop").version();
    Files.writeString(file, "\uFEFFa = 1\r\n", StandardCharsets.UTF_16LE);
    assertThatThrownBy(() -> store.save("shop", new ComponentsEdit("lost", stale, null)))
        .hasMessage("components.py was changed elsewhere, so it was left as it is.");
    assertThatThrownBy(() -> store.add("shop")).hasMessageContaining("changed elsewhere");
    assertThatThrownBy(() -> store.delete("shop", stale)).hasMessageContaining("changed elsewhere");

    String version = store.trust("shop", store.read("shop").text()).version();
    store.save("shop", new ComponentsEdit("\uFEFFa = 2\r\n", version, version));
    assertThat(Files.readString(file, StandardCharsets.UTF_16LE)).isEqualTo("\uFEFFa = 2\r\n");
    assertThat(runs("shop")).isEqualTo("a = 2\r\n");
  }

  @Test
  void aFileThatCannotBeReadStopsOnlyPython() throws IOException {
    Files.delete(file);
    Files.createSymbolicLink(file, Files.writeString(home.resolve("elsewhere.py"), CODE));

    assertThat(store.read("shop").obstacle()).startsWith("shop/components.py is a symbolic link");
    assertThat(gate.toRun("shop", null).plugins().whyNoPython()).contains("symbolic link");
  }

  private void start(String folder, Map<String, String> variables, boolean forCallers)
      throws IOException {
    PythonSettings python = new PythonSettings(forCallers, null, Map.of("HOME", home.toString()));
    ServerSettings settings =
        ServerSettings.of(
            home.resolve(folder), "127.0.0.1", List.of(), List.of(), List.of(), python, variables);
    Disk disk = new Disk(settings);
    Workspace workspace = new Workspace(disk, new Identities(disk), settings);
    PythonTrust trust = new PythonTrust(workspace);
    store = new ComponentsStore(disk, workspace, trust);
    gate = new PythonGate(workspace, store, trust);
  }

  private String runs(String connector) {
    return sourceOf(gate.toRun(connector, null));
  }

  private String runs(EditedComponents edited) {
    return sourceOf(gate.toRun("shop", edited));
  }

  private static String sourceOf(ManifestFile manifest) {
    PythonCode python = manifest.plugins().python();
    return python == null ? null : python.source();
  }
}
