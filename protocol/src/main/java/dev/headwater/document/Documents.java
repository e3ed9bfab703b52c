package dev.headwater.document;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads a manifest, config or catalog, written as YAML or as JSON. */
public final class Documents {
  static final int MAX_DEPTH = 200;

  private Documents() {}

  public static Node read(Path file, String role) {
    return read(file, role, warning -> {});
  }

  /** Reads a file, and reports what is allowed but probably a mistake. */
  public static Node read(Path file, String role, Consumer<Failure> warnings) {
    return parse(TextFiles.read(file, role), file.toString(), warnings);
  }

  public static Node parse(String text, String file) {
    return parse(text, file, warning -> {});
  }

  /** Text that opens as JSON does is JSON, unless it is valid YAML in a file named as YAML. */
  public static Node parse(String text, String file, Consumer<Failure> warnings) {
    String start = text.stripLeading();
    if (Stream.of("{", "[", "//", "/*").noneMatch(start::startsWith)) {
      return YamlReader.read(text, file, new DocumentChecks(warnings));
    }
    try {
      return JsonReader.read(text, file, 1, new DocumentChecks(warnings));
    } catch (Failure notJson) {
      String name = file.toLowerCase(Locale.ROOT);
      if (name.endsWith(".yaml") || name.endsWith(".yml")) {
        return YamlReader.read(text, file, new DocumentChecks(warnings));
      }
      throw notJson;
    }
  }

  /** Reads JSON that starts on the given line of its file. */
  public static Node parseJson(String text, String file, int firstLine) {
    return JsonReader.read(text, file, firstLine, new DocumentChecks(warning -> {}));
  }

  static Failure tooDeep(Location location) {
    return Failure.config(location, "values are nested more than " + MAX_DEPTH + " levels deep");
  }
}
