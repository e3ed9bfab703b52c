package dev.headwater.tools.yaml;

import static java.util.stream.Collectors.joining;

import dev.headwater.value.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a value on one line, with quotes only where YAML needs them. */
public final class InlineYaml {
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z_/$][\\w./$-]*(?: [\\w./$-]++)*+");
  // YAML refuses some characters that JSON leaves as they are, and folds lines at others.
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff]");

  private InlineYaml() {}

  public static String of(@Nullable Object value) {
    return write(value, false);
  }

  /** With all text in quotes, which is also JSON. */
  public static String quoted(@Nullable Object value) {
    return write(value, true);
  }

  private static String write(@Nullable Object value, boolean quoted) {
    if (value instanceof Map<?, ?> object) {
      return object.entrySet().stream()
          .map(entry -> write(entry.getKey(), quoted) + ": " + write(entry.getValue(), quoted))
          .collect(joining(", ", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(item -> write(item, quoted)).collect(joining(", ", "[", "]"));
    } else if (!quoted && value instanceof String text && PLAIN.matcher(text).matches()) {
      return text;
    }
    return UNPRINTABLE
        .matcher(Json.print(value))
        .replaceAll(odd -> "\\\\u%04x".formatted((int) odd.group().charAt(0)));
  }
}
