package dev.headwater.tools.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UpdateCommandTest extends RegistryFixture {
  private static final String RENAMED = MANIFEST.replace("sacks", "bags");
  private static final String CONFIG = "{\"api_key\": \"mine\"}";

  @BeforeEach
  void addTheFirstVersion() {
    registry.publish(
        "source-mill",
        "1.0.0",
        fields("MIT", "6.0.0"),
        Map.of("manifest.yaml", MANIFEST, "components.py", CODE));
    add("mill");
    write("secrets/config.json", CONFIG);
  }

  @Test
  void thePlanComesFirstAndAScriptMustAcceptIt() {
    assertThat(update().out())
        .isEqualTo("connectors/source-mill: source-mill 1.0.0 is up to date.\n");
    registry.publish(
        "source-mill",
        "2.0.0",
        fields("ELv2", "7.1.0")
            + ", 'releases': {'breakingChanges': {'1.0.0': {'message': 'Old.'}, '2.0.0': {'message': 'Sacks are bags.'}}}",
        Map.of("manifest.yaml", RENAMED, "components.py", "a = 1\nb = 2\n"));
    String plan =
        """
        connectors/source-mill: source-mill 1.0.0 -> 2.0.0
          BREAKING  stream sacks: was removed
          minor     stream bags: was added
          patch     manifest: changed in check
          This is a major step.
          components.py changes: 2 lines added, 1 removed. It is Python code, which runs with your rights.
          Its Python will run on CDK 7.1.0.
          The licence changes from MIT to Elastic License 2.0. You may use, change and share it, but not offer it to others as a hosted or managed service, nor remove its notices.
          Its publisher says of 2.0.0: Sacks are bags.
        """;
    assertThat(update("--dry-run")).isEqualTo(new Invocation(0, plan, ""));
    assertThat(update())
        .isEqualTo(
            new Invocation(
                1,
                plan,
                "error: connectors/source-mill was not updated; to accept this plan, add --yes\n"));
    user = seen -> "n";
    assertThat(update()).isEqualTo(new Invocation(1, plan + "Nothing was changed.\n", ""));
    assertThat(mill("manifest.yaml")).hasContent(MANIFEST);

    user = seen -> seen.equals(plan + "Update it? [y/N] ") ? "y" : "n";
    assertThat(update().out()).isEqualTo(plan + "Updated connectors/source-mill to 2.0.0.\n");
    assertThat(mill("manifest.yaml")).hasContent(RENAMED);
    assertThat(mill("components.py")).hasContent("a = 1\nb = 2");
    assertThat(mill("metadata.yaml")).content().contains(":7.1.0@");
    assertThat(mill("secrets/config.json")).hasContent(CONFIG);
    assertThat(update().out()).endsWith("2.0.0 is up to date.\n");
  }

  @Test
  void anEditedFileIsReplacedOnlyByForceAndThenKept() {
    write("manifest.yaml", "streams: [broken");
    write("manifest.yaml.edited-1.0.0", "an earlier copy");
    publishMill("1.1.0", RENAMED, CODE);
    Invocation refused = update("--yes");
    assertThat(refused.out())
        .contains("The manifests cannot be compared", "You have edited manifest.yaml");
    assertThat(refused.err()).contains("--force updates it and keeps a copy of manifest.yaml");
    assertThat(mill("manifest.yaml")).hasContent("streams: [broken");

    assertThat(update("--yes", "--force").out())
        .contains("Your edited file is now connectors/source-mill/manifest.yaml.edited-1.0.0-2.");
    assertThat(mill("manifest.yaml")).hasContent(RENAMED);
    assertThat(mill("manifest.yaml.edited-1.0.0")).hasContent("an earlier copy");
    assertThat(mill("manifest.yaml.edited-1.0.0-2")).hasContent("streams: [broken");
  }

  @Test
  void anEditStaysWhileThePublisherLeavesThatFileAlone() {
    write("components.py", "mine = True\n");
    publishMill("1.1.0", RENAMED, CODE);
    assertThat(update("--yes").out()).contains("Your edits to components.py stay", "Updated");
    assertThat(mill("components.py")).hasContent("mine = True");

    publishMill("1.2.0", RENAMED, null);
    assertThat(update("--yes").err()).contains("because of your edits");
    assertThat(update("--yes", "--force").out()).contains("components.py is removed.");
    assertThat(mill("components.py")).doesNotExist();
    assertThat(mill("components.py.edited-1.1.0")).hasContent("mine = True");

    write("components.py", "again = True\n");
    publishMill("1.3.0", RENAMED, CODE);
    assertThat(update("--yes").err()).contains("because of your edits");
  }

  @Test
  void pythonThatTheNewManifestNeedsIsNeverRemoved() {
    String usesPython = "    transformations: [{class_name: components.Grind}]\nspec:";
    publishMill("1.1.0", MANIFEST.replace("\nspec:", "\n" + usesPython), null);
    assertThat(update("--yes", "--force").err()).contains("would lose the components.py");
    assertThat(mill("components.py")).hasContent(CODE);
  }

  @Test
  void lineEndingsAreNoEdit() throws IOException {
    write("manifest.yaml", "\uFEFF" + MANIFEST.replace("\n", "\r\n"));
    write("origin.json", "\uFEFF" + Files.readString(mill("origin.json")).replace("\n", "\r\n"));
    publishMill("1.1.0", RENAMED, CODE);
    assertThat(update("--yes").out()).doesNotContain("edit").contains("Updated");
  }

  @Test
  void anEditMadeWhileItAsksIsNotLost() {
    publishMill("1.1.0", RENAMED, CODE);
    user =
        seen -> {
          write("manifest.yaml", MANIFEST + "# Mine.\n");
          return "y";
        };
    assertThat(update().err()).contains("manifest.yaml has changed since the plan was made");
    assertThat(mill("manifest.yaml")).content().endsWith("# Mine.\n");
  }

  @Test
  void anUpdateThatWasCutShortIsFinished() {
    publishMill("1.1.0", RENAMED, "a = 1\n");
    write("components.py", "a = 1\n");
    assertThat(update("--yes").out()).doesNotContain("edit").contains("Updated");
  }

  @Test
  void itGoesBackOnlyWhenToldTo() {
    publishMill("0.9.0", RENAMED, CODE);
    assertThat(update("--yes").out())
        .endsWith("1.0.0 is newer than the registry's 0.9.0, and stays.\n");
    assertThat(update("--yes", "--to", "0.9.0").out()).contains("1.0.0 -> 0.9.0", "Updated");
  }

  @Test
  void oneBrokenNoteDoesNotStopTheOthers() throws IOException {
    add("mill", "--name", "third");
    Files.createDirectories(workspace().resolve("handmade"));
    write("origin.json", "{\"version\": 2}");
    Invocation all = update();
    assertThat(all.exit()).isOne();
    assertThat(all.out()).isEqualTo("connectors/third: source-mill 1.0.0 is up to date.\n");
    assertThat(all.err())
        .isEqualTo(
            "error: connectors/source-mill/origin.json:1:1: this has format version 2, and this Headwater knows only 1; upgrade Headwater\n");

    write("origin.json", "{\"version\": 1, \"connector\": \"source-../x\"}");
    assertThat(update().err()).contains("origin.json:1:29: \"connector\" is not valid");
    assertThat(update("--to", "1.0.0"))
        .isEqualTo(refusal("--to takes one connector; name its folder"));
    assertThat(connectors("update", workspace().resolve("handmade")).err())
        .contains("holds nothing that `connectors add` wrote");
  }

  private Invocation update(String... options) {
    return connectors(
        Stream.concat(Stream.of("update", workspace()), Stream.of(options)).toArray());
  }

  private void write(String file, String text) {
    try {
      Files.writeString(mill(file), text);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
