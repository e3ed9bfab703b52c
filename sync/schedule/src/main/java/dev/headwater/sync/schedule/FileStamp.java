package dev.headwater.sync.schedule;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** Differs once a file has been written or replaced. */
record FileStamp(FileTime modified, long size, @Nullable Object identity) {
  /** Null if the file cannot be read. */
  static @Nullable FileStamp of(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return Files.isReadable(file)
          ? new FileStamp(now.lastModifiedTime(), now.size(), now.fileKey())
          : null;
    } catch (IOException missing) {
      return null;
    }
  }
}
