package dev.headwater.server.workspace;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A connector as a zip file. */
final class Archives {
  private static final int MAX_MB = 64;
  private static final int MAX_FILES = 2_000;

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
    String manifest =
        all.keySet().stream()
            .filter(path -> ("/" + path).endsWith("/" + Workspace.MANIFEST))
            .min(Comparator.comparingInt(String::length))
            .orElseThrow(
                () ->
                    ApiException.invalid(
                        "This is not a zip file with a " + Workspace.MANIFEST + " in it."));
    String prefix = manifest.substring(0, manifest.length() - Workspace.MANIFEST.length());
    Map<String, byte[]> files = new TreeMap<>();
    all.forEach(
        (path, bytes) -> {
          if (path.startsWith(prefix) && isShared(path.substring(prefix.length()))) {
            files.put(path.substring(prefix.length()), bytes);
          }
        });
    return files;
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
