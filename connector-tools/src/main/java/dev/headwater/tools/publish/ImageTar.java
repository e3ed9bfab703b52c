package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headwater.tools.publish.Publisher.Published;
import dev.headwater.value.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarFile;

/**
 * Adds to an OCI archive the index that {@code docker load} reads, so that one file serves both.
 */
final class ImageTar {
  private ImageTar() {}

  static void write(Path oci, Published image, OutputStream output) throws IOException {
    try (TarFile source = new TarFile(oci);
        TarArchiveOutputStream tar = new TarArchiveOutputStream(output)) {
      String manifest = "";
      for (TarArchiveEntry entry : source.getEntries()) {
        byte[] content = source.getInputStream(entry).readAllBytes();
        add(tar, entry.getName(), content);
        if (entry.getName().equals(blob(image.digest()))) {
          manifest = new String(content, UTF_8);
        }
      }
      add(tar, "manifest.json", dockerIndex(new ObjectMapper().readTree(manifest), image));
    }
  }

  private static byte[] dockerIndex(JsonNode manifest, Published image) {
    List<String> layers = manifest.path("layers").findValuesAsText("digest");
    Map<String, Object> entry = new TreeMap<>();
    entry.put("Config", blob(manifest.at("/config/digest").asText()));
    entry.put("RepoTags", List.of(image.repository() + ":" + image.tag()));
    entry.put("Layers", layers.stream().map(ImageTar::blob).toList());
    return Json.print(List.of(entry)).getBytes(UTF_8);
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
