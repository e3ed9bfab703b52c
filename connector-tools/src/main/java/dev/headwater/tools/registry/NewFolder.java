package dev.headwater.tools.registry;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.PrivateFolders;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** The folder that a connector is about to get in a workspace. */
record NewFolder(Path workspace, String name) {
  NewFolder {
    if (!name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,63}")) {
      throw Failure.config(
          null,
          "\"%s\" cannot be a name; use up to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit"
              .formatted(name));
    }
    if (Files.exists(workspace) && !Files.isDirectory(workspace)) {
      throw Failure.config(null, workspace + " is a file; name the folder of your connectors");
    }
  }

  Path path() {
    return workspace.resolve(name);
  }

  /** What has the name already. Names that differ only by case are one on macOS and Windows. */
  @Nullable Path namesake() {
    String[] taken =
        workspace.toAbsolutePath().toFile().list((parent, other) -> other.equalsIgnoreCase(name));
    return taken == null || taken.length == 0 ? null : workspace.resolve(taken[0]);
  }

  /** Builds the folder out of sight, so that it appears whole or not at all. */
  void write(Map<String, byte[]> files) {
    Path draft = workspace.resolve(".new-" + UUID.randomUUID());
    try {
      Files.createDirectories(draft);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        Path path = draft.resolve(file.getKey());
        if (file.getKey().equals(Release.CONFIG)) {
          PrivateFolders.ensure(path.resolveSibling(""));
          AtomicFiles.writePrivate(path, file.getValue());
        } else {
          AtomicFiles.write(path, file.getValue());
        }
      }
      Files.move(draft, path());
    } catch (IOException refused) {
      throw cannotWrite(path(), refused);
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
    }
  }

  static Failure cannotWrite(Path folder, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return Failure.system(null, "cannot write to " + folder + ": " + reason);
  }
}
