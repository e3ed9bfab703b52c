package dev.headwater.server.reads;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.SavedStates;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The states that a test read starts from.
 *
 * @param namedByEach for each text that was given, the streams that it has a state for
 */
record StartingStates(Map<String, Node> byStream, List<Set<String>> namedByEach) {
  static final StartingStates NONE = new StartingStates(Map.of(), List.of());

  private static final String STATE_FILE = "state";
  private static final Set<String> STATE_MESSAGE_KEYS = Set.of("type", "stream", "global", "data");

  /**
   * Reads texts in any form that the command line takes, or a stream's bare state.
   *
   * @param streams those that are read, or empty for all
   * @param own the texts given for single streams, each of which wins for its stream
   */
  static StartingStates read(List<String> streams, String common, Map<String, String> own) {
    Map<String, Node> byStream = new HashMap<>();
    List<Set<String>> named = new ArrayList<>();
    if (!common.isBlank()) {
      Map<String, Node> states = parse(common, streams.size() == 1 ? streams.get(0) : null);
      byStream.putAll(states);
      named.add(states.keySet());
    }
    own.forEach(
        (stream, text) -> {
          if (!text.isBlank()) {
            Map<String, Node> states = parse(text, stream);
            states.forEach(byStream::putIfAbsent);
            byStream.computeIfPresent(stream, (name, other) -> states.getOrDefault(name, other));
            named.add(states.keySet());
          }
        });
    return new StartingStates(byStream, named);
  }

  private static Map<String, Node> parse(String text, @Nullable String stream) {
    Node bare = stream == null ? null : bareState(text, stream);
    try {
      return stream != null && bare != null
          ? Map.of(stream, bare)
          : SavedStates.read(new BufferedReader(new StringReader(text)), STATE_FILE);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** The text as one stream's own state, or null if it is in one of the forms that name streams. */
  private static @Nullable Node bareState(String text, String stream) {
    try {
      return Documents.parseJson(text, STATE_FILE, 1) instanceof Node.Mapping state
              && state.get(stream) == null
              && Collections.disjoint(state.entries().keySet(), STATE_MESSAGE_KEYS)
              && !state.entries().values().stream().allMatch(Node.Mapping.class::isInstance)
          ? state
          : null;
    } catch (Failure severalLines) {
      return null;
    }
  }
}
