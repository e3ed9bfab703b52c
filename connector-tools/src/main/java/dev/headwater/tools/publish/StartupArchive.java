package dev.headwater.tools.publish;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import dev.headwater.document.AtomicFiles;
import dev.headwater.tools.launcher.TrainingRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Makes the class archive for a staged JRE and jar. The JVM does not write the same bytes twice, so
 * only the cache makes this layer repeat.
 */
final class StartupArchive {
  private static final int MAX_WORKING_FOLDER_DEPTH = 12;
  private static final int MAX_CACHED = 4;

  private StartupArchive() {}

  static Layer stage(Path root, Path cache, PublishListener listener)
      throws IOException, InterruptedException {
    Layer layer = new Layer("start-up archive", root);
    Path cached = cache.resolve(key(layer) + ".jsa");
    if (Files.exists(cached)) {
      Files.setLastModifiedTime(cached, FileTime.from(Instant.now()));
    } else {
      listener.started("Making the start-up archive");
      FileUtils.forceMkdir(cache.toFile());
      AtomicFiles.write(cached, Files.readAllBytes(make(layer, root)));
      forgetOldest(cache);
    }
    layer.copy(cached, ImageLayout.ARCHIVE, false);
    return layer;
  }

  private static String key(Layer layer) throws IOException {
    List<ByteSource> inputs =
        Stream.of(
                ImageLayout.JAR,
                ImageLayout.OPTIONS,
                ImageLayout.JAVA + "/lib/modules",
                ImageLayout.JAVA + "/lib/server/libjvm.so")
            .map(path -> MoreFiles.asByteSource(layer.staged(path)))
            .toList();
    return ByteSource.concat(inputs).hash(Hashing.sha256()).toString();
  }

  private static Path make(Layer layer, Path root) throws IOException, InterruptedException {
    Path java = layer.staged(ImageLayout.JAVA + "/bin/java");
    String options = "@" + layer.staged(ImageLayout.OPTIONS);
    Path classList = root.resolve("classes.txt");
    TrainingRun.listClasses(
        List.of(java.toString(), options), layer.staged(ImageLayout.JAR), classList);

    // An archive holds its jar's path. Enough steps upwards lead to the staged root from here, and
    // in the image they lead to / from any working folder.
    Path deep = Files.createDirectories(root.resolve("down/".repeat(MAX_WORKING_FOLDER_DEPTH)));
    Path archive = root.resolve("dump.jsa");
    Programs.require(
        deep,
        java,
        options,
        "-Xshare:dump",
        "-XX:SharedClassListFile=" + classList,
        "-XX:SharedArchiveFile=" + archive,
        "-cp",
        "../".repeat(MAX_WORKING_FOLDER_DEPTH) + ImageLayout.JAR.substring(1));
    return archive;
  }

  private static void forgetOldest(Path cache) throws IOException {
    try (Stream<Path> files = Files.list(cache)) {
      Comparator<Path> byUse = Comparator.comparingLong(file -> file.toFile().lastModified());
      for (Path file : files.sorted(byUse.reversed()).skip(MAX_CACHED).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }
}
