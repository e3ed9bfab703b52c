package dev.headwater.sync.schedule;

import dev.headwater.engine.PythonCode;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.file.ConnectionFile;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection's file as it was last read.
 *
 * @param document null if the file could not be parsed
 * @param schedule null if it has none, or has a problem
 * @param database the DuckDB file that it writes, if that is its destination
 * @param problem why it cannot run
 */
public record Definition(
    String name,
    Path file,
    @Nullable ConnectionDocument document,
    @Nullable Schedule schedule,
    @Nullable Path database,
    @Nullable String problem) {
  @Nullable Duration maxAge() {
    ConnectionFile.Alerts alerts = document == null ? null : document.content().alerts();
    return alerts == null ? null : alerts.maxAge();
  }

  /** Changes when the user may have mended something. It says nothing of a secret's value. */
  String fingerprint(Map<String, String> environment) {
    List<String> stamps =
        inputs().map(input -> input.lastModified() + ":" + input.length()).toList();
    int missing = document == null ? 0 : document.missingSecrets(environment).size();
    return Integer.toHexString(Objects.hash(stamps, missing));
  }

  boolean wasEditedBetween(Instant start, Instant end) {
    return inputs()
        .map(input -> Instant.ofEpochMilli(input.lastModified()))
        .anyMatch(edited -> edited.isAfter(start) && !edited.isAfter(end));
  }

  private Stream<File> inputs() {
    if (document == null) {
      return Stream.of(file.toFile());
    }
    ConnectionFile.Source source = document.content().source();
    String manifest = source.manifest();
    return Stream.of(
            file.toString(),
            manifest,
            manifest == null ? null : Path.of(manifest).resolveSibling(PythonCode.FILE).toString(),
            source.components(),
            source.catalog(),
            source.config(),
            document.content().destination().config())
        .filter(String.class::isInstance)
        .map(path -> file.resolveSibling(path.toString()).toFile());
  }
}
