package dev.headwater.sync.store;

import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.StreamId;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered of a stream.
 *
 * @param layout what the user has last synced or accepted
 * @param built what the typed tables have now; null if normalization has yet to make them
 */
public record StoredStream(
    StreamId id, TableNames tables, Layout layout, @Nullable Layout built, Position position) {
  public Mode mode() {
    return layout.mode();
  }

  public StoredStream at(Position other) {
    return new StoredStream(id, tables, layout, built, other);
  }

  public StoredStream withLayout(Layout other) {
    return new StoredStream(id, tables, other, built, position);
  }

  public StoredStream withBuilt(@Nullable Layout other) {
    return new StoredStream(id, tables, layout, other, position);
  }
}
