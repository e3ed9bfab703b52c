package dev.headwater.configfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.value.Json;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** A connector's config on disk, which may hold the only token that still works. */
final class ConfigFile {
  private final @Nullable Path file;
  // Found once, since a name such as /dev/stdin stops leading to a file that has been replaced.
  private @Nullable Path target;

  /** The file is null if the user gave none. One that is only written need not exist yet. */
  ConfigFile(@Nullable Path file) {
    this.file = file;
  }

  @Nullable Path file() {
    return file;
  }

  Node.Mapping read(Consumer<Failure> warnings) {
    if (file == null) {
      return new Node.Mapping(Map.of(), Location.of("--config (not given)"));
    }
    return Documents.read(file, "config", warnings)
        .requireMapping("a config must be an object such as {\"api_key\": \"...\"}");
  }

  /**
   * Refuses to spend a token whose successor could not be saved. It replaces the file with a copy,
   * since permissions say nothing of a mount, a quota or a full disk.
   */
  void requireWritable() {
    String obstacle =
        attempt(
            path -> {
              if (Files.exists(path)) {
                AtomicFiles.writePrivate(path, Files.readAllBytes(path));
              } else {
                Files.delete(Files.createTempFile(path.resolveSibling("."), ".", ".tmp"));
              }
            });
    if (obstacle != null) {
      throw Failure.config(
          location(),
          "this connector's refresh token works only once, and the next one could not be saved (%s), so it was not spent; keep the config in a file of a folder that can be written"
              .formatted(obstacle));
    }
  }

  /** Replaces the file in one step, durably, as JSON that only its owner can read. */
  void write(Map<String, @Nullable Object> config) {
    String obstacle =
        attempt(
            path -> AtomicFiles.writePrivate(path, (Json.print(config) + "\n").getBytes(UTF_8)));
    if (obstacle != null) {
      throw Failure.system(
          location(),
          "the connector changed its config, which cannot be saved (%s); keep the config in a file of a folder that can be written"
              .formatted(obstacle));
    }
  }

  /**
   * Swaps one token in the file as it is now, and returns whether that was done. Nobody asked for
   * the file to change, so it keeps its other text and its mode, and a read-only one is left alone.
   */
  boolean replaceToken(String spent, String successor) {
    return attempt(path -> replaceToken(path, spent, successor)) == null;
  }

  private static void replaceToken(Path path, String spent, String successor) throws IOException {
    if (isReadOnly(path)) {
      throw new AccessDeniedException(path.toString());
    }
    String text = TextFiles.read(path, "config");
    Map<String, @Nullable Object> config = valuesIn(text, path);
    List<List<String>> places = NestedValues.pathsOf(config, spent);
    if (places.isEmpty()) {
      throw new IOException("it holds another token by now");
    }
    places.forEach(place -> NestedValues.put(config, place, successor));
    String edited = text.replace(spent, successor);
    // The edit goes wrong if a token needs escapes, or is part of another value.
    String saved = valuesIn(edited, path).equals(config) ? edited : Json.print(config) + "\n";
    AtomicFiles.write(path, saved.getBytes(UTF_8));
  }

  /** The mode counts too, since root may write any file. */
  private static boolean isReadOnly(Path path) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    return !Files.isWritable(path)
        || (view != null
            && !view.readAttributes().permissions().contains(PosixFilePermission.OWNER_WRITE));
  }

  private static Map<String, @Nullable Object> valuesIn(String text, Path path) {
    try {
      return Values.objectOrEmpty(Documents.parse(text, path.toString()).value());
    } catch (Failure malformed) {
      return Map.of();
    }
  }

  /** Returns what stood in the way, or null if it was done. */
  private @Nullable String attempt(IOConsumer<Path> action) {
    if (file == null) {
      return "no config file was given";
    }
    try {
      target = target == null ? resolve(file) : target;
      action.accept(target);
      return null;
    } catch (AccessDeniedException denied) {
      return "this user may not replace it";
    } catch (NoSuchFileException gone) {
      return "it lies in no folder that exists";
    } catch (IOException failed) {
      return String.valueOf(
          failed instanceof FileSystemException refusal && refusal.getReason() != null
              ? refusal.getReason()
              : failed.getMessage());
    }
  }

  private @Nullable Location location() {
    return file == null ? null : Location.of(file.toString());
  }

  private static Path resolve(Path file) throws IOException {
    Path real = AtomicFiles.target(file);
    for (Path folder = real.getParent(); folder != null; folder = folder.getParent()) {
      Path current = folder.resolveSibling("..data");
      if (Files.isSymbolicLink(current) && Files.isSameFile(current, folder)) {
        throw new IOException("Kubernetes puts back what a mounted secret held");
      }
    }
    return real;
  }
}
