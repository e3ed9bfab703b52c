package dev.headwater.server.workspace;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.WorkspaceApi.TestValue;
import dev.headwater.server.api.WorkspaceApi.TestValues;
import dev.headwater.server.api.WorkspaceApi.ValueChange;
import dev.headwater.server.api.WorkspaceApi.ValueChanges;
import dev.headwater.server.api.WorkspaceApi.ValueMove;
import dev.headwater.value.Json;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A connector's sets of test values. The browser can write a secret, and never read one. A
 * connector or an environment is given by its name or by its id.
 */
@Singleton
public record Environments(
    Disk disk,
    Workspace workspace,
    ManifestStore manifests,
    EnvironmentList list,
    TestFolders tests) {
  public static final String DEFAULT = "config";

  /** The name of that environment, which must exist, or of the default one. */
  public String require(String connector, @Nullable String environment) {
    return disk.locked(() -> list.nameIn(workspace.folder(connector), environment));
  }

  /** The id of that environment, which no other in the workspace has or will have. */
  public String idOf(String connector, @Nullable String environment) {
    return disk.locked(() -> list.idIn(workspace.folder(connector), environment));
  }

  /**
   * The values with their secrets, for runs only. Throws a {@link Failure} if the file is broken.
   */
  public Node.Mapping read(String connector, String environment) {
    return disk.locked(() -> filesOf(connector).read(require(connector, environment)));
  }

  /**
   * Refuses a run of an edited text with values that a shared server's connection uses, since the
   * text decides which of them a "token" replaces.
   */
  public void requireRunnable(String connector, String text) {
    if (workspace.settings().token() != null && !manifests.read(connector).text().equals(text)) {
      ConnectionFiles.requireUnused(workspace, workspace.nameOf(connector));
    }
  }

  TestValues change(String connector, String environment, ValueChanges request) {
    List<InputSpec> specs = specs(connector, request.text());
    return disk.locked(
        () -> {
          Map<String, @Nullable Object> config = read(connector, environment).value();
          Set<List<String>> secret = rememberSecrets(connector, specs);
          if (!request.changes().isEmpty()) {
            ConnectionFiles.requireUnused(workspace, workspace.nameOf(connector));
            Map<String, @Nullable Object> before = Values.copyObject(config);
            request.changes().forEach(change -> apply(change, config));
            StaleAccessTokens.expire(workspace.file(connector), request.text(), before, config);
            filesOf(connector).write(require(connector, environment), config);
            secret = rememberSecrets(connector, specs);
          }
          return view(config, specs.get(0), secret);
        });
  }

  /** Gives an input's values another path in every environment. A secret stays one. */
  void move(String connector, ValueMove request) {
    ConnectionFiles.requireUnused(workspace, workspace.nameOf(connector));
    MovedValues move = new MovedValues(requirePath(request.from()), requirePath(request.to()));
    List<InputSpec> specs = specs(connector, manifests.read(connector).text());
    disk.locked(
        () -> {
          SecretFiles files = filesOf(connector);
          // All are read first, so that a broken file stops the move before any has changed.
          Map<String, Map<String, @Nullable Object>> moved = new LinkedHashMap<>();
          Set<List<String>> secret = rememberSecrets(connector, specs);
          Set<List<String>> nowSecret = new LinkedHashSet<>();
          for (String name : files.environments()) {
            Map<String, @Nullable Object> config = files.read(name).value();
            if (move.appliesTo(config)) {
              moved.put(name, move.applyTo(config));
              NestedValues.flatten(config).keySet().stream()
                  .filter(secret::contains)
                  .forEach(path -> nowSecret.add(move.destinationOf(path)));
            }
          }
          files.addSecretPaths(nowSecret);
          for (Map.Entry<String, Map<String, @Nullable Object>> config : moved.entrySet()) {
            files.write(config.getKey(), config.getValue());
          }
          tests.moveValues(connector, move);
          return moved;
        });
  }

  /**
   * Stores values that the server obtained, and keeps the named ones from ever being shown. Given
   * ids, it reaches a connector in the trash too, whose old token is spent all the same.
   */
  public void store(
      String connector,
      String environment,
      Map<List<String>, @Nullable Object> values,
      Set<List<String>> secret) {
    storeIf(stored -> true, connector, environment, values, secret);
  }

  /** The same, if the values that are stored at that moment pass a test. */
  public void storeIf(
      Predicate<Map<String, @Nullable Object>> test,
      String connector,
      String environment,
      Map<List<String>, @Nullable Object> values,
      Set<List<String>> secret) {
    disk.locked(
        () -> {
          Path folder = workspace.folderEvenInTrash(connector);
          SecretFiles files = new SecretFiles(disk, folder);
          String name = list.nameIn(folder, environment);
          Map<String, @Nullable Object> config = files.read(name).value();
          if (test.test(config)) {
            values.forEach((path, value) -> NestedValues.put(config, path, value));
            files.addSecretPaths(secret);
            files.write(name, config);
          }
          return config;
        });
  }

  /**
   * Puts a token wherever the spent one is stored now, and returns whether it is anywhere. A value
   * that was moved meanwhile is followed, and one that was entered anew is left alone.
   */
  public boolean replaceToken(
      String connector, String environment, String spent, String successor) {
    return disk.locked(
        () -> {
          Path folder = workspace.folderEvenInTrash(connector);
          Node.Mapping stored =
              new SecretFiles(disk, folder).read(list.nameIn(folder, environment));
          Map<List<String>, @Nullable Object> tokens = new LinkedHashMap<>();
          NestedValues.pathsOf(stored.value(), spent).forEach(path -> tokens.put(path, successor));
          if (!tokens.isEmpty()) {
            store(connector, environment, tokens, tokens.keySet());
          }
          return !tokens.isEmpty();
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
    return filesOf(connector).addSecretPaths(paths);
  }

  private List<Map.Entry<List<String>, @Nullable Object>> leavesOfAll(String connector) {
    List<Map.Entry<List<String>, @Nullable Object>> leaves = new ArrayList<>();
    for (String name : list.of(connector).names()) {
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
    leaves.entrySet().removeIf(leaf -> spec.isBlank(leaf.getKey(), leaf.getValue()));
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
    requirePath(change.path());
    if (json == null) {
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

  private static List<String> requirePath(List<String> path) {
    if (path.isEmpty() || path.size() > 20) {
      throw ApiException.invalid("A value's path needs from 1 to 20 keys.");
    }
    return path;
  }

  private SecretFiles filesOf(String connector) {
    return new SecretFiles(disk, workspace.folder(connector));
  }
}
