package dev.headwater.tools.draft;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an endpoint, from a real exchange or from its description.
 *
 * @param parameters those of the query and the body, with their value or empty text
 * @param envelope the response's values outside any list, by their path
 */
record EndpointFacts(
    Map<String, String> parameters,
    Map<List<String>, @Nullable Object> envelope,
    boolean linksToNext,
    List<Map<String, @Nullable Object>> records) {
  /** A name without its case and separators, so that pageSize and page_size are one. */
  static String normalized(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }

  static String last(List<String> path) {
    return path.get(path.size() - 1);
  }

  @Nullable String parameter(String pattern) {
    return parameters.keySet().stream()
        .filter(name -> normalized(name).matches(pattern))
        .findFirst()
        .orElse(null);
  }

  /** The paths whose last key, or last two keys together, fit the pattern. */
  List<List<String>> fields(String pattern) {
    return envelope.keySet().stream()
        .filter(
            path ->
                normalized(last(path)).matches(pattern)
                    || (path.size() > 1
                        && normalized(path.get(path.size() - 2) + last(path)).matches(pattern)))
        .toList();
  }

  @Nullable List<String> field(String pattern) {
    return fields(pattern).stream().findFirst().orElse(null);
  }
}
