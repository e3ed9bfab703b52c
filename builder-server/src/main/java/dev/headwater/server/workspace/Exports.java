package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.server.api.ApiException;
import dev.headwater.tools.publish.TestSecrets;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Packs a connector for others, unless one of its stored secrets is written in a shared file. */
@Singleton
record Exports(Disk disk, Workspace workspace, ManifestStore manifests) {
  byte[] archiveOf(String connector) {
    return disk.locked(
        () -> {
          Map<String, byte[]> files = workspace.filesOf(connector, Archives::isShared);
          refuseSecrets(files, secretsOf(connector, manifests.read(connector).text()));
          return Archives.pack(workspace.nameOf(connector), files);
        });
  }

  /** Refuses a text as an export would, though it need not be saved. */
  void check(String connector, String text) {
    disk.locked(
        () -> {
          refuseSecrets(
              Map.of(Workspace.MANIFEST, text.getBytes(UTF_8)), secretsOf(connector, text));
          return text;
        });
  }

  private static void refuseSecrets(Map<String, byte[]> files, TestSecrets secrets)
      throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      TestSecrets.Leak leak = secrets.findIn(file.getKey(), file.getValue());
      if (leak != null) {
        throw ApiException.invalid(
            "Nothing was exported, because %s holds a secret: %s. Remove it from there, or take it from an input."
                .formatted(describe(leak.place()), leak.origin()));
      }
    }
  }

  private TestSecrets secretsOf(String connector, String manifest) throws IOException {
    Path folder = workspace.folder(connector);
    InputSpec spec = InputSpec.of(workspace.file(connector), manifest);
    try {
      // The IDE stores nothing in a linked folder, though its secrets must stay out all the same.
      Set<List<String>> onceSecret =
          Files.isSymbolicLink(folder.resolve(Workspace.SECRETS))
              ? Set.of()
              : new SecretFiles(disk, folder).addSecretPaths(Set.of());
      return TestSecrets.beside(folder, config -> secretsIn(config, spec, onceSecret));
    } catch (Failure unreadable) {
      throw ApiException.invalid(workspace.file(connector).messageOf(unreadable) + ".");
    }
  }

  /** The values that the spec marks as secret, and those that once were. */
  private static List<Object> secretsIn(
      @Nullable Object config, InputSpec spec, Set<List<String>> onceSecret) {
    List<Object> found = new ArrayList<>(spec.secretsIn(config));
    NestedValues.flatten(Values.objectOrEmpty(config))
        .forEach(
            (path, value) -> {
              if (value != null && onceSecret.contains(path) && !spec.isSecret(path, value)) {
                found.add(value);
              }
            });
    return found;
  }

  private static String describe(Location place) {
    return place.line() == 0 ? place.file() : "line " + place.line() + " of " + place.file();
  }
}
