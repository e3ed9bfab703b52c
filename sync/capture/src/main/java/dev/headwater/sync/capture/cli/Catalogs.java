package dev.headwater.sync.capture.cli;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.protocol.CatalogEntry;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.StreamChoice;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches a configured catalog with the tables that a database has now. */
final class Catalogs {
  private Catalogs() {}

  /**
   * Reports each stream that the database lacks, and fails if that leaves none.
   *
   * @param catalog null for every stream
   */
  static List<ConfiguredStream> choose(
      List<OfferedStream> offered, @Nullable Node catalog, Messages messages) {
    List<Node> entries =
        catalog == null
            ? offered.stream().map(Catalogs::entryOf).toList()
            : CatalogEntry.nodesIn(catalog).items();
    Map<StreamId, OfferedStream> byId = new LinkedHashMap<>();
    offered.forEach(stream -> byId.put(stream.id(), stream));
    Map<StreamId, ConfiguredStream> chosen = new LinkedHashMap<>();
    Map<StreamId, Failure> unknown = new LinkedHashMap<>();
    for (Node entry : entries) {
      StreamId id = CatalogEntry.read(entry).stream().id();
      OfferedStream stream = byId.get(id);
      if (stream == null) {
        List<String> names = byId.keySet().stream().map(StreamId::toString).toList();
        String hint = Suggestions.didYouMean(id.toString(), names);
        unknown.put(
            id, Failure.config(entry.location(), "the database offers no stream " + id + hint));
      } else if (chosen.put(id, configure(stream, entry, messages)) != null) {
        throw Failure.config(entry.location(), "the catalog lists the stream " + id + " twice");
      }
    }
    if (chosen.isEmpty() && !unknown.isEmpty()) {
      throw unknown.values().iterator().next();
    }
    unknown.forEach(messages::skipped);
    return List.copyOf(chosen.values());
  }

  private static Node entryOf(OfferedStream stream) {
    return Node.of(stream.id().describe("name"), Location.of("the database"));
  }

  /** How a full refresh is written is the destination's affair, and Airbyte may deduplicate it. */
  private static ConfiguredStream configure(OfferedStream stream, Node entry, Messages messages) {
    Node read =
        Mode.FULL_APPEND.reading().equals(entry.valueAt("sync_mode"))
            ? Node.of(inFull(stream), entry.location())
            : entry;
    return ConfiguredStream.of(stream, read, StreamChoice.NONE, messages.progress()::warn);
  }

  private static Object inFull(OfferedStream stream) {
    return Map.of("stream", stream.id().describe("name"), "sync_mode", Mode.FULL_APPEND.reading());
  }
}
