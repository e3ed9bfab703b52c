package dev.headwater.sync.sql.database;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.store.StreamLayout;
import java.util.List;

/** How much a row can hold, in a database where a stream can be too wide for a table. */
public interface RowLimit {
  /** How many fields can have a column, if normalization also reads so many other values. */
  int maxColumns(int otherValues);

  /** So many fit whatever they hold. */
  int safeColumns();

  /** SQL for whether a row of these values may be too big. It errs only towards yes. */
  String isExceeded(List<FieldType> types, List<String> values);

  /** The clauses of ALTER TABLE that keep these columns and the overflow to that estimate. */
  String withoutCompression(List<StreamLayout.Column> columns);

  /** SQL for an object of those of the fields that a raw row has, or null if it has none. */
  String pick(String data, List<String> fields);
}
