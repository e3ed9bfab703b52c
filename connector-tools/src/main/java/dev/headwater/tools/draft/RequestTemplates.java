package dev.headwater.tools.draft;

import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes a request's values as templates that give them back, with credentials taken from inputs.
 */
final class RequestTemplates {
  private final ManifestDraft manifest;
  private final Map<String, String> credentials;
  private final Pattern anyCredential;
  private final Map<String, String> inputs = new HashMap<>();

  /**
   * @param credentials each with a name for its input
   */
  RequestTemplates(ManifestDraft manifest, Map<String, String> credentials) {
    this.manifest = manifest;
    this.credentials = credentials;
    // The first branch matches nothing. A pattern of one long text would take minutes to compile.
    anyCredential =
        Pattern.compile(
            credentials.keySet().stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(credential -> "|" + patternOf(credential))
                .collect(Collectors.joining("", "(?!)", "")));
  }

  /** For a field whose text is sent as it is. */
  String text(String text) {
    StringBuilder template = new StringBuilder();
    int done = 0;
    for (Matcher credential = anyCredential.matcher(text);
        credential.find();
        done = credential.end()) {
      String before = text.substring(done, credential.start());
      template
          .append(
              before.endsWith("{")
                  ? "{{ " + Python.repr(before) + " }}"
                  : YamlWriter.literal(before))
          .append(input(credential.group()));
    }
    return template + YamlWriter.literal(text.substring(done));
  }

  /**
   * For the pairs of a query, a form or a JSON body.
   *
   * @param retyped the Python literals that the engine takes text for here, as "42" for a number
   */
  Map<String, @Nullable Object> pairs(
      Map<String, @Nullable Object> pairs, Predicate<@Nullable Object> retyped) {
    Map<String, @Nullable Object> templates = new LinkedHashMap<>();
    pairs.forEach((name, value) -> templates.put(text(name), value(value, retyped)));
    return templates;
  }

  private @Nullable Object value(@Nullable Object value, Predicate<@Nullable Object> retyped) {
    if (value instanceof String text) {
      Object literal = TemplateLanguage.literal(text);
      if (text.isEmpty() && retyped.test(null)) {
        return "''";
      } else if (text.equals(literal) || !retyped.test(literal)) {
        return text(text);
      }
      return credentials.containsKey(text) ? "'" + input(text) + "'" : text(Python.repr(text));
    } else if (value instanceof Number number && credentials.containsKey(number.toString())) {
      return input(number.toString());
    } else if (value instanceof List<?> list) {
      return list.stream().map(item -> value(item, retyped)).toList();
    }
    return value instanceof Map<?, ?> ? pairs(Values.objectOrEmpty(value), retyped) : value;
  }

  private String input(String credential) {
    return inputs.computeIfAbsent(
        credential, value -> manifest.input(credentials.getOrDefault(value, ""), true, value));
  }

  /** A short credential counts only where no letter or digit touches it. */
  private static String patternOf(String credential) {
    String quoted = Pattern.quote(credential);
    return credential.length() < Secrets.DISTINCTIVE_LENGTH
        ? "(?<![\\w.-])" + quoted + "(?![\\w-])"
        : quoted;
  }
}
