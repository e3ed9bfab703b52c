package dev.headwater.configfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class ConfigFileTest {
  @TempDir Path folder;

  @Test
  void aLinkedFileIsReplacedPrivatelyAndTheLinkStays() throws IOException {
    Path real = Files.writeString(folder.resolve("real.yaml"), "token: first");
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);
    ConfigFile config = new ConfigFile(link);

    config.requireWritable();
    assertThat(real).hasContent("token: first");
    config.write(Map.of("token", "second"));

    assertThat(link).isSymbolicLink().hasContent("{\"token\":\"second\"}");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-------");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("real.yaml", "link");
  }

  @Test
  @EnabledIfSystemProperty(named = "user.name", matches = "root")
  void aFileThatRootReplacesStaysItsOwners() throws IOException {
    Path file = Files.writeString(folder.resolve("c.json"), "{}");
    Files.setAttribute(file, "unix:uid", 65_534);

    new ConfigFile(file).write(Map.of("token", "second"));

    assertThat(Files.getAttribute(file, "unix:uid")).isEqualTo(65_534);
  }

  @Test
  void tryingAFileThatIsYetToBeMadeLeavesNothing() {
    new ConfigFile(folder.resolve("new.json")).requireWritable();

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void whatCannotKeepATokenIsRefusedWithItsReason() throws IOException, InterruptedException {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();

    assertRefused(new ConfigFile(null), "no config file was given");
    assertRefused(new ConfigFile(pipe), "it is not a regular file");
    assertRefused(new ConfigFile(folder), "it is not a regular file");
    assertRefused(new ConfigFile(folder.resolve("a/b.json")), "it lies in no folder that exists");
  }

  private static void assertRefused(ConfigFile config, String reason) {
    assertThatThrownBy(config::requireWritable)
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll(reason, "not spent");
  }
}
