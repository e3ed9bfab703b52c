package dev.headwater.tools.publish;

import static java.util.Objects.requireNonNull;

import dev.headwater.document.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder. Closing it deletes what it holds. */
final class TempFolder implements AutoCloseable {
  private final Path folder;

  TempFolder() throws IOException {
    folder = Files.createTempDirectory("headwater-publish").toRealPath();
  }

  Path folder() {
    return folder;
  }

  /** Makes the folders that a file needs, and returns the file. */
  static Path withParents(Path file) throws IOException {
    Path parent = requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    return file;
  }

  @Override
  public void close() throws IOException {
    Folders.deleteTree(folder);
  }
}
