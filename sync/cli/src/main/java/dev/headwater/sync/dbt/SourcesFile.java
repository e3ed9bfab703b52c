package dev.headwater.sync.dbt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Writes {@code sources.yml}. Its first line has a checksum, so that no one's work is replaced. */
public final class SourcesFile {
  private static final String MARK =
      "# Written by headwater dbt-sources, which replaces it unless it is edited. ";

  private SourcesFile() {}

  public static void write(Path file, String text) {
    if (Files.exists(file)) {
      requireOurs(file);
    }
    try {
      Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
      AtomicFiles.write(file, (firstLine(text) + "\n" + text).getBytes(UTF_8));
    } catch (IOException failed) {
      throw refusal(file, "this file cannot be written (" + failed + "); choose another path");
    }
  }

  private static void requireOurs(Path file) {
    String[] parts = (TextFiles.read(file, "sources") + "\n").split("\\R", 2);
    if (!parts[0].startsWith(MARK)) {
      throw refusal(file, "dbt-sources did not write this file, so it stays; choose another path");
    } else if (!parts[0].strip().equals(firstLine(parts[1]))) {
      throw refusal(
          file, "this file has been edited, so it stays; delete it, or choose another path");
    }
  }

  /** Line endings and blank lines do not count, since git and editors change them unasked. */
  private static String firstLine(String text) {
    String lines =
        text.lines()
            .map(String::stripTrailing)
            .filter(line -> !line.isEmpty())
            .collect(joining("\n"));
    return MARK + UUID.nameUUIDFromBytes(lines.getBytes(UTF_8)).toString().substring(0, 8);
  }

  private static Failure refusal(Path file, String reason) {
    return Failure.config(Location.of(file.toString()), reason);
  }
}
