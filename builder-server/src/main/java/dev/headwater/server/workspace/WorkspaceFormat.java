package dev.headwater.server.workspace;

import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** The version of a workspace's layout, and of the server's own files in it. */
public final class WorkspaceFormat {
  static final String OWN_FOLDER = ".headwater";
  static final String FILE = "format";
  static final String VERSION = "1";

  private WorkspaceFormat() {}

  /** Makes sure of a folder that this server can work in. Throws a {@link Failure} if it cannot. */
  public static void prepare(Path folder) {
    Path own = folder.resolve(OWN_FOLDER);
    if (Files.exists(folder.resolve(Workspace.MANIFEST))) {
      throw Failure.config(null, folder + " is a connector; name the folder that holds it");
    } else if (Files.exists(own, LinkOption.NOFOLLOW_LINKS)
        && !Files.isDirectory(own, LinkOption.NOFOLLOW_LINKS)) {
      throw Failure.config(null, own + " must be a folder, and no link to one; move it away");
    }
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException refused) {
      throw Failure.config(null, folder + " is not a folder, and cannot be made one");
    }
    for (Path written : List.of(folder, own)) {
      if (Files.exists(written) && !Files.isWritable(written)) {
        throw Failure.config(null, "you may not write to " + written + "; name another folder");
      }
    }
    String found =
        Files.exists(own.resolve(FILE))
            ? TextFiles.read(own.resolve(FILE), "format").strip()
            : VERSION;
    if (!found.equals(VERSION)) {
      throw Failure.config(
          null,
          "%s has the workspace format %s, and this Headwater knows only %s; upgrade it"
              .formatted(folder, found, VERSION));
    }
  }
}
