package dev.headwater.tools.registry;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Nodes;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The note in a connector's folder of where it came from.
 *
 * @param hashes of the files as they were published, which tell what the user has edited since
 */
record Origin(
    String name, String version, String license, String registry, Map<String, String> hashes) {
  static final String FILE = "origin.json";

  private static final Long FORMAT = 1L;

  static Origin read(Path folder) {
    Node note =
        Documents.read(folder.resolve(FILE), "origin").requireMapping(FILE + " must be an object");
    Object format = note.valueAt("version");
    if (!FORMAT.equals(format)) {
      throw Failure.config(
          note.location(),
          format instanceof Long later && later > FORMAT
              ? "this has format version %d, and this Headwater knows only %d; upgrade Headwater"
                  .formatted(later, FORMAT)
              : "\"version\" must be " + FORMAT + "; restore the file, or add the connector anew");
    }
    Map<String, String> hashes = new LinkedHashMap<>();
    Nodes.entriesOf(note.get("sha256"))
        .forEach((file, hash) -> hashes.put(file, Nodes.textOf(hash)));
    return new Origin(
        field(note, "connector", Names::isSource),
        field(note, "connector_version", Names::isVersion),
        field(note, "license", text -> true),
        field(note, "registry", text -> !text.isBlank() && text.indexOf(0) < 0),
        hashes);
  }

  Map<String, @Nullable Object> toJson() {
    Map<String, @Nullable Object> note = Values.objectOf("version", FORMAT);
    note.put("connector", name);
    note.put("connector_version", version);
    note.put("license", license);
    note.put("registry", registry);
    note.put("sha256", hashes);
    return note;
  }

  private static String field(Node note, String key, Predicate<String> isValid) {
    if (note.valueAt(key) instanceof String text && isValid.test(text)) {
      return text;
    }
    Node value = note.get(key);
    throw Failure.config(
        (value == null ? note : value).location(),
        "\"%s\" is %s; restore the file, or add the connector anew"
            .formatted(key, value == null ? "missing" : "not valid"));
  }
}
