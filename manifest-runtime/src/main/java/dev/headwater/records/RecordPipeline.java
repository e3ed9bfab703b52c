package dev.headwater.records;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.template.Scope;
import dev.headwater.value.NonFinite;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns an extracted value into a finished record, or drops it. */
public final class RecordPipeline {
  private final Location extractor;
  private final @Nullable Filter filter;
  private final List<Transformation> transformations;
  private final boolean transformFirst;
  private final Transformation normalization;
  private volatile boolean warned;

  RecordPipeline(
      RecordSelector selector,
      List<Transformation> transformations,
      Supplier<Map<String, @Nullable Object>> schema,
      boolean clientSide) {
    this.extractor = selector.extractor().location();
    this.filter = selector.recordFilter();
    this.transformations = transformations;
    this.transformFirst =
        Objects.requireNonNullElse(selector.transformBeforeFiltering(), clientSide);
    this.normalization = selector.schemaNormalization().open(schema);
  }

  /**
   * Returns null for a record that is dropped.
   *
   * @param inRange the cursor's own filter
   */
  public @Nullable Map<String, @Nullable Object> shape(
      @Nullable Object extracted, Scope page, Predicate<Map<String, @Nullable Object>> inRange) {
    Scope scope = page.with("record", extracted);
    Map<String, @Nullable Object> record = Values.asObject(extracted);
    if (record == null) {
      if (filter != null && !filter.keeps(scope)) {
        return null;
      }
      throw Failure.system(
          extractor,
          "a record must be an object, but this path leads to "
              + Values.kindOf(extracted)
              + cureFor(extracted));
    }
    if (transformFirst) {
      transform(record, scope);
    }
    if (!inRange.test(record) || (filter != null && !filter.keeps(scope))) {
      return null;
    }
    if (!transformFirst) {
      transform(record, scope);
    }
    normalization.apply(record, scope);
    if (!warned && NonFinite.occursIn(record)) {
      warnOfNonFinite(record, scope);
    }
    return record;
  }

  private static String cureFor(@Nullable Object extracted) {
    if (extracted instanceof List<?>) {
      return "; add \"*\" to it to take the items, or use TableExtractor for rows of cells";
    }
    return extracted == null ? "" : "; use ScalarExtractor for a list of plain values";
  }

  private void warnOfNonFinite(Map<String, @Nullable Object> record, Scope scope) {
    warned = true;
    record.forEach(
        (field, value) -> {
          if (NonFinite.occursIn(value)) {
            scope.warn(
                "%s: \"%s\" holds NaN or Infinity, which JSON cannot spell, so records have null wherever they held one; to keep it as text, set the field with AddFields and value_type string"
                    .formatted(extractor, field));
          }
        });
  }

  private void transform(Map<String, @Nullable Object> record, Scope scope) {
    Object deletedAt = null;
    for (Transformation transformation : transformations) {
      transformation.apply(record, scope);
      if (deletedAt == null && transformation instanceof MarkDeleted) {
        deletedAt = record.get(MarkDeleted.FIELD);
      }
    }
    // A later step may replace the record or rename its keys, which must not undo a deletion.
    if (deletedAt != null) {
      record.put(MarkDeleted.FIELD, deletedAt);
    }
  }
}
