package dev.headwater.sync.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * The files that a connector's arguments name. Their folder is open to all, but lies in one that
 * only our user can enter. So a container that mounts it can read them under any user id, and the
 * machine's other users cannot.
 */
final class InputFiles implements AutoCloseable {
  /** Tells a command where the folder is. */
  static final String VARIABLE = "HEADWATER_FILES";

  // Its input ends when we do, even by SIGKILL, and a copy of the config must not stay behind.
  private static final String SWEEP = "trap '' HUP INT TERM; read -r _; rm -rf -- \"$1\"";

  private final Path folder;
  private final Process sweeper;

  InputFiles() throws IOException {
    // A temp folder is made with mode 0700.
    Path outer = Files.createTempDirectory("headwater").toAbsolutePath();
    folder = share(Files.createDirectory(outer.resolve("files")), "rwxr-xr-x");
    sweeper = new ProcessBuilder("sh", "-c", SWEEP, "sh", outer.toString()).start();
  }

  Path folder() {
    return folder;
  }

  Path empty() throws IOException {
    return share(Files.createTempFile(folder, "input", ".json"), "rw-r--r--");
  }

  Path holding(@Nullable Object content) throws IOException {
    return Files.write(empty(), Json.print(content).getBytes(UTF_8));
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(folder.toFile().getParentFile());
    sweeper.destroyForcibly();
  }

  private static Path share(Path path, String mode) throws IOException {
    return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }
}
