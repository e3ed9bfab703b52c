package dev.headwater.sync.sql.tables;

import dev.headwater.sync.sql.database.ReservedColumns;
import dev.headwater.sync.store.Inference;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import java.util.List;
import java.util.function.Consumer;

/**
 * Fits a layout to the raw rows that are about to be typed. That happens in their transaction, so
 * the layout is committed with them or not at all.
 */
final class InferredColumns {
  private InferredColumns() {}

  static StreamTables addTo(StreamTables tables, Consumer<Warning> warnings) {
    StoredStream stream = tables.stream();
    StreamLayout layout = stream.layout();
    if (!layout.shape().infers()) {
      return tables;
    }
    Inference inference = new Inference(layout.columns(), layout.shape());
    RawScan.forEach(
        tables, knowsOldRows(stream) ? stream.position().normalizedRow() : 0, inference::see);
    List<String> leftOut = inference.leftOut();
    if (!leftOut.isEmpty()) {
      warnings.accept(
          new Warning(
              "a table has at most %s inferred columns, so further fields are only in %s: %s"
                  .formatted(
                      Inference.MAX_COLUMNS, tables.names().raw(), Warning.firstOf(leftOut))));
    }
    StreamLayout fitted = layout.withColumns(inference.columns(ReservedColumns.NAMES));
    return new StreamTables(tables.database(), stream.withLayout(fitted), tables.ids());
  }

  /** Finds the columns that all raw rows need, after those have been rewritten. */
  static StoredStream refit(StreamTables tables) {
    StreamLayout layout = tables.stream().layout();
    if (!layout.shape().infers()) {
      return tables.stream();
    }
    Inference inference = new Inference(layout.columns(), layout.shape());
    RawScan.forEach(tables, 0, inference::see);
    return tables.stream().withLayout(layout.withColumns(inference.columns(ReservedColumns.NAMES)));
  }

  /** A layout forgets its columns when its shape changes. */
  private static boolean knowsOldRows(StoredStream stream) {
    StreamLayout built = stream.built();
    return built != null && built.shape().equals(stream.layout().shape());
  }
}
