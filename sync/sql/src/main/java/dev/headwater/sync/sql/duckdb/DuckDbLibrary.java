package dev.headwater.sync.sql.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The driver unpacks 60 MB of native code into a temp file, and deletes it only at a normal exit.
 */
final class DuckDbLibrary {
  private static final String NAME = "libduckdb_java\\d+\\.so";

  private DuckDbLibrary() {}

  /** A library that is loaded needs no name, and a killed process then leaves nothing behind. */
  static void unlink() {
    try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"), UTF_8)) {
      for (String line : mappings.filter(text -> text.matches(".*/" + NAME)).toList()) {
        Files.deleteIfExists(Path.of(line.substring(line.indexOf('/'))));
      }
    } catch (IOException | RuntimeException notLinux) {
      // The driver deletes it at a normal exit.
    }
  }

  /** Explains a library that could not be loaded, and removes what was unpacked since a time. */
  static Failure failure(LinkageError error, long sinceMillis) {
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
