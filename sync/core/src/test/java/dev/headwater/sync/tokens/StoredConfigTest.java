package dev.headwater.sync.tokens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.configfile.RunConfig;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredConfigTest {
  @TempDir Path folder;

  @Test
  void aRotationOutlastsOtherEditsAndGivesWayToANewToken() throws IOException {
    RunConfig first = open("{renewal: first-token, access: old, size: 1}");
    first.requireSavable(List.of("renewal"));
    first.save(values("{renewal: r2, access: a2, expiry: soon, size: 1}"));

    assertThat(open("{renewal: first-token, access: old, size: 2}").current())
        .isEqualTo(values("{renewal: r2, access: a2, expiry: soon, size: 2}"));
    assertThat(open("{renewal: first-token, access: typed}").current())
        .isEqualTo(values("{renewal: r2, access: typed}"));
    assertThat(open("{renewal: new, access: old}").current())
        .isEqualTo(values("{renewal: new, access: old}"));

    Path stored = folder.resolve(".headwater/tokens/shop.json");
    assertThat(stored).content().doesNotContain("first-token");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(stored)))
        .isEqualTo("rw-------");
    assertThat(stored.resolveSibling(".gitignore")).content().endsWith("*\n");
  }

  @Test
  void aTokenThatAMigrationMovedStillGivesWay() {
    open("{refresh_token: r1}").save(values("{credentials: {refresh_token: r2}}"));

    assertThat(open("{refresh_token: r1}").current())
        .isEqualTo(values("{credentials: {refresh_token: r2}}"));
    assertThat(open("{refresh_token: new}").current()).isEqualTo(values("{refresh_token: new}"));
  }

  @Test
  void anUnannouncedRotationIsKeptToo() {
    assertThat(open("{token: r1}").replaceToken("r1", "r2")).isTrue();
    assertThat(open("{token: r1}").replaceToken("r2", "r3")).isTrue();
    assertThat(open("{token: r1}").current()).isEqualTo(values("{token: r3}"));
  }

  @Test
  void aTokenIsNotSpentIfTheStoreCannotBeWritten() throws IOException {
    RunConfig config = open("{token: r1}");
    Files.createSymbolicLink(folder.resolve(".headwater"), folder.resolve("nowhere"));
    assertThatThrownBy(() -> config.requireSavable(List.of("token")))
        .hasMessageContaining("so it was not spent");
  }

  @Test
  void aDamagedOrNewerStoreIsRefusedAndNotQuoted() {
    new FileTokenStore(folder).write("shop", "{\"version\": 1, hunter2");
    assertThatThrownBy(() -> open("{}"))
        .hasMessageContaining("damaged")
        .hasMessageNotContaining("hunter2");
    new FileTokenStore(folder).write("shop", "{\"version\": 2}");
    assertThatThrownBy(() -> open("{}")).hasMessageContaining("newer Headwater");
  }

  @Test
  void whoeverSharesAConfigsFileGetsTheNewestToken() throws IOException {
    String first = "# Ours.\nrefresh_token: r1\naccess: old\n";
    Path file = Files.writeString(folder.resolve("c.yaml"), first);
    openFile("shop").save(values("{refresh_token: r2, access: a2}"));
    assertThat(file).hasContent(first.replace("r1", "r2"));
    assertThat(openFile("shop").current()).isEqualTo(values("{refresh_token: r2, access: a2}"));

    openFile("shop").replaceToken("r2", "r3");
    Files.writeString(file, first);
    assertThat(openFile("shop").replaceToken("r3", "r4")).isTrue();

    assertThat(openFile("other").replaceToken("r4", "r5")).isTrue();
    assertThat(openFile("shop").current()).containsEntry("refresh_token", "r5");
  }

  @Test
  void aConfigsFileThatIsReadOnlyStaysAsItIs() throws IOException {
    Path file = Files.writeString(folder.resolve("c.yaml"), "refresh_token: r1");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--------"));
    assertThat(openFile("shop").replaceToken("r1", "r2")).isTrue();
    assertThat(file).hasContent("refresh_token: r1");
    assertThat(openFile("shop").current()).containsEntry("refresh_token", "r2");
  }

  @Test
  void aFileThatMissedARunsLastRotationDoesNotBringItsTokenBack() throws IOException {
    Path file = Files.writeString(folder.resolve("c.yaml"), "refresh_token: r1");
    RunConfig config = openFile("shop");
    config.replaceToken("r1", "r2");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--------"));
    config.replaceToken("r2", "r3");
    assertThat(openFile("shop").current()).containsEntry("refresh_token", "r3");
  }

  private RunConfig openFile(String connection) {
    return new GivenConfig(folder.resolve("c.yaml"), null, Set.of(), folder, connection)
        .open(Map.of(), warning -> {});
  }

  private RunConfig open(String yaml) {
    Node.Mapping given = Documents.parse(yaml, "c.yaml").requireMapping("");
    return new GivenConfig(folder.resolve("c.yaml"), given, Set.of(), folder, "shop")
        .open(Map.of(), warning -> {});
  }

  private static Map<String, @Nullable Object> values(String yaml) {
    return Values.objectOrEmpty(Documents.parse(yaml, "c.yaml").value());
  }
}
