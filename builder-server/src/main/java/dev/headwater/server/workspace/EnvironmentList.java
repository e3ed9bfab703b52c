package dev.headwater.server.workspace;

import static dev.headwater.server.workspace.Environments.DEFAULT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.WorkspaceApi.EnvironmentNames;
import dev.headwater.server.api.WorkspaceApi.NewEnvironment;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which environments a connector has. Each has an id and a database, which pass to no other. */
@Singleton
record EnvironmentList(Disk disk, Workspace workspace, Identities identities, RunFiles runFiles) {
  private static final String DEFAULT_LABEL = "default";

  EnvironmentNames of(String connector) {
    Map<String, String> ids = disk.locked(() -> idsIn(workspace.folder(connector)));
    return new EnvironmentNames(List.copyOf(ids.keySet()), ids);
  }

  EnvironmentNames create(String connector, NewEnvironment wanted) {
    return disk.locked(
        () -> {
          Path folder = workspace.folder(connector);
          ConnectionFiles.requireUnused(workspace, Disk.nameOf(folder));
          String name = Disk.requireName(wanted.name());
          requireVacant(folder, name);
          SecretFiles files = new SecretFiles(disk, folder);
          String original = wanted.copyOf();
          Map<String, @Nullable Object> values =
              original == null ? Map.of() : files.read(nameIn(folder, original)).value();
          runFiles.setDatabaseAside(folder, name);
          files.write(name, values);
          return of(connector);
        });
  }

  EnvironmentNames delete(String connector, String environment) {
    return disk.locked(
        () -> {
          Path folder = workspace.folder(connector);
          ConnectionFiles.requireUnused(workspace, Disk.nameOf(folder));
          String name = nameIn(folder, environment);
          if (name.equals(DEFAULT)) {
            throw ApiException.invalid(
                "The default environment cannot be deleted. Remove its values instead.");
          }
          new SecretFiles(disk, folder).delete(name);
          runFiles.setDatabaseAside(folder, name);
          return of(connector);
        });
  }

  String idIn(Path folder, @Nullable String environment) throws IOException {
    return requireNonNull(idsIn(folder).get(nameIn(folder, environment)));
  }

  /** The name of the environment with this name or id, which must exist, or of the default one. */
  String nameIn(Path folder, @Nullable String environment) throws IOException {
    String given = requireNonNullElse(environment, DEFAULT);
    for (Map.Entry<String, String> each : idsIn(folder).entrySet()) {
      if (each.getKey().equals(given) || each.getValue().equals(given)) {
        return each.getKey();
      }
    }
    throw ApiException.notFound(
        Identity.isId(given)
            ? "The chosen environment has been deleted. Choose another."
            : "There is no environment \"" + given + "\".");
  }

  /** The ids by name, the default's first, brought up to date with the files that are there. */
  private Map<String, String> idsIn(Path folder) throws IOException {
    Identity identity = identities.of(folder);
    Map<String, String> ids = new LinkedHashMap<>();
    for (String name : new SecretFiles(disk, folder).environments()) {
      ids.put(name, identity.environments().getOrDefault(name, Identity.newId()));
    }
    if (!ids.equals(identity.environments())) {
      for (String name : identity.environments().keySet()) {
        if (!ids.containsKey(name)) {
          runFiles.setDatabaseAside(folder, name);
        }
      }
      identities.write(folder, new Identity(identity.id(), identity.name(), ids));
    }
    return ids;
  }

  /** Names that differ only by case would be one file on macOS and Windows. */
  private void requireVacant(Path folder, String name) throws IOException {
    if (name.equalsIgnoreCase(DEFAULT) || name.equalsIgnoreCase(DEFAULT_LABEL)) {
      throw new ApiException(
          ErrorCode.NAME_TAKEN,
          "\"" + name + "\" stands for the default environment. Choose another name.");
    }
    for (String taken : idsIn(folder).keySet()) {
      if (taken.equalsIgnoreCase(name)) {
        throw new ApiException(
            ErrorCode.NAME_TAKEN,
            "There already is an environment \"" + taken + "\". Choose another name.");
      }
    }
  }
}
