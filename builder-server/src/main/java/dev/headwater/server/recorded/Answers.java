package dev.headwater.server.recorded;

import com.google.common.base.Suppliers;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Location;
import dev.headwater.recording.Recording;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A recording that an offline run may be answered from.
 *
 * @param name what the user is told that it is
 * @param streams those that its read named, or empty for all
 * @param hasOwnConfig whether the run takes its config, as a saved test needs, or the test values
 */
record Answers(
    String name, List<String> streams, Supplier<Recording> recording, boolean hasOwnConfig) {
  static final Answers NONE = new Answers("no recording", List.of(), Answers::empty, false);

  private static Recording empty() {
    Node.Mapping config = new Node.Mapping(Map.of(), Location.of(""));
    return new Recording("", Instant.now(), config, ReadRequest.ALL, List.of());
  }

  /** The recordings as one, at the time of the first, for a run that none of them serves alone. */
  static Answers joining(List<Answers> parts) {
    Supplier<Recording> joined =
        () ->
            parts.stream()
                .map(part -> part.recording().get())
                .reduce(Recording::followedBy)
                .orElseThrow();
    return new Answers(
        "several recordings",
        List.of(),
        Suppliers.memoize(joined::get),
        parts.get(0).hasOwnConfig());
  }

  /** Whether its read was one of these streams, where none means all. */
  boolean covers(List<String> wanted) {
    return streams.isEmpty() || (!wanted.isEmpty() && streams.containsAll(wanted));
  }

  Node.Mapping config(Node.Mapping testValues) {
    return hasOwnConfig ? recording.get().config() : testValues;
  }

  boolean serve(Manifest manifest, Node.Mapping testValues, Consumer<Connector> trial) {
    return recording.get().answersAll(manifest, config(testValues), trial);
  }
}
