package dev.headwater.python.environment;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Map;
import java.util.Set;

/** Where environments lie if the user's cache cannot be written. */
final class CacheFolder {
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private CacheFolder() {}

  /** A stand-in among the temporary files. What lies in it is run, so nobody else may write it. */
  static Path temporary(Map<String, String> variables) throws IOException {
    String named = variables.getOrDefault("TMPDIR", "");
    Path parent = Path.of(named.isEmpty() ? System.getProperty("java.io.tmpdir") : named);
    // A container's user may have no name, but a new file always has an owner.
    Path sample = Files.createTempFile(parent, "headwater", "");
    UserPrincipal user = Files.getOwner(sample);
    Files.delete(sample);

    Path folder = parent.resolve("headwater-cache-" + user.getName()).toAbsolutePath();
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(PRIVATE));
    PosixFileAttributes found =
        Files.readAttributes(folder, PosixFileAttributes.class, NOFOLLOW_LINKS);
    if (!found.isDirectory()
        || !found.owner().equals(user)
        || !found.permissions().equals(PRIVATE)) {
      throw new IOException(folder + " is open to other users");
    }
    return folder;
  }
}
