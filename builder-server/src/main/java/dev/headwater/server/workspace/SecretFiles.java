package dev.headwater.server.workspace;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.headwater.document.AtomicFiles;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import jakarta.inject.Singleton;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JSON files in a connector's secrets folder. */
@Singleton
record SecretFiles(Disk disk, Workspace workspace) {
  private static final String PATHS = ".secret-paths.json";

  Path folder(String connector) {
    return disk.at(workspace.folder(connector), Workspace.SECRETS);
  }

  /** A missing file is an empty object. */
  Node.Mapping read(String connector, String name) {
    Path file = disk.at(folder(connector), name);
    String shown = Workspace.SECRETS + "/" + name;
    Location place;
    try {
      String text = Files.exists(file) ? TextFiles.read(file, "config") : "";
      Node document = Documents.parseJson(text.isBlank() ? "{}" : text, shown, 1);
      if (document instanceof Node.Mapping object) {
        return object;
      }
      place = document.location();
    } catch (Failure malformed) {
      place = requireNonNullElse(malformed.location(), Location.of(shown));
    }
    // The parser's own message would quote the file.
    throw Failure.config(
        new Location(shown, place.line(), place.column()),
        shown + " is not a JSON object; repair it in an editor, or delete it");
  }

  void write(String connector, String name, Map<String, @Nullable Object> object)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator generator = Json.FACTORY.createGenerator(bytes)) {
      Json.write(generator.setPrettyPrinter(new DefaultPrettyPrinter()), object);
    }
    bytes.write('\n');
    AtomicFiles.writePrivate(
        disk.at(disk.privateFolder(folder(connector)), name), bytes.toByteArray());
  }

  /** Adds to the paths that have ever held a secret, in any environment, and returns them all. */
  Set<List<String>> addSecretPaths(String connector, Collection<List<String>> more)
      throws IOException {
    Set<List<String>> paths = new LinkedHashSet<>();
    for (Object path : Values.listOrEmpty(read(connector, PATHS).value().get("paths"))) {
      paths.add(Values.listOrEmpty(path).stream().map(String::valueOf).toList());
    }
    if (paths.addAll(more)) {
      Map<String, @Nullable Object> object = Values.objectOf("version", 1L);
      object.put("paths", List.copyOf(paths));
      write(connector, PATHS, object);
    }
    return paths;
  }
}
