package dev.headwater.sync.plan;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.Shape;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a destination can give a stream's tables the shape that was chosen. */
record ShapeCheck(ConfiguredStream stream, Inventory inventory) {
  void requireSupport() {
    List<String> chosen = stream.shape().chosen();
    if (!chosen.isEmpty() && !inventory.shapesTables()) {
      throw Failure.config(
          null,
          "this destination makes its own tables, so it cannot honour %s; leave that out, or sync to DuckDB or PostgreSQL"
              .formatted(String.join(" and ", chosen)));
    }
  }

  /**
   * The layout to compare with. Going back to the shape that the tables still have is no change.
   */
  @Nullable StreamLayout baseline(@Nullable StoredStream before) {
    if (before == null) {
      return null;
    }
    StreamLayout layout = before.layout();
    StreamLayout built = before.built();
    return built != null
            && built.shape().equals(stream.shape())
            && !layout.shape().equals(built.shape())
        ? new StreamLayout(
            layout.mode(), layout.key(), layout.cursor(), built.columns(), built.shape())
        : layout;
  }

  /** Refuses a rebuild that would lose rows. A read that replaces them all can lose none. */
  void requireRawRows(StoredStream stored) {
    StreamLayout built = stored.built();
    if (built == null
        || built.shape().equals(stored.layout().shape())
        || stored.mode() == Mode.OVERWRITE) {
      return;
    }
    long lost = inventory.rowsWithoutRaw(stored);
    if (lost > 0) {
      throw new Failure(
          SyncError.RAW_ROWS_MISSING,
          null,
          "the tables cannot be rebuilt for the new choices, since the raw table lacks %s of their rows; nothing was written"
              .formatted(lost));
    }
  }

  String tableName(Collection<StoredStream> others) {
    Shape shape = stream.shape();
    StreamId id = stream.id();
    return inventory.nameFor(
        new StreamId(shape.spell(id.namespace()), shape.spell(id.name())), others);
  }

  /** A table's name is part of its rows' ids, so a change of names reaches only its columns. */
  Optional<String> keptName(@Nullable StoredStream before) {
    if (before == null
        || before.layout().shape().names() == stream.shape().names()
        || before.name().equals(tableName(List.of()))) {
      return Optional.empty();
    }
    return Optional.of("the table %s keeps its name, since it exists".formatted(before.name()));
  }
}
