package dev.headwater.sync.sql.tables;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Failure;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.value.Json;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads raw rows back in batches, since a driver holds a query's whole result in memory. */
final class RawScan {
  private static final long FIRST_BATCH = 64;
  private static final long MAX_BATCH = 50_000;
  private static final long BATCH_CHARACTERS = 8 << 20;

  private RawScan() {}

  /** Gives the records whose numbers are higher than this one, in their order. */
  static void forEach(StreamTables tables, long from, Consumer<@Nullable Object> records) {
    forEach(tables, from, "TRUE", records);
  }

  /** The same, of the rows that meet a condition. */
  static void forEach(
      StreamTables tables, long from, String condition, Consumer<@Nullable Object> records) {
    Database database = tables.database();
    RowIds ids = tables.ids();
    database.index(tables.names().raw(), "_airbyte_ab_id", "btree");
    long batch = FIRST_BATCH;
    for (long done = from; done < tables.stream().position().lastRow(); ) {
      List<String> rows =
          database.texts(
              """
              SELECT CAST(_airbyte_data AS TEXT) FROM %s
              WHERE %s AND %s AND _airbyte_ab_id <= CAST('%s' AS UUID) ORDER BY _airbyte_ab_id"""
                  .formatted(tables.raw(), condition, ids.after(done), ids.id(done + batch)));
      long characters = 1;
      for (String row : rows) {
        characters += row.length();
        records.accept(parse(row, tables));
      }
      done = rows.isEmpty() ? beforeNext(tables, condition, done + batch) : done + batch;
      long affordable = rows.size() * BATCH_CHARACTERS / characters;
      batch = Math.max(1, Math.min(Math.min(batch * 8, MAX_BATCH), affordable));
    }
  }

  /** Numbers have wide gaps where a read was resumed, and where rows were removed. */
  private static long beforeNext(StreamTables tables, String condition, long row) {
    List<String> next =
        tables
            .database()
            .texts(
                "SELECT _airbyte_ab_id FROM %s WHERE %s AND %s ORDER BY _airbyte_ab_id LIMIT 1"
                    .formatted(tables.raw(), condition, tables.ids().after(row)));
    return next.isEmpty() ? Long.MAX_VALUE : Math.max(row, RowIds.numberOf(next.get(0)) - 1);
  }

  private static @Nullable Object parse(String row, StreamTables tables) {
    try {
      return Json.parse(row);
    } catch (JsonProcessingException malformed) {
      throw Failure.config(
          null,
          "%s holds a row that is not JSON: %s"
              .formatted(tables.names().raw(), malformed.getOriginalMessage()));
    }
  }
}
