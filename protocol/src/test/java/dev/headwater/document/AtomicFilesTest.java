package dev.headwater.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
  private static final byte[] NEW = "new".getBytes(UTF_8);

  @TempDir Path folder;

  @Test
  void aReplacedFileKeepsItsPermissionsAndItsLink() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwxr-x---"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);

    AtomicFiles.write(link, NEW);

    assertThat(link).isSymbolicLink().hasContent("new");
    assertThat(permissionsOf(real)).isEqualTo("rwxr-x---");
  }

  @Test
  void aNewFileHasTheUsualPermissionsUnlessItIsPrivate() throws IOException {
    AtomicFiles.write(folder.resolve("public"), NEW);
    AtomicFiles.writePrivate(folder.resolve("private"), NEW);

    assertThat(permissionsOf(folder.resolve("public")))
        .isEqualTo(permissionsOf(Files.createFile(folder.resolve("usual"))));
    assertThat(permissionsOf(folder.resolve("private"))).isEqualTo("rw-------");
  }

  @Test
  void aWriteThatFailsLeavesTheOldFileAndNoDraft() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    IOConsumer<OutputStream> half =
        output -> {
          output.write(NEW);
          throw new IOException("the disk is full");
        };

    assertThatThrownBy(() -> AtomicFiles.write(file, half)).hasMessage("the disk is full");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("file");
  }

  @Test
  void anInterruptNeitherStopsTheWriteNorIsLost() throws IOException {
    Thread.currentThread().interrupt();
    AtomicFiles.writePrivate(folder.resolve("file"), NEW);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(folder.resolve("file")).hasContent("new");
  }

  private static String permissionsOf(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }
}
