package dev.headwater.sync.schedule;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.file.ConnectionFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The connections' files at the top of a folder. It compares their dates on each scan, which also
 * works on network mounts and for Kubernetes' swapped links, where no event comes.
 */
public final class ConnectionFolder {
  private record Read(@Nullable FileStamp stamp, Definition definition) {}

  private final Path folder;
  private final Map<String, String> environment;
  private Map<Path, Read> known = Map.of();

  public ConnectionFolder(Path folder, Map<String, String> environment) {
    this.folder = folder.toAbsolutePath();
    this.environment = environment;
  }

  /** In the order of their names. */
  public synchronized List<Definition> scan() {
    Map<Path, Read> found = new HashMap<>();
    // Editors leave hidden files with the same ending, such as .#shop.connection.yaml.
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(folder, "[!.]*" + ConnectionFile.SUFFIX)) {
      for (Path file : files) {
        // A link that leads nowhere counts, as a broken file.
        if (Files.isRegularFile(file) || !Files.exists(file)) {
          FileStamp stamp = FileStamp.of(file);
          Read before = known.get(file);
          boolean same = before != null && stamp != null && stamp.equals(before.stamp());
          found.put(file, same ? before : new Read(stamp, read(file)));
        }
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      throw new Failure(
          ScheduleError.UNAVAILABLE, null, "cannot list the connections in " + folder);
    }
    known = found;
    return found.values().stream()
        .map(Read::definition)
        .sorted(Comparator.comparing(Definition::name))
        .toList();
  }

  /** A warning for each file that was meant as a connection, and would never run. */
  static List<String> misnamed(Path folder) {
    return Arrays.stream(requireNonNullElse(folder.toFile().list(), new String[0]))
        .filter(name -> name.endsWith(".connection.yml") && !name.startsWith("."))
        .sorted()
        .map(name -> name + " will not run; end its name in " + ConnectionFile.SUFFIX)
        .toList();
  }

  /** Throws a {@link Failure} if there is none of that name. */
  public Definition find(String name) {
    return scan().stream()
        .filter(definition -> definition.name().equals(name))
        .findFirst()
        .orElseThrow(() -> unknown(name));
  }

  static Failure unknown(String name) {
    return new Failure(ScheduleError.NOT_FOUND, null, "there is no connection \"" + name + "\"");
  }

  private Definition read(Path file) {
    String name = Results.nameOf(file);
    ConnectionDocument document = null;
    try {
      document = ConnectionDocument.read(file);
      return new Definition(
          name, file, document, Schedule.of(document), databaseOf(document, environment), null);
    } catch (Failure broken) {
      return new Definition(name, file, document, null, null, broken.getMessage());
    }
  }

  /** The DuckDB file that a connection writes, if that is its destination. */
  public static @Nullable Path databaseOf(
      ConnectionDocument document, Map<String, String> environment) {
    try {
      Endpoint destination = document.destination(environment);
      return destination.kind().equals("duckdb")
          ? new File(destination.text("file")).getCanonicalFile().toPath()
          : null;
    } catch (Failure | IOException reportedByTheRun) {
      return null;
    }
  }
}
