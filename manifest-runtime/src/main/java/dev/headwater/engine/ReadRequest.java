package dev.headwater.engine;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.run.Selection;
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
  public ReadRequest(
      @Nullable Catalog catalog,
      List<String> only,
      Map<String, Node> states,
      Limits limits,
      CheckpointInterval checkpoints) {
    this(catalog, only, states, limits, checkpoints, false);
  }

  public ReadRequest(
      @Nullable Catalog catalog, List<String> only, Map<String, Node> states, Limits limits) {
    this(catalog, only, states, limits, CheckpointInterval.DEFAULT);
  }

  /** The streams that a user selected, and where. */
  public record Catalog(List<Selection> streams, Location location) {}
}
