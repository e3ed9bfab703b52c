package dev.headwater.tools.draft;

import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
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
  static EndpointFacts of(
      Map<String, String> parameters,
      @Nullable Object body,
      RecordPath place,
      boolean linksToNext) {
    Map<String, @Nullable Object> envelope = place.isList() ? Values.objectOrEmpty(body) : Map.of();
    return new EndpointFacts(
        parameters, NestedValues.flatten(envelope), linksToNext, place.records());
  }

  /** A name without its case and separators, so that pageSize and page_size are one. */
  static String normalized(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }

  static boolean isNamed(String name, String pattern) {
    return normalized(name).matches(pattern);
  }

  static String last(List<String> path) {
    return path.get(path.size() - 1);
  }

  @Nullable String parameter(String pattern) {
    return parameters.keySet().stream()
        .filter(name -> isNamed(name, pattern))
        .findFirst()
        .orElse(null);
  }

  /** The paths whose last key, or last two keys together, fit the pattern. */
  List<List<String>> fields(String pattern) {
    return envelope.keySet().stream()
        .filter(
            path ->
                isNamed(last(path), pattern)
                    || (path.size() > 1
                        && isNamed(path.get(path.size() - 2) + last(path), pattern)))
        .toList();
  }

  @Nullable List<String> field(String pattern) {
    return fields(pattern).stream().findFirst().orElse(null);
  }
}
