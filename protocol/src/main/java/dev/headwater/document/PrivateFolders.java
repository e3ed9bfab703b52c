package dev.headwater.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Folders for secrets and local data, which git ignores and which only their owner can open. */
public final class PrivateFolders {
  private static final String IGNORE_ALL = "# Nothing in this folder belongs in git.\n*\n";

  private PrivateFolders() {}

  /** Makes what is missing of such a folder, whose parent must exist. */
  public static Path ensure(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectory(folder);
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
    }
    Path ignored = folder.resolve(".gitignore");
    if (!Files.exists(ignored, LinkOption.NOFOLLOW_LINKS)) {
      AtomicFiles.write(ignored, IGNORE_ALL.getBytes(UTF_8));
    }
    return folder;
  }
}
