package dev.headwater.server.workspace;

import static java.util.Objects.requireNonNull;

import dev.headwater.document.AtomicFiles;
import dev.headwater.engine.PythonCode;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.guard.ServerSettings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The connectors: one folder each, with a manifest in it. One is given by its name or its id. */
@Singleton
public record Workspace(Disk disk, Identities identities, ServerSettings settings) {
  public static final String MANIFEST = "manifest.yaml";
  static final String SECRETS = "secrets";

  public Path root() {
    return disk.root();
  }

  List<ConnectorSummary> connectors() {
    return disk.locked(
        () -> {
          List<ConnectorSummary> connectors = new ArrayList<>();
          for (Path folder : Disk.list(root())) {
            if (Disk.isName(Disk.nameOf(folder))
                && !Files.isSymbolicLink(folder)
                && Disk.isFile(folder.resolve(MANIFEST))) {
              connectors.add(summary(folder));
            }
          }
          return connectors;
        });
  }

  /** What stands for this connector under any later name, and never for another. */
  public String idOf(String connector) {
    return disk.locked(() -> identities.of(folder(connector)).id());
  }

  public String nameOf(String connector) {
    return Disk.nameOf(folder(connector));
  }

  /** A valid name like the given one that no connector has. */
  public String freeName(String wanted) {
    String plain =
        wanted.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
    String stem = plain.isEmpty() ? "connector" : plain.substring(0, Math.min(plain.length(), 48));
    String name = stem;
    for (int number = 2; namesake(name, "") != null; number++) {
      name = stem + "-" + number;
    }
    return name;
  }

  public ManifestFile file(String name) {
    return new ManifestFile(disk.at(folder(name), MANIFEST), settings.plugins());
  }

  /** The place of a manifest that belongs to no connector. It can name no file from there. */
  public ManifestFile nowhere() {
    return new ManifestFile(
        root().resolve(WorkspaceFormat.OWN_FOLDER + "/nowhere/request"), settings.plugins());
  }

  ConnectorSummary duplicate(String name, String copy) {
    Predicate<String> copied = path -> Archives.isShared(path) || path.matches(SECRETS + "(/.*)?");
    return disk.locked(() -> create(copy, filesOf(name, copied)));
  }

  /** A name that is refused, or is the connector's own, disturbs no sync. */
  ConnectorSummary rename(String connector, String name, OpenDatabases databases) {
    String id = idOf(connector);
    String old = nameOf(id);
    if (old.equals(name)) {
      return disk.locked(() -> summary(folder(id)));
    }
    ConnectionFiles.requireUnused(this, old);
    vacant(name, old);
    requireFreeFor(folder(id), name);
    return databases.whileClosed(
        id, () -> disk.locked(() -> summary(identities.move(folder(id), vacant(name, old)))));
  }

  Path folder(String connector) {
    Path folder = folderEvenInTrash(connector);
    if (!root().equals(folder.getParent())) {
      throw ApiException.notFound("This connector is in the trash.");
    }
    return folder;
  }

  Path folderEvenInTrash(String connector) {
    if (Identity.isId(connector)) {
      return disk.locked(() -> find(connector));
    }
    Path folder = disk.at(root(), Disk.requireName(connector));
    if (!Disk.isFile(disk.at(folder, MANIFEST))) {
      throw ApiException.notFound("There is no connector \"" + connector + "\".");
    }
    return folder;
  }

  private Path find(String id) {
    if (identities.find(id) == null) {
      // Listing them finds the folders that were moved outside the IDE.
      connectors();
    }
    Path folder = identities.find(id);
    if (folder == null || !Disk.isFile(disk.at(folder, MANIFEST))) {
      throw ApiException.notFound("This connector is no longer in the workspace.");
    }
    return folder;
  }

  /** Builds the folder out of sight, so that it appears whole or not at all. */
  public ConnectorSummary create(String name, Map<String, byte[]> files) {
    return disk.locked(
        () -> {
          Path target = vacant(name);
          Path draft = Files.createDirectory(disk.own("new-" + UUID.randomUUID()));
          try {
            disk.privateFolder(draft.resolve(SECRETS));
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
              Path path = disk.at(draft, file.getKey());
              Files.createDirectories(requireNonNull(path.getParent()));
              if (path.startsWith(draft.resolve(SECRETS))) {
                AtomicFiles.writePrivate(path, file.getValue());
              } else {
                AtomicFiles.write(path, file.getValue());
              }
            }
            requireFreeFor(draft, name);
            return summary(Files.move(draft, target));
          } finally {
            PathUtils.delete(draft);
          }
        });
  }

  Map<String, byte[]> filesOf(String name, Predicate<String> wanted) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    Deque<String> folders = new ArrayDeque<>(List.of(""));
    long total = 0;
    while (!folders.isEmpty()) {
      String prefix = folders.pop();
      for (Path entry : Disk.list(folder(name).resolve(prefix))) {
        String path = prefix + Disk.nameOf(entry);
        if (wanted.test(path) && Disk.isFile(entry)) {
          total += Files.size(entry);
          Archives.requireSmall(total, files.size());
          files.put(path, Files.readAllBytes(entry));
        } else if (wanted.test(path) && !Files.isSymbolicLink(entry)) {
          folders.push(path + "/");
        }
      }
    }
    return files;
  }

  /** Refuses a name under which a connection would run this folder's Python. */
  void requireFreeFor(Path folder, String name) {
    if (Files.exists(folder.resolve(PythonCode.FILE))) {
      ConnectionFiles.requireFreeForPython(this, name);
    }
  }

  Path vacant(String name) {
    return vacant(name, "");
  }

  private Path vacant(String name, String ownName) {
    String taken = namesake(Disk.requireName(name), ownName);
    if (taken != null) {
      throw new ApiException(
          ErrorCode.NAME_TAKEN,
          "The workspace already has a \"" + taken + "\". Choose another name.");
    }
    ConnectionFiles.requireUnused(this, name);
    return root().resolve(name);
  }

  /** Names that differ only by case would be one folder in a checkout on macOS or Windows. */
  private @Nullable String namesake(String name, String ownName) {
    return disk.locked(() -> Disk.list(root())).stream()
        .map(Disk::nameOf)
        .filter(other -> other.equalsIgnoreCase(name) && !other.equals(ownName))
        .findFirst()
        .orElse(null);
  }

  ConnectorSummary summary(Path folder) throws IOException {
    return new ConnectorSummary(
        identities.of(folder).id(),
        Disk.nameOf(folder),
        Files.getLastModifiedTime(folder.resolve(MANIFEST))
            .toInstant()
            .truncatedTo(ChronoUnit.MILLIS)
            .toString());
  }
}
