package dev.headwater.python.environment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.UserFolders;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * The environment for one release of the CDK, made on first use in the user's cache.
 *
 * <p>Each attempt has a folder of its own, since the installer of a killed one may still be
 * writing. The file {@code ready} is written last, and names the attempt that succeeded.
 */
public final class CachedEnvironment implements PythonEnvironment {
  private static final String READY = "ready";
  private static final String FORMAT = "format 1";
  private static final String ATTEMPT = "venv-";
  // A file lock belongs to the whole process, so its threads take turns at it.
  private static final Map<Path, Lock> TURNS = new ConcurrentHashMap<>();

  private final CdkVersion cdk;
  private final Map<String, String> variables;

  public CachedEnvironment(CdkVersion cdk, Map<String, String> variables) {
    this.cdk = cdk;
    this.variables = variables;
  }

  @Override
  public Path interpreter(Consumer<String> progress) {
    try {
      Path usual = folderUnder(variables);
      if (readyIn(usual) != null || isWritable(usual)) {
        return obtain(usual, variables, progress);
      }
      Path standIn = CacheFolder.temporary(variables);
      Map<String, String> moved = new HashMap<>(variables);
      // The installers keep their downloads there too, and uv its Pythons.
      moved.put("XDG_DATA_HOME", standIn.toString());
      moved.put("XDG_CACHE_HOME", standIn.toString());
      return obtain(Files.createDirectories(folderUnder(moved)), moved, progress);
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    } catch (IOException unwritable) {
      if (Thread.currentThread().isInterrupted()) {
        throw new Cancelled();
      }
      throw Failure.config(
          null,
          "there is no place for a Python environment (%s); name a folder that you can write in XDG_CACHE_HOME"
              .formatted(unwritable.getMessage()));
    }
  }

  private Path folderUnder(Map<String, String> settings) {
    return UserFolders.cache(settings).resolve("python/cdk-" + cdk);
  }

  private Path obtain(Path folder, Map<String, String> forInstaller, Consumer<String> progress)
      throws IOException, InterruptedException {
    Path ready = readyIn(folder);
    if (ready != null) {
      return ready;
    }
    String waiting = "Waiting for another run, which is installing airbyte-cdk " + cdk;
    Lock turn = TURNS.computeIfAbsent(folder.toRealPath(), unused -> new ReentrantLock());
    if (!turn.tryLock()) {
      progress.accept(waiting);
      turn.lockInterruptibly();
    }
    try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
      if (lock.tryLock() == null) {
        progress.accept(waiting);
        lock.lock();
      }
      ready = readyIn(folder);
      return ready != null
          ? ready
          : make(folder, new Installer(cdk, new Commands(folder, forInstaller), progress));
    } finally {
      turn.unlock();
    }
  }

  private static Path make(Path folder, Installer installer) throws IOException {
    deleteAttempts(folder);
    Path attempt = Files.createTempDirectory(folder, ATTEMPT);
    try {
      installer.make(attempt);
    } catch (Failure | Cancelled unfinished) {
      deleteAttempts(folder);
      throw unfinished;
    }
    String note = String.join("\n", describe(attempt)) + "\n";
    AtomicFiles.write(folder.resolve(READY), note.getBytes(UTF_8));
    return Interpreter.in(attempt);
  }

  /** Null if there is none, or if the Python that it was made from has gone or been replaced. */
  private static @Nullable Path readyIn(Path folder) {
    try {
      List<String> note = Files.readAllLines(folder.resolve(READY));
      if (note.size() < 2 || !note.get(1).matches(ATTEMPT + "\\w+")) {
        return null;
      }
      Path attempt = folder.resolve(note.get(1));
      return note.equals(describe(attempt)) ? Interpreter.in(attempt) : null;
    } catch (IOException missing) {
      return null;
    }
  }

  private static List<String> describe(Path attempt) throws IOException {
    return List.of(
        FORMAT,
        String.valueOf(attempt.getFileName()),
        Interpreter.in(attempt).toRealPath().toString());
  }

  private static void deleteAttempts(Path folder) throws IOException {
    try (DirectoryStream<Path> attempts = Files.newDirectoryStream(folder, ATTEMPT + "*")) {
      for (Path attempt : attempts) {
        try {
          PathUtils.delete(attempt);
        } catch (IOException stillWritten) {
          // It is in nobody's way, and the next attempt tries again.
        }
      }
    }
  }

  private static boolean isWritable(Path folder) {
    try {
      return Files.isWritable(Files.createDirectories(folder));
    } catch (IOException refused) {
      return false;
    }
  }
}
