package dev.headwater.tools.publish;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder. Closing it deletes what it holds. */
final class Scratch implements AutoCloseable {
  private final Path folder;

  Scratch() throws IOException {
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
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
