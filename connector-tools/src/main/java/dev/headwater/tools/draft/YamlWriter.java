package dev.headwater.tools.draft;

import dev.headwater.tools.yaml.InlineYaml;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the few shapes of YAML that a new manifest needs, with comments. */
final class YamlWriter {
  // Text that a block scalar gives back exactly.
  private static final Pattern LINES = Pattern.compile("[!-~][ -~\\n]*+");
  private static final int MAX_FLOW_WIDTH = 90;

  private YamlWriter() {}

  /** A value whose key has a comment above it. */
  record Commented(String comment, Object value) {}

  /** Keeps a user's text from being read as a template or a reference. */
  static String literal(String text) {
    boolean special =
        text.startsWith("#/") || text.contains("{{") || text.contains("{%") || text.contains("{#");
    return special ? "{{ " + Python.repr(text) + " }}" : text;
  }

  static String write(Map<String, @Nullable Object> document) {
    StringBuilder text = new StringBuilder();
    block(document, "", "", text);
    return text.toString();
  }

  private static void block(
      Map<String, @Nullable Object> object, String firstIndent, String indent, StringBuilder text) {
    String start = firstIndent;
    for (Map.Entry<String, @Nullable Object> entry : object.entrySet()) {
      Object value = entry.getValue();
      if (value instanceof Commented commented) {
        text.append(indent.isEmpty() && !text.isEmpty() ? "\n" : "")
            .append(indent)
            .append("# ")
            .append(commented.comment().replaceAll("[\\p{C}\\p{Z}]+", " "))
            .append('\n');
        value = commented.value();
      }
      text.append(start).append(InlineYaml.of(entry.getKey())).append(':');
      entry(value, indent + "  ", text);
      start = indent;
    }
  }

  private static void entry(@Nullable Object value, String indent, StringBuilder text) {
    Map<String, @Nullable Object> object = Values.objectOrEmpty(value);
    List<@Nullable Object> items = Values.listOrEmpty(value);
    // A field's schema reads best on one line.
    boolean fieldSchema =
        object.get("type") instanceof List<?>
            && !object.containsKey("properties")
            && InlineYaml.of(value).length() <= MAX_FLOW_WIDTH;
    if (value instanceof String lines
        && LINES.matcher(lines).matches()
        && lines.contains("\n")
        && !lines.endsWith("\n")) {
      text.append(" |-\n");
      lines
          .lines()
          .forEach(line -> text.append(line.isEmpty() ? "" : indent).append(line).append('\n'));
    } else if (!object.isEmpty() && !fieldSchema) {
      block(object, indent, indent, text.append('\n'));
    } else if (!items.isEmpty()
        && items.stream().noneMatch(item -> Values.objectOrEmpty(item).isEmpty())) {
      text.append('\n');
      items.forEach(item -> block(Values.objectOrEmpty(item), indent + "- ", indent + "  ", text));
    } else {
      text.append(' ').append(InlineYaml.of(value)).append('\n');
    }
  }
}
