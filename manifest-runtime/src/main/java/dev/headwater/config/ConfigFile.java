package dev.headwater.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connector's config on disk, which may hold the only token that still works. */
public final class ConfigFile {
  private final @Nullable Path file;
  // Found once, since a name such as /dev/stdin stops leading to a file that has been replaced.
  private @Nullable Path target;

  /** The file is null if the user gave none. One that is only written need not exist yet. */
  public ConfigFile(@Nullable Path file) {
    this.file = file;
  }

  public @Nullable Path file() {
    return file;
  }

  public Node.Mapping read(Consumer<Failure> warnings) {
    if (file == null) {
      return new Node.Mapping(Map.of(), Location.of("--config (not given)"));
    }
    Node document = Documents.read(file, "config", warnings);
    if (document instanceof Node.Mapping mapping) {
      return mapping;
    }
    String found = document.value() == null ? "is empty" : "is " + document.kind();
    throw Failure.config(
        document.location(),
        "a config must be an object such as {\"api_key\": \"...\"}, but this " + found);
  }

  /**
   * Refuses to spend a token whose successor could not be saved. It replaces the file with a copy,
   * since permissions say nothing of a mount, a quota or a full disk.
   */
  public synchronized void requireWritable() {
    String obstacle =
        attempt(
            path -> {
              if (Files.exists(path)) {
                replace(path, Files.readAllBytes(path));
              } else {
                Files.delete(draftBeside(path));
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
  public synchronized void write(Map<String, @Nullable Object> config) {
    String obstacle = attempt(path -> replace(path, (Json.print(config) + "\n").getBytes(UTF_8)));
    if (obstacle != null) {
      throw Failure.system(
          location(),
          "the connector changed its config, which cannot be saved (%s); keep the config in a file of a folder that can be written"
              .formatted(obstacle));
    }
  }

  private interface Change {
    void make(Path target) throws IOException;
  }

  /** Returns what stood in the way, or null if the change was made. */
  private @Nullable String attempt(Change change) {
    if (file == null) {
      return "no config file was given";
    }
    // An interrupt would close the file half written.
    boolean interrupted = Thread.interrupted();
    try {
      target = target == null ? resolve(file) : target;
      change.make(target);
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
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private @Nullable Location location() {
    return file == null ? null : Location.of(file.toString());
  }

  private static Path resolve(Path file) throws IOException {
    if (!Files.exists(file)) {
      return file.toAbsolutePath();
    } else if (!Files.isRegularFile(file)) {
      throw new IOException("it is not a regular file");
    }
    Path real = file.toRealPath();
    for (Path folder = real.getParent(); folder != null; folder = folder.getParent()) {
      Path current = folder.resolveSibling("..data");
      if (Files.isSymbolicLink(current) && Files.isSameFile(current, folder)) {
        throw new IOException("Kubernetes puts back what a mounted secret held");
      }
    }
    return real;
  }

  private static void replace(Path target, byte[] content) throws IOException {
    Path draft = draftBeside(target);
    try {
      Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      keepOwner(target, draft);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    try (FileChannel entries = FileChannel.open(target.resolveSibling("."))) {
      entries.force(true);
    } catch (IOException notOnThisSystem) {
      // The file is in place, and the system writes its folder in its own time.
    }
  }

  /** After one run by root, the user whose config it is must still be able to read it. */
  private static void keepOwner(Path target, Path draft) {
    try {
      Files.setAttribute(draft, "owner:owner", Files.getOwner(target), LinkOption.NOFOLLOW_LINKS);
    } catch (IOException newOrNotAllowed) {
      // The file is then this user's.
    }
  }

  /** A temp file is made with mode 0600. */
  private static Path draftBeside(Path target) throws IOException {
    return Files.createTempFile(target.resolveSibling("."), ".config", ".tmp");
  }
}
