package dev.headwater.tools.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder. Closing it deletes what it holds. */
record TempFolder(Path folder) implements AutoCloseable {
  TempFolder() throws IOException {
    this(Files.createTempDirectory("headwater-publish").toRealPath());
  }

  @Override
  public void close() throws IOException {
    PathUtils.delete(folder);
  }
}
