package dev.headwater.tools.lint;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.TextFiles;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Saves an edited text over the author's file. */
public final class SourceFiles {
  private SourceFiles() {}

  /** Replaces a file in one step, in its own encoding and with its own permissions. */
  public static void save(Path file, String before, String after) throws IOException {
    Path target = file.toRealPath();
    if (!Files.isRegularFile(target) || !Files.isWritable(target)) {
      throw new IOException("it is not a writable file");
    }
    byte[] bytes = Files.readAllBytes(target);
    if (!Arrays.equals(bytes, TextFiles.encodeLike(bytes, before))) {
      throw new IOException("it changed after it was read");
    }
    try {
      AtomicFiles.write(target, TextFiles.encodeLike(bytes, after));
    } catch (AccessDeniedException denied) {
      throw new IOException("its folder is not writable", denied);
    }
  }
}
