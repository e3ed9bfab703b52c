package dev.headwater.sync.sql.tables;

import static dev.headwater.sync.sql.database.Database.quote;

import dev.headwater.sync.sql.database.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Passes a column's values through Java, so that the hash key never reaches the database. */
record ValueRewrite(Database database, String table) {
  private static final String CHANGES = "_headwater_changes";
  private static final int BATCH = 5_000;

  /** Gives a value's new text, or null if it stays. */
  interface Edit {
    @Nullable String apply(long row, String text);
  }

  private record Cell(String id, String text) {}

  /** The type is the column's own, in SQL. */
  void run(String column, String type, Edit edit) {
    String rows = database.table(table) + " WHERE " + quote(column) + " IS NOT NULL";
    database.execute("CREATE TEMPORARY TABLE " + CHANGES + " (id TEXT, text TEXT)");
    List<String> starts =
        database.texts(
            """
            SELECT CAST(id AS TEXT) FROM (
              SELECT _airbyte_ab_id AS id, row_number() OVER (ORDER BY _airbyte_ab_id) AS place FROM %s
            ) numbered WHERE place %% %s = 1 ORDER BY place"""
                .formatted(rows, BATCH));
    for (int i = 0; i < starts.size(); i++) {
      String range = " AND _airbyte_ab_id >= CAST('%s' AS UUID)".formatted(starts.get(i));
      if (i + 1 < starts.size()) {
        range += " AND _airbyte_ab_id < CAST('%s' AS UUID)".formatted(starts.get(i + 1));
      }
      collect(
          database.query(
              "SELECT CAST(_airbyte_ab_id AS TEXT), CAST(%s AS TEXT) FROM %s%s"
                  .formatted(quote(column), rows, range),
              row -> new Cell(row.getString(1), row.getString(2))),
          edit);
    }
    database.analyze(CHANGES);
    database.execute(
        """
        UPDATE %s AS stale SET %s = CAST(changes.text AS %s) FROM %s changes
        WHERE stale._airbyte_ab_id = CAST(changes.id AS UUID)"""
            .formatted(database.table(table), quote(column), type, CHANGES));
    database.execute("DROP TABLE " + CHANGES);
  }

  private void collect(List<Cell> cells, Edit edit) {
    List<String> ids = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (Cell cell : cells) {
      long row = UUID.fromString(cell.id()).getLeastSignificantBits() & Long.MAX_VALUE;
      String text = edit.apply(row, cell.text());
      if (text != null) {
        ids.add(cell.id());
        texts.add(text);
      }
    }
    database.execute(
        "INSERT INTO " + CHANGES + " SELECT unnest(CAST(? AS TEXT[])), unnest(CAST(? AS TEXT[]))",
        ids,
        texts);
  }
}
