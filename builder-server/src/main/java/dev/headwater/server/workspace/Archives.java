package dev.headwater.server.workspace;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A connector as a zip file. */
final class Archives {
  private static final int MAX_MB = 64;
  private static final int MAX_FILES = 2_000;
  private static final Pattern MANIFEST = Pattern.compile("(?i)(.*/)?manifest\\.ya?ml");

  private Archives() {}

  /** Secrets stay behind, and so do hidden files, such as .env and .git. */
  static boolean isShared(String path) {
    return Arrays.stream(path.split("/", -1))
        .noneMatch(step -> step.startsWith(".") || step.equalsIgnoreCase(Workspace.SECRETS));
  }

  static void requireSmall(long bytes, int files) {
    if (bytes > MAX_MB << 20 || files >= MAX_FILES) {
      throw new ApiException(
          ErrorCode.TOO_LARGE,
          "A connector may have at most %d MB in %d files.".formatted(MAX_MB, MAX_FILES));
    }
  }

  static byte[] pack(String name, Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(name + "/" + file.getKey()));
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  /** The files beside and below the archive's topmost manifest, by their path from it. */
  static Map<String, byte[]> unpack(byte[] archive) {
    Map<String, byte[]> all = entriesOf(archive);
    String manifest = manifestAmong(all.keySet());
    String prefix = manifest.substring(0, manifest.lastIndexOf('/') + 1);
    Map<String, byte[]> files = new TreeMap<>();
    all.forEach(
        (path, bytes) -> {
          if (path.equals(manifest)) {
            files.put(Workspace.MANIFEST, bytes);
          } else if (path.startsWith(prefix) && isShared(path.substring(prefix.length()))) {
            files.put(path.substring(prefix.length()), bytes);
          }
        });
    return files;
  }

  private static String manifestAmong(Set<String> paths) {
    NavigableMap<Integer, List<String>> byDepth =
        paths.stream()
            .filter(path -> MANIFEST.matcher(path).matches())
            .collect(groupingBy(path -> path.split("/", -1).length, TreeMap::new, toList()));
    if (byDepth.isEmpty()) {
      throw ApiException.invalid("This is not a zip file with a " + Workspace.MANIFEST + " in it.");
    }
    List<String> topmost = byDepth.firstEntry().getValue();
    if (topmost.size() > 1) {
      throw ApiException.invalid(
          "The archive holds several manifests, such as %s and %s. Import one connector at a time."
              .formatted(topmost.get(0), topmost.get(1)));
    }
    return topmost.get(0);
  }

  private static Map<String, byte[]> entriesOf(byte[] archive) {
    Map<String, byte[]> files = new TreeMap<>();
    long total = 0;
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        String path = entry.getName().replace('\\', '/');
        if (path.startsWith("/")
            || path.contains("//")
            || path.contains("\0")
            || ("/" + path + "/").contains("/../")) {
          throw ApiException.invalid(
              "The archive's entry \"" + path + "\" leads out of its folder.");
        }
        byte[] bytes = zip.readNBytes((MAX_MB << 20) + 1);
        total += bytes.length;
        requireSmall(total, files.size());
        if (!entry.isDirectory()) {
          files.put(path, bytes);
        }
      }
    } catch (IOException | IllegalArgumentException damaged) {
      throw ApiException.invalid("The zip file is damaged: " + damaged.getMessage());
    }
    return files;
  }
}
