package dev.headwater.server.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.DeletedConnector;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The deleted connectors, which can be restored. */
@Singleton
record Trash(Disk disk, Workspace workspace, Identities identities) {
  private static final String FOLDER = WorkspaceFormat.OWN_FOLDER + "/trash";
  private static final Pattern ID = Pattern.compile("([0-9]{1,15})-(.+)");

  DeletedConnector delete(String connector) {
    return disk.locked(
        () -> {
          Path folder = workspace.folder(connector);
          ConnectionFiles.requireUnused(workspace, Disk.nameOf(folder));
          String id = System.currentTimeMillis() + "-" + Disk.nameOf(folder);
          identities.move(folder, Files.createDirectories(disk.own("trash")).resolve(id));
          return requireNonNull(deleted(id));
        });
  }

  List<DeletedConnector> list() {
    return disk.locked(
        () ->
            Disk.list(disk.at(workspace.root(), FOLDER)).stream()
                .sorted(Comparator.reverseOrder())
                .map(folder -> deleted(Disk.nameOf(folder)))
                .filter(Objects::nonNull)
                .toList());
  }

  ConnectorSummary restore(String id, @Nullable String name) {
    return disk.locked(
        () -> {
          DeletedConnector found =
              list().stream()
                  .filter(deleted -> deleted.id().equals(id))
                  .findFirst()
                  .orElseThrow(() -> ApiException.notFound("The trash holds no \"" + id + "\"."));
          Path folder = disk.at(workspace.root(), FOLDER + "/" + id);
          Path target = workspace.vacant(requireNonNullElse(name, found.name()));
          if (name != null && !name.equals(found.name())) {
            workspace.requireFreeFor(folder, name);
          }
          return workspace.summary(identities.move(folder, target));
        });
  }

  private @Nullable DeletedConnector deleted(String id) {
    Matcher parts = ID.matcher(id);
    if (!parts.matches()) {
      return null;
    }
    Identity identity = identities.read(workspace.root().resolve(FOLDER).resolve(id));
    return new DeletedConnector(
        id,
        parts.group(2),
        Instant.ofEpochMilli(Long.parseLong(parts.group(1))).toString(),
        identity == null ? null : identity.id());
  }
}
