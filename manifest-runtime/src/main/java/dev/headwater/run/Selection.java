package dev.headwater.run;

import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stream that a catalog selects.
 *
 * @param cursorField the catalog's choice, or empty
 * @param schema the catalog's copy of the schema; null if there is no catalog
 * @param range what a backfill reads in place of the manifest's range
 */
public record Selection(
    String name,
    List<String> cursorField,
    @Nullable Map<String, @Nullable Object> schema,
    Range range) {
  /** A range of time. An end that is null stays as the manifest has it. */
  public record Range(@Nullable OffsetDateTime from, @Nullable OffsetDateTime until) {
    public static final Range UNCHANGED = new Range(null, null);
  }

  public Selection(
      String name, List<String> cursorField, @Nullable Map<String, @Nullable Object> schema) {
    this(name, cursorField, schema, Range.UNCHANGED);
  }
}
