package dev.headwater.tools.publish;

import dev.headwater.document.AtomicFiles;
import dev.headwater.tools.launcher.TrainingRun;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.DigestOutputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes the class archive for a staged JRE and jar. The JVM does not write the same bytes twice, so
 * only the cache makes this layer repeat.
 */
final class StartupArchive {
  private static final int MAX_WORKING_FOLDER_DEPTH = 12;
  private static final int MAX_CACHED = 4;

  private final Layer layer;
  private final Path root;

  private StartupArchive(Path root) {
    this.layer = new Layer("start-up archive", root);
    this.root = root;
  }

  static Layer stage(Path root, Path cache, PublishListener listener)
      throws IOException, InterruptedException {
    try {
      return new StartupArchive(root).stage(cache, listener);
    } catch (GeneralSecurityException unavailable) {
      throw new IOException(unavailable);
    }
  }

  private Layer stage(Path cache, PublishListener listener)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path cached = TempFolder.withParents(cache.resolve(key() + ".jsa"));
    if (Files.exists(cached)) {
      Files.setLastModifiedTime(cached, FileTime.from(Instant.now()));
    } else {
      listener.started("Making the start-up archive");
      AtomicFiles.write(cached, Files.readAllBytes(make()));
      forgetOldest(cache);
    }
    layer.copy(cached, ImageLayout.ARCHIVE, false);
    return layer;
  }

  private String key() throws IOException, GeneralSecurityException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    try (OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
      for (String input :
          List.of(
              ImageLayout.JAR,
              ImageLayout.OPTIONS,
              ImageLayout.JAVA + "/lib/modules",
              ImageLayout.JAVA + "/lib/server/libjvm.so")) {
        Files.copy(layer.staged(input), sink);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private Path make() throws IOException, InterruptedException, GeneralSecurityException {
    List<String> java =
        List.of(
            layer.staged(ImageLayout.JAVA + "/bin/java").toString(),
            "@" + layer.staged(ImageLayout.OPTIONS));
    Path classList = root.resolve("classes.txt");
    TrainingRun.listClasses(java, layer.staged(ImageLayout.JAR), classList);

    // An archive holds its jar's path. Enough steps upwards lead to the staged root from here, and
    // in the image they lead to / from any working folder.
    Path deep = Files.createDirectories(root.resolve("down/".repeat(MAX_WORKING_FOLDER_DEPTH)));
    Path archive = root.resolve("dump.jsa");
    List<String> command = new ArrayList<>(java);
    command.addAll(
        List.of(
            "-Xshare:dump",
            "-XX:SharedClassListFile=" + classList,
            "-XX:SharedArchiveFile=" + archive,
            "-cp",
            "../".repeat(MAX_WORKING_FOLDER_DEPTH) + ImageLayout.JAR.substring(1)));
    Programs.require(deep, command);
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
