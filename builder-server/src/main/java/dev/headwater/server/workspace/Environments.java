package dev.headwater.server.workspace;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.WorkspaceApi.EnvironmentNames;
import dev.headwater.server.api.WorkspaceApi.NewEnvironment;
import dev.headwater.server.api.WorkspaceApi.TestValue;
import dev.headwater.server.api.WorkspaceApi.TestValues;
import dev.headwater.server.api.WorkspaceApi.ValueChange;
import dev.headwater.server.api.WorkspaceApi.ValueChanges;
import dev.headwater.value.Json;
import dev.headwater.value.NestedValues;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** A connector's sets of test values. The browser can write a secret, and never read one. */
@Singleton
public record Environments(
    Disk disk, Workspace workspace, ManifestStore manifests, SecretFiles files) {
  public static final String DEFAULT = "config";
  private static final String SUFFIX = ".json";

  EnvironmentNames names(String connector) {
    Set<String> names = new LinkedHashSet<>(List.of(DEFAULT));
    for (Path file : disk.locked(() -> Disk.list(files.folder(connector)))) {
      String name = FilenameUtils.removeExtension(Disk.nameOf(file));
      if (Disk.nameOf(file).endsWith(SUFFIX) && Disk.isName(name) && Disk.isFile(file)) {
        names.add(name);
      }
    }
    return new EnvironmentNames(List.copyOf(names));
  }

  EnvironmentNames create(String connector, NewEnvironment wanted) {
    return disk.locked(
        () -> {
          if (names(connector).names().contains(Disk.requireName(wanted.name()))) {
            throw new ApiException(
                ErrorCode.NAME_TAKEN,
                "There already is an environment \"" + wanted.name() + "\". Choose another name.");
          }
          String original = wanted.copyOf();
          files.write(
              connector,
              wanted.name() + SUFFIX,
              original == null ? Map.of() : read(connector, original).value());
          return names(connector);
        });
  }

  EnvironmentNames delete(String connector, String name) {
    return disk.locked(
        () -> {
          if (name.equals(DEFAULT)) {
            throw ApiException.invalid(
                "The default environment cannot be deleted. Remove its values instead.");
          }
          Files.delete(disk.at(files.folder(connector), require(connector, name) + SUFFIX));
          return names(connector);
        });
  }

  /**
   * The values with their secrets, for runs only. Throws a {@link Failure} if the file is broken.
   */
  public Node.Mapping read(String connector, String name) {
    return files.read(connector, require(connector, name) + SUFFIX);
  }

  TestValues change(String connector, String name, ValueChanges request) {
    List<InputSpec> specs = specs(connector, request.text());
    return disk.locked(
        () -> {
          Map<String, @Nullable Object> config = read(connector, name).value();
          Set<List<String>> secret = rememberSecrets(connector, specs);
          if (!request.changes().isEmpty()) {
            request.changes().forEach(change -> apply(change, config));
            files.write(connector, name + SUFFIX, config);
            secret = rememberSecrets(connector, specs);
          }
          return view(config, specs.get(0), secret);
        });
  }

  /** Stores values that the server obtained, and keeps the named ones from ever being shown. */
  public void store(
      String connector,
      String name,
      Map<List<String>, @Nullable Object> values,
      Set<List<String>> secret) {
    disk.locked(
        () -> {
          Map<String, @Nullable Object> config = read(connector, name).value();
          values.forEach((path, value) -> NestedValues.put(config, path, value));
          files.addSecretPaths(connector, secret);
          files.write(connector, name + SUFFIX, config);
          return config;
        });
  }

  /** What a run must mask: values that ever were secret, and undeclared ones that may be. */
  public List<@Nullable Object> hiddenValues(
      String connector, Map<String, @Nullable Object> config, String text) {
    List<InputSpec> specs = specs(connector, text);
    Set<List<String>> secret = disk.locked(() -> rememberSecrets(connector, specs));
    List<@Nullable Object> hidden = new ArrayList<>();
    NestedValues.flatten(config)
        .forEach(
            (path, value) -> {
              // The spec's own secrets are the engine's to find, which it does inside lists too.
              if (secret.contains(path)
                  ? !specs.get(0).isSecret(path, value)
                  : isSuspect(value) && !specs.get(0).declares(path, value)) {
                hidden.add(value);
              }
            });
    return hidden;
  }

  /** Notes what a manifest calls secret, before an edit can take that back. */
  void rememberSecrets(String connector, String text) {
    if (text.contains("airbyte_secret") && !leavesOfAll(connector).isEmpty()) {
      disk.locked(
          () -> rememberSecrets(connector, List.of(InputSpec.of(workspace.file(connector), text))));
    }
  }

  private Set<List<String>> rememberSecrets(String connector, List<InputSpec> specs)
      throws IOException {
    List<List<String>> paths = new ArrayList<>();
    for (Map.Entry<List<String>, @Nullable Object> leaf : leavesOfAll(connector)) {
      if (specs.stream().anyMatch(spec -> spec.isSecret(leaf.getKey(), leaf.getValue()))) {
        paths.add(leaf.getKey());
      }
    }
    return files.addSecretPaths(connector, paths);
  }

  private List<Map.Entry<List<String>, @Nullable Object>> leavesOfAll(String connector) {
    List<Map.Entry<List<String>, @Nullable Object>> leaves = new ArrayList<>();
    for (String name : names(connector).names()) {
      leaves.addAll(NestedValues.flatten(readOrEmpty(connector, name)).entrySet());
    }
    return leaves;
  }

  /** A broken file is reported when it is used, and does not keep the others from working. */
  Map<String, @Nullable Object> readOrEmpty(String connector, String name) {
    try {
      return read(connector, name).value();
    } catch (Failure | ApiException broken) {
      return Map.of();
    }
  }

  /** The spec in the editor, then the one on disk if that differs. */
  private List<InputSpec> specs(String connector, String text) {
    ManifestFile file = workspace.file(connector);
    String saved = manifests.read(connector).text();
    return saved.equals(text)
        ? List.of(InputSpec.of(file, text))
        : List.of(InputSpec.of(file, text), InputSpec.of(file, saved));
  }

  private static TestValues view(
      Map<String, @Nullable Object> config, InputSpec spec, Set<List<String>> secretPaths) {
    Map<List<String>, @Nullable Object> leaves = NestedValues.flatten(config);
    Secrets secrets = new Secrets();
    secretPaths.stream().map(leaves::get).filter(Environments::isSuspect).forEach(secrets::add);
    List<TestValue> values = new ArrayList<>();
    leaves.forEach(
        (path, value) -> {
          String json = Json.print(value);
          boolean secret = secretPaths.contains(path) || secrets.occurIn(json);
          boolean declared = spec.declares(path, value);
          values.add(new TestValue(path, declared && !secret ? json : null, secret, declared));
        });
    return new TestValues(values);
  }

  /** A shorter text is more likely a page size or a flag, and masking it would garble logs. */
  private static boolean isSuspect(@Nullable Object value) {
    return value instanceof String text && text.length() >= Secrets.DISTINCTIVE_LENGTH;
  }

  private static void apply(ValueChange change, Map<String, @Nullable Object> config) {
    String json = change.json();
    if (change.path().isEmpty() || change.path().size() > 20) {
      throw ApiException.invalid("A value's path needs from 1 to 20 keys.");
    } else if (json == null) {
      NestedValues.remove(config, change.path());
      return;
    }
    try {
      NestedValues.put(config, change.path(), Json.parse(json));
    } catch (JsonProcessingException malformed) {
      throw ApiException.invalid(
          "The value of "
              + String.join(".", change.path())
              + " is not JSON. Text needs double quotes.");
    }
  }

  /** The environment of that name, which must exist, or the default one. */
  public String require(String connector, @Nullable String given) {
    String name = requireNonNullElse(given, DEFAULT);
    if (!names(connector).names().contains(name)) {
      throw ApiException.notFound("There is no environment \"" + name + "\".");
    }
    return name;
  }
}
