package dev.headwater.run;

import java.util.Map;
import java.util.Set;

/**
 * The streams of a read, for the components that depend on it.
 *
 * @param byName the selected streams
 * @param parents the streams that a selected one reads as a parent, whose responses are cached
 */
public record SelectedStreams(Map<String, Selection> byName, Set<String> parents) {
  public static final SelectedStreams NONE = new SelectedStreams(Map.of(), Set.of());
}
