package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.server.api.ApiException;
import dev.headwater.value.Json;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each connector's {@link Identity} inside its folder, so that it goes wherever the folder is
 * moved, and hidden from git, exports and duplicates. Callers hold the disk's lock.
 */
@Singleton
final class Identities {
  private static final String FILE = WorkspaceFormat.OWN_FOLDER + "/identity.json";

  private final Disk disk;
  private final Map<String, Path> lastSeen = new HashMap<>();
  // A connector that may not be written to can still be opened and run.
  private final Map<Path, Identity> unwritten = new HashMap<>();

  Identities(Disk disk) {
    this.disk = disk;
  }

  /** A folder gets a new identity if it has none, or if it is a copy of one that is still there. */
  Identity of(Path folder) {
    Identity stored = read(folder);
    // A folder in the trash keeps the name that it had.
    boolean isListed = disk.root().equals(folder.getParent());
    String name = stored == null || isListed ? Disk.nameOf(folder) : stored.name();
    Identity identity =
        stored == null || isCopy(folder, stored)
            ? new Identity(Identity.newId(), name, Map.of())
            : new Identity(stored.id(), name, stored.environments());
    if (!identity.equals(stored)) {
      write(folder, identity);
    }
    lastSeen.put(identity.id(), folder);
    return identity;
  }

  /** The folder that had this id when it was last seen, if it still has. It may be in the trash. */
  @Nullable Path find(String id) {
    Path folder = lastSeen.get(id);
    return folder != null && holds(folder, id) ? folder : null;
  }

  /** Moves a connector's folder, and remembers where to. */
  Path move(Path folder, Path target) throws IOException {
    Identity identity = of(folder);
    // Only an atomic move changes the case of a name on a file system that ignores case.
    Files.move(folder, target, StandardCopyOption.ATOMIC_MOVE);
    if (unwritten.remove(folder) != null) {
      unwritten.put(target, identity);
    }
    lastSeen.put(identity.id(), target);
    return target;
  }

  @Nullable Identity read(Path folder) {
    if (unwritten.containsKey(folder)) {
      return unwritten.get(folder);
    }
    try {
      return Identity.fromJson(Json.parse(Files.readString(disk.at(folder, FILE))));
    } catch (IOException | ApiException missingOrDamaged) {
      return null;
    }
  }

  void write(Path folder, Identity identity) {
    try {
      disk.privateFolder(disk.at(folder, WorkspaceFormat.OWN_FOLDER));
      AtomicFiles.write(
          disk.at(folder, FILE), (Json.print(identity.toJson()) + "\n").getBytes(UTF_8));
      unwritten.remove(folder);
    } catch (IOException | ApiException refused) {
      if (Files.isDirectory(folder)) {
        unwritten.put(folder, identity);
      }
    }
  }

  private boolean isCopy(Path folder, Identity stored) {
    Path original = lastSeen.getOrDefault(stored.id(), disk.root().resolve(stored.name()));
    return !original.equals(folder) && holds(original, stored.id());
  }

  private boolean holds(Path folder, String id) {
    Identity identity = read(folder);
    return identity != null && identity.id().equals(id);
  }
}
