package dev.headwater.tools.publish;

import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.FilePermissions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;

/**
 * The files of one layer, staged under a root that all layers share. Their dates, owners and modes
 * are fixed here, so that nothing of this machine reaches the digest.
 */
final class Layer {
  private static final Instant DATE = FileEntriesLayer.DEFAULT_MODIFICATION_TIME;
  private static final String ROOT_USER = "0:0";

  record Entry(Path file, String path, String mode, String owner) {}

  /** A finished layer. */
  record Staged(String name, List<Entry> entries) {
    FileEntriesLayer forJib() {
      FileEntriesLayer.Builder layer = FileEntriesLayer.builder().setName(name);
      for (Entry entry : entries) {
        FilePermissions mode = FilePermissions.fromOctalString(entry.mode());
        layer.addEntry(entry.file(), AbsoluteUnixPath.get(entry.path()), mode, DATE, entry.owner());
      }
      return layer.build();
    }
  }

  private final String name;
  private final Path root;
  private final Map<String, Entry> entries = new TreeMap<>();

  Layer(String name, Path root) {
    this.name = name;
    this.root = root;
  }

  /** Where a path of the image is staged. */
  Path staged(String path) {
    return root.resolve(path.substring(1));
  }

  void write(String path, byte[] content, boolean executable) throws IOException {
    FileUtils.writeByteArrayToFile(staged(path).toFile(), content);
    add(path, executable);
  }

  /** Copies a file's content, through any link. */
  void copy(Path source, String path, boolean executable) throws IOException {
    write(path, Files.readAllBytes(source), executable);
  }

  /** Takes in a file that is staged already. */
  void add(String path, boolean executable) throws IOException {
    // A start-up archive holds its jar's date, so the staged one must be the image's.
    Files.setLastModifiedTime(staged(path), FileTime.from(DATE));
    // A staged Python is run before it is packed.
    staged(path).toFile().setExecutable(executable);
    put(path, executable ? "755" : "644", ROOT_USER);
  }

  void addUsersFolder(String path) throws IOException {
    Files.createDirectories(staged(path));
    put(path, "777", ImageLayout.USER);
  }

  Staged build() {
    return new Staged(name, List.copyOf(entries.values()));
  }

  private void put(String path, String mode, String owner) {
    entries.put(path, new Entry(staged(path), path, mode, owner));
  }
}
