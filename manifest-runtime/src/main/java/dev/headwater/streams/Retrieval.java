package dev.headwater.streams;

import dev.headwater.records.Transformation;
import dev.headwater.state.IncrementalSync;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a retriever needs to know of its stream.
 *
 * @param firstRead whether the stream has no saved state
 */
public record Retrieval(
    @Nullable IncrementalSync incrementalSync,
    List<Transformation> transformations,
    List<List<String>> primaryKey,
    Supplier<Map<String, @Nullable Object>> schema,
    boolean firstRead) {
  /** For a retriever that serves no stream. */
  static final Retrieval NONE = new Retrieval(null, List.of(), List.of(), Map::of, false);

  boolean isDataFeed() {
    return incrementalSync != null && incrementalSync.isDataFeed();
  }

  public boolean isClientSide() {
    return incrementalSync != null && incrementalSync.isClientSideIncremental();
  }
}
