package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.PrivateFolders;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.guard.ServerSettings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;

/** The files below the workspace's root. No symbolic link is followed there. */
@Singleton
final class Disk {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

  private final Path root;

  Disk(ServerSettings settings) throws IOException {
    root = settings.folder().toRealPath();

    AtomicFiles.write(own(WorkspaceFormat.FILE), (WorkspaceFormat.VERSION + "\n").getBytes(UTF_8));
  }

  static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  static String requireName(String name) {
    if (!isName(name)) {
      throw ApiException.invalid(
          "\""
              + name
              + "\" cannot be a name. Use up to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.");
    }
    return name;
  }

  Path root() {
    return root;
  }

  /** Does one thing at a time, so that what was checked still holds when it is acted on. */
  synchronized <T> T locked(IOSupplier<T> work) {
    try {
      return work.get();
    } catch (AccessDeniedException denied) {
      throw new ApiException(
          ErrorCode.INTERNAL,
          "The server has no permission for a file in %s. Check who may read and write there."
              .formatted(Path.of(denied.getFile()).resolveSibling("").normalize()));
    } catch (IOException | InvalidPathException failed) {
      throw new ApiException(
          ErrorCode.INTERNAL,
          "The workspace could not be read or written (%s: %s)."
              .formatted(failed.getClass().getSimpleName(), failed.getMessage()));
    }
  }

  Path at(Path folder, String relative) {
    Path path = folder.resolve(relative).normalize();
    if (!path.startsWith(folder)) {
      throw new ApiException(ErrorCode.FORBIDDEN, "\"" + relative + "\" leads out of its folder.");
    }
    for (Path step = path; step != null && !step.equals(root); step = step.getParent()) {
      if (Files.isSymbolicLink(step)) {
        throw new ApiException(
            ErrorCode.FORBIDDEN,
            root.relativize(step)
                + " is a symbolic link, which the IDE does not follow. Replace it with a copy.");
      }
    }
    return path;
  }

  /** The server's own folder, for what belongs to no connector. */
  Path own(String relative) throws IOException {
    return at(privateFolder(at(root, WorkspaceFormat.OWN_FOLDER)), relative);
  }

  /**
   * Makes sure of a folder that git ignores and that only its owner can open, with no link in it.
   */
  Path privateFolder(Path folder) throws IOException {
    at(folder, ".gitignore");
    return PrivateFolders.ensure(folder);
  }

  static List<Path> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  static boolean isFile(Path path) {
    return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
  }

  static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }
}
