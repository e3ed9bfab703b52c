package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * The versions of each connector's Python that the user allows to run. Connectors go by their ids,
 * which outlast a rename and the trash. Callers hold the disk's lock.
 */
@Singleton
record PythonTrust(Workspace workspace) {
  /** The version of a components.py that does not exist. */
  static final String NO_FILE = "none";

  private static final long FORMAT = 1;
  // Another tab, or a run that is just starting, may still hold an edit of an earlier save.
  private static final int SAVES_KEPT = 8;

  static String versionOf(@Nullable String text) {
    return text == null ? NO_FILE : ByteString.encodeUtf8(text).sha256().hex();
  }

  /**
   * Whether the text is the one trusted last, or the user's own edit of a trusted version. An
   * earlier text that comes back from outside may hold just what the user took out.
   */
  boolean covers(String id, @Nullable String text, @Nullable String editOf) {
    List<String> versions = versions(id);
    return versions.indexOf(versionOf(text)) == 0
        || (editOf != null && !editOf.equals(NO_FILE) && versions.contains(editOf));
  }

  /** Trusts this text, and no earlier one any more. */
  void grant(String id, @Nullable String text) {
    write(id, List.of(versionOf(text)));
  }

  /** Trusts the user's own edit as well. */
  void extend(String id, @Nullable String text) {
    write(
        id,
        Stream.concat(Stream.of(versionOf(text)), versions(id).stream())
            .distinct()
            .limit(SAVES_KEPT)
            .toList());
  }

  private List<String> versions(String id) {
    try {
      Map<String, @Nullable Object> stored =
          Values.objectOrEmpty(Json.parse(Files.readString(file(id))));
      return Objects.equals(stored.get("version"), FORMAT)
          ? Values.listOrEmpty(stored.get("sha256")).stream().map(String::valueOf).toList()
          : List.of();
    } catch (IOException missingOrDamaged) {
      return List.of();
    }
  }

  private void write(String id, List<String> versions) {
    Map<String, @Nullable Object> stored = Values.objectOf("version", FORMAT);
    stored.put("workspace", workspace.root().toString());
    stored.put("connector", id);
    stored.put("sha256", versions);
    try {
      Files.createDirectories(folder());
      AtomicFiles.writePrivate(file(id), (Json.print(stored) + "\n").getBytes(UTF_8));
    } catch (IOException refused) {
      throw new ApiException(
          ErrorCode.INTERNAL,
          "The server cannot note your trust in %s. Start it with XDG_STATE_HOME set to a folder of yours."
              .formatted(folder()));
    }
  }

  /** An id is a file in the workspace, so a copy of the workspace has the same ids. */
  private Path file(String id) {
    return folder().resolve(versionOf(workspace.root() + "\n" + id) + ".json");
  }

  private Path folder() {
    return workspace.settings().python().trustFolder();
  }
}
