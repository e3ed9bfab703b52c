package dev.headwater.server.workspace;

import dev.headwater.engine.PythonCode;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.WorkspaceApi.ChangeKind;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.DeletedConnector;
import dev.headwater.server.api.WorkspaceApi.WorkspaceChange;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells what changes in the workspace. It polls, which works on every file system. */
@Singleton
record WorkspaceWatcher(Workspace workspace, ManifestStore store, Trash trash) {
  private static final Duration INTERVAL = Duration.ofMillis(250);

  Multi<WorkspaceChange> follow() {
    Watch watch = new Watch();
    return Multi.createFrom()
        .ticks()
        .onExecutor(Infrastructure.getDefaultWorkerPool())
        .every(INTERVAL)
        .onOverflow()
        .drop()
        .onItem()
        .transformToIterable(tick -> watch.look());
  }

  /** Its maps are keyed by the connectors' ids. */
  private record Snapshot(
      List<DeletedConnector> trash,
      Map<String, String> names,
      Map<String, String> manifests,
      Map<String, String> components,
      Map<String, String> secrets) {}

  private final class Watch {
    private @Nullable Snapshot last;

    synchronized List<WorkspaceChange> look() {
      try {
        Snapshot now = snapshot();
        List<WorkspaceChange> changes =
            last == null
                ? List.of(new WorkspaceChange(ChangeKind.READY, null, null, null))
                : between(last, now);
        last = now;
        return changes;
      } catch (IOException | ApiException movedMeanwhile) {
        return List.of();
      }
    }
  }

  private List<WorkspaceChange> between(Snapshot before, Snapshot now) {
    List<WorkspaceChange> changes = new ArrayList<>();
    if (!before.names().equals(now.names()) || !before.trash().equals(now.trash())) {
      changes.add(new WorkspaceChange(ChangeKind.CONNECTORS, null, null, null));
    }
    for (String id : now.manifests().keySet()) {
      String name = now.names().get(id);
      if (!Objects.equals(before.manifests().get(id), now.manifests().get(id))) {
        changes.add(new WorkspaceChange(ChangeKind.MANIFEST, name, id, store.version(id)));
      }
      if (!Objects.equals(before.components().get(id), now.components().get(id))) {
        changes.add(new WorkspaceChange(ChangeKind.COMPONENTS, name, id, null));
      }
      if (!Objects.equals(before.secrets().get(id), now.secrets().get(id))) {
        changes.add(new WorkspaceChange(ChangeKind.ENVIRONMENTS, name, id, null));
      }
    }
    return changes;
  }

  private Snapshot snapshot() throws IOException {
    Map<String, String> manifests = new LinkedHashMap<>();
    Map<String, String> names = new HashMap<>();
    Map<String, String> components = new HashMap<>();
    Map<String, String> secrets = new HashMap<>();
    for (ConnectorSummary connector : workspace.connectors()) {
      String id = connector.id();
      Path folder = workspace.root().resolve(connector.name());
      names.put(id, connector.name());
      manifests.put(id, stamp(folder.resolve(Workspace.MANIFEST)));
      if (Files.exists(folder.resolve(PythonCode.FILE), LinkOption.NOFOLLOW_LINKS)) {
        components.put(id, stamp(folder.resolve(PythonCode.FILE)));
      }
      for (Path file : Disk.list(folder.resolve(Workspace.SECRETS))) {
        if (Disk.isName(Disk.nameOf(file))) {
          secrets.merge(id, stamp(file), String::concat);
        }
      }
    }
    return new Snapshot(trash.list(), names, manifests, components, secrets);
  }

  private static String stamp(Path file) throws IOException {
    BasicFileAttributes attributes =
        Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    return "%s %s %d %s%n"
        .formatted(file, attributes.fileKey(), attributes.size(), attributes.lastModifiedTime());
  }
}
