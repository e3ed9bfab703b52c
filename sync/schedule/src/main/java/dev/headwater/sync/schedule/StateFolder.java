package dev.headwater.sync.schedule;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.headwater.document.AtomicFiles;
import dev.headwater.document.PrivateFolders;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler's own files, which several servers on one folder share. Their locks are bytes of
 * one file, so the system frees them however a server ends. Reading creates nothing.
 */
final class StateFolder implements AutoCloseable {
  private static final long SCHEDULES_LOCK = 0;
  private static final long WRITE_LOCK = 1;
  private static final long FIRST_RUN_LOCK = 2;

  private record Cached(FileStamp stamp, Saved saved) {}

  private final Path workspace;
  private final Path folder;
  private final Consumer<String> console;
  private final Map<String, Cached> cache = new HashMap<>();
  private @Nullable FileChannel locks;

  StateFolder(Path workspace, Consumer<String> console) {
    this.workspace = workspace;
    this.folder = workspace.resolve(".headwater/schedule");
    this.console = console;
  }

  /** A cloned folder may bring links, through which a write would land elsewhere. */
  Path file(String name) throws IOException {
    Path file = folder.resolve(name);
    if (Files.isSymbolicLink(folder) || Files.isSymbolicLink(file)) {
      throw new IOException("it is or holds a symbolic link");
    }
    return file;
  }

  synchronized <T> T read(String connection, Function<Saved, T> view) {
    try {
      return view.apply(load(connection));
    } catch (IOException refused) {
      throw unavailable(refused);
    }
  }

  /** The change answers whether it changed anything. */
  synchronized void update(String connection, Predicate<Saved> change) {
    try {
      FileLock lock = awaitWriteLock();
      try (lock) {
        Saved saved = load(connection);
        Cached before = cache.remove(connection);
        if (change.test(saved)) {
          AtomicFiles.writePrivate(stateOf(connection), StoredJson.MAPPER.writeValueAsBytes(saved));
        } else if (before != null) {
          cache.put(connection, before);
        }
      }
    } catch (IOException refused) {
      throw unavailable(refused);
    }
  }

  /** Null if another server runs this folder's schedules. */
  @Nullable FileLock lockSchedules() {
    return tryLock(SCHEDULES_LOCK);
  }

  /** Null if another server runs this connection now. */
  @Nullable FileLock lockRun(String connection) {
    long hash = connection.chars().asLongStream().reduce(0, (sum, next) -> sum * 1_000_003 + next);
    return tryLock(FIRST_RUN_LOCK + (hash & (Long.MAX_VALUE >> 1)));
  }

  void release(FileLock lock) {
    try {
      lock.release();
    } catch (IOException closed) {
      // It went with its file.
    }
  }

  Failure unavailable(IOException cause) {
    return new Failure(
        ScheduleError.UNAVAILABLE,
        null,
        "cannot keep the scheduler's state in %s: %s".formatted(folder, cause.getMessage()));
  }

  @Override
  public synchronized void close() {
    try {
      if (locks != null) {
        locks.close();
      }
    } catch (IOException refused) {
      throw unavailable(refused);
    }
  }

  private Path stateOf(String connection) throws IOException {
    return file(connection + ".json");
  }

  private Saved load(String connection) throws IOException {
    Path file = stateOf(connection);
    FileStamp stamp = FileStamp.of(file);
    Cached cached = cache.get(connection);
    if (cached != null && cached.stamp().equals(stamp)) {
      return cached.saved();
    } else if (!Files.exists(file)) {
      return new Saved();
    }
    try {
      JsonNode json = StoredJson.MAPPER.readValue(Files.readAllBytes(file), JsonNode.class);
      if (json.path("version").asInt() > Saved.VERSION) {
        throw new IOException("a newer Headwater wrote it, so upgrade this one");
      }
      Saved saved = StoredJson.MAPPER.treeToValue(json, Saved.class);
      if (stamp != null) {
        cache.put(connection, new Cached(stamp, saved));
      }
      return saved;
    } catch (JsonProcessingException damaged) {
      // The sync's own state is in its destination, so this costs only the list of runs.
      Path aside = file(connection + ".damaged");
      Files.move(file, aside, StandardCopyOption.REPLACE_EXISTING);
      console.accept(
          "%s: its list of runs was damaged, and is now %s".formatted(connection, aside));
      return new Saved();
    }
  }

  /** A wait in {@code lock} can be interrupted, which would close the file and free every lock. */
  private FileLock awaitWriteLock() throws IOException {
    prepare();
    for (int tries = 0; tries < 5000; tries++) {
      FileLock lock = tryLock(WRITE_LOCK);
      if (lock != null) {
        return lock;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
    }
    throw new IOException("another server keeps it locked");
  }

  private void prepare() throws IOException {
    if (!Files.exists(file(".gitignore"))) {
      PrivateFolders.ensure(workspace.resolve(".headwater"));
      PrivateFolders.ensure(folder);
    }
  }

  private synchronized @Nullable FileLock tryLock(long position) {
    try {
      if (locks == null) {
        prepare();
        locks = FileChannel.open(file("locks"), CREATE, WRITE, NOFOLLOW_LINKS);
      }
      return locks.tryLock(position, 1, false);
    } catch (OverlappingFileLockException heldInThisProcess) {
      return null;
    } catch (IOException refused) {
      throw unavailable(refused);
    }
  }
}
