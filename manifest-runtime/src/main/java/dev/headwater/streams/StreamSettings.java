package dev.headwater.streams;

import dev.headwater.records.Transformation;
import dev.headwater.state.IncrementalSync;
import dev.headwater.state.SliceProgress;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a retriever needs to know of its stream.
 *
 * @param firstRead whether the stream has no saved state
 * @param emitsAtOnce whether a record leaves as it is found, with no job or file to see to
 */
public record StreamSettings(
    @Nullable IncrementalSync incrementalSync,
    List<Transformation> transformations,
    List<List<String>> primaryKey,
    Supplier<Map<String, @Nullable Object>> schema,
    boolean firstRead,
    boolean emitsAtOnce) {
  /** For a retriever that serves no stream. */
  static final StreamSettings NONE =
      new StreamSettings(null, List.of(), List.of(), Map::of, false, false);

  boolean isDataFeed() {
    return incrementalSync != null && incrementalSync.isDataFeed();
  }

  public boolean isClientSide() {
    return incrementalSync != null && incrementalSync.isClientSideIncremental();
  }

  /** Keeps the records of a slice's range, where the API does not filter by the cursor. */
  public Predicate<Map<String, @Nullable Object>> inRangeOf(SliceProgress slice) {
    return isClientSide()
        ? record -> slice.positionOf(record) == SliceProgress.Position.WITHIN
        : record -> true;
  }
}
