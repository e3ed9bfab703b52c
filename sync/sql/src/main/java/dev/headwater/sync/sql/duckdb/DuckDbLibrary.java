package dev.headwater.sync.sql.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/**
 * The driver unpacks 60 MB of native code into a temp file, and deletes it only at a normal exit.
 */
final class DuckDbLibrary {
  private static final String NAME = "libduckdb_java\\d+\\.so";

  private static final FutureTask<Boolean> LOADING = new FutureTask<>(DuckDbLibrary::load, true);

  private DuckDbLibrary() {}

  /** Loading takes a third of a second, in which a source can be asked for its streams. */
  static void preload() {
    if (!LOADING.isDone()) {
      Threads.daemons("headwater-duckdb").newThread(LOADING).start();
    }
  }

  static void await() {
    LOADING.run();
    Threads.resultOf(LOADING);
  }

  private static void load() {
    long start = System.currentTimeMillis();
    try {
      Class.forName("org.duckdb.DuckDBNative");
    } catch (ClassNotFoundException | LinkageError unloadable) {
      throw failure(unloadable, start);
    }
    unlink();
  }

  /** A library that is loaded needs no name, and a killed process then leaves nothing behind. */
  private static void unlink() {
    try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"), UTF_8)) {
      for (String line : mappings.filter(text -> text.matches(".*/" + NAME)).toList()) {
        Files.deleteIfExists(Path.of(line.substring(line.indexOf('/'))));
      }
    } catch (IOException | RuntimeException notLinux) {
      // The driver deletes it at a normal exit.
    }
  }

  /** Explains a library that could not be loaded, and removes what was unpacked since a time. */
  private static Failure failure(Throwable error, long sinceMillis) {
    File folder = new File(System.getProperty("java.io.tmpdir"));
    File[] copies = folder.listFiles((unused, name) -> name.matches(NAME));
    for (File copy : copies == null ? new File[0] : copies) {
      if (copy.lastModified() >= sinceMillis) {
        copy.deleteOnExit();
      }
    }
    Throwable cause = error;
    while (cause.getCause() != null && !(cause instanceof IOException)) {
      cause = cause.getCause();
    }
    return Failure.system(
        null,
        "cannot unpack and load DuckDB's library in %s (%s); it needs 100 MB in a folder that may hold programs, so free space there, or set -Djava.io.tmpdir"
            .formatted(folder, cause.getMessage()));
  }
}
