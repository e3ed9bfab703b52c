package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.jspecify.annotations.Nullable;

/**
 * Adds to an OCI archive the index that {@code docker load} reads, so that one file serves both.
 */
final class ImageTar {
  private ImageTar() {}

  static void write(Path oci, Published image, Path target) throws IOException {
    AtomicFiles.write(target, output -> copy(oci, image, output));
  }

  private static void copy(Path oci, Published image, OutputStream output) throws IOException {
    try (TarFile source = new TarFile(oci);
        TarArchiveOutputStream tar = new TarArchiveOutputStream(output)) {
      byte[] index = new byte[0];
      for (TarArchiveEntry entry : source.getEntries()) {
        byte[] content;
        try (InputStream stream = source.getInputStream(entry)) {
          content = stream.readAllBytes();
        }
        add(tar, entry.getName(), content);
        if (entry.getName().equals(blob(image.digest()))) {
          index = dockerIndex(new String(content, UTF_8), image);
        }
      }
      add(tar, "manifest.json", index);
    }
  }

  private static byte[] dockerIndex(String ociManifest, Published image) throws IOException {
    Map<String, @Nullable Object> manifest = Values.objectOrEmpty(Json.parse(ociManifest));
    Map<String, Object> entry = new TreeMap<>();
    entry.put("Config", blobOf(manifest.get("config")));
    entry.put("RepoTags", List.of(image.repository() + ":" + image.tag()));
    entry.put(
        "Layers",
        Values.listOrEmpty(manifest.get("layers")).stream().map(ImageTar::blobOf).toList());
    return Json.print(List.of(entry)).getBytes(UTF_8);
  }

  private static String blobOf(@Nullable Object descriptor) {
    return blob(String.valueOf(Values.objectOrEmpty(descriptor).get("digest")));
  }

  private static String blob(String digest) {
    return "blobs/" + digest.replace(':', '/');
  }

  private static void add(TarArchiveOutputStream tar, String name, byte[] content)
      throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(content.length);
    entry.setModTime(0);
    tar.putArchiveEntry(entry);
    tar.write(content);
    tar.closeArchiveEntry();
  }
}
