package dev.headwater.server.workspace;

import dev.headwater.server.api.ApiException;
import dev.headwater.value.NestedValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Moves what is at one path of a config to another. What was there takes the old path, so nothing
 * is lost and the opposite move undoes it.
 */
record MovedValues(List<String> from, List<String> to) {
  MovedValues {
    if (!from.equals(to) && (startsWith(from, to) || startsWith(to, from))) {
      throw ApiException.invalid("A value cannot be moved into or out of itself.");
    }
  }

  boolean appliesTo(Map<String, @Nullable Object> config) {
    return NestedValues.flatten(config).keySet().stream().anyMatch(path -> startsWith(path, from));
  }

  Map<String, @Nullable Object> applyTo(Map<String, @Nullable Object> config) {
    Map<String, @Nullable Object> moved = new LinkedHashMap<>();
    NestedValues.flatten(config)
        .forEach((path, value) -> NestedValues.put(moved, destinationOf(path), value));
    return moved;
  }

  List<String> destinationOf(List<String> path) {
    if (startsWith(path, from)) {
      return replaceStart(path, from, to);
    }
    return startsWith(path, to) ? replaceStart(path, to, from) : path;
  }

  private static boolean startsWith(List<String> path, List<String> start) {
    return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
  }

  private static List<String> replaceStart(
      List<String> path, List<String> start, List<String> other) {
    List<String> replaced = new ArrayList<>(other);
    replaced.addAll(path.subList(start.size(), path.size()));
    return replaced;
  }
}
