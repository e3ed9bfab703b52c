package dev.headwater.engine;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.protocol.CatalogEntry;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to read.
 *
 * @param catalog the streams to read, or null for all
 * @param only narrows those to the given names, unless it is empty
 * @param states each stream's saved state
 * @param strict whether a doubt fails its stream
 */
public record ReadRequest(
    @Nullable Catalog catalog,
    List<String> only,
    Map<String, Node> states,
    Limits limits,
    CheckpointInterval checkpoints,
    boolean strict) {
  /** Every stream, from its beginning to its end. */
  public static final ReadRequest ALL =
      new ReadRequest(null, List.of(), Map.of(), Limits.NONE, CheckpointInterval.DEFAULT, false);

  public ReadRequest withCatalog(@Nullable Catalog catalog) {
    return new ReadRequest(catalog, only, states, limits, checkpoints, strict);
  }

  public ReadRequest withOnly(List<String> only) {
    return new ReadRequest(catalog, only, states, limits, checkpoints, strict);
  }

  public ReadRequest withStates(Map<String, Node> states) {
    return new ReadRequest(catalog, only, states, limits, checkpoints, strict);
  }

  public ReadRequest withLimits(Limits limits) {
    return new ReadRequest(catalog, only, states, limits, checkpoints, strict);
  }

  public ReadRequest withCheckpoints(CheckpointInterval checkpoints) {
    return new ReadRequest(catalog, only, states, limits, checkpoints, strict);
  }

  /** The streams that a user selected, and where. */
  public record Catalog(List<Selection> streams, Location location) {
    /** Reads a configured catalog. The output of {@code discover} is accepted as one too. */
    public static Catalog read(Node file) {
      Node.Sequence nodes = CatalogEntry.nodesIn(file);
      List<Selection> streams = new ArrayList<>();
      for (Node node : nodes.items()) {
        CatalogEntry entry = CatalogEntry.read(node);
        OfferedStream stream = entry.stream();
        streams.add(new Selection(stream.id().name(), entry.cursor(), stream.declaredSchema()));
      }
      return new Catalog(streams, nodes.location());
    }
  }
}
