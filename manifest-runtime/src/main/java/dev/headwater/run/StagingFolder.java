package dev.headwater.run;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Spool;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The folder through which files reach the destination. Nothing is written outside it. */
public final class StagingFolder {
  public static final String VARIABLE = "AIRBYTE_STAGING_DIRECTORY";

  private final String named;
  private final Set<Path> written = ConcurrentHashMap.newKeySet();

  /** If the name is empty, the folder is the platform's, or else a temporary one. */
  public StagingFolder(String named) {
    this.named = named;
  }

  /** Saves a record's file under its stream's name. */
  public FileRecord save(
      Map<String, @Nullable Object> record,
      String name,
      Spool content,
      Context context,
      Location location) {
    String stream = context.origin().reading();
    String relative = stream + "/" + name.replaceFirst("^/+", "");
    try {
      Path root = Files.createDirectories(folder()).toRealPath();
      Path own = root.resolve(stream).normalize();
      Path file = root.resolve(relative).normalize();
      if (!own.startsWith(root)
          || !file.startsWith(own)
          || file.equals(own)
          || hasLink(root, file)) {
        throw Failure.system(
            location,
            "the file name \"%s\" does not lead to a file inside the stream's staging folder"
                .formatted(relative));
      }
      if (!written.add(file) && !context.selected().parents().contains(stream)) {
        context
            .run()
            .warnOnce(
                location + " overwrites",
                () ->
                    "%s: several records name the file %s, and the last wins; put the record's id into filename_extractor"
                        .formatted(location, relative));
      }
      Files.createDirectories(requireNonNull(file.getParent()));
      try (OutputStream target =
          Files.newOutputStream(
              file,
              StandardOpenOption.CREATE,
              StandardOpenOption.TRUNCATE_EXISTING,
              LinkOption.NOFOLLOW_LINKS)) {
        content.open().transferTo(target);
      }
      return new FileRecord(record, file, root.relativize(file).toString(), content.size());
    } catch (IOException | InvalidPathException failed) {
      throw Failure.system(
          location,
          "cannot save %s (%s); %s names the folder".formatted(relative, failed, VARIABLE));
    }
  }

  private Path folder() {
    if (!named.isEmpty()) {
      return Path.of(named);
    }
    Path platform = Path.of("/staging/files");
    return Files.isDirectory(platform)
        ? platform
        : Path.of(System.getProperty("java.io.tmpdir"), "airbyte-file-transfer");
  }

  private static boolean hasLink(Path root, Path file) {
    for (Path step = file; step != null && !step.equals(root); step = step.getParent()) {
      if (Files.isSymbolicLink(step)) {
        return true;
      }
    }
    return false;
  }
}
