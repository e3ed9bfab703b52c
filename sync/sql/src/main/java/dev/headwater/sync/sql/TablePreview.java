package dev.headwater.sync.sql;

import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.DatabaseAddress;
import dev.headwater.sync.sql.duckdb.DuckDbFile;
import dev.headwater.sync.sql.store.SqlHistory;
import dev.headwater.sync.store.RunRecord;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Shows what syncs have put into a database. */
public final class TablePreview {
  private static final int MAX_VALUE_LENGTH = 500;

  private final Database database;

  public record Table(String name, long rows) {}

  public record Column(String name, String type) {}

  /** Some rows of a table. The values are text, so that a number keeps its digits. */
  public record Sample(List<Column> columns, List<List<@Nullable String>> rows) {}

  private TablePreview(Database database) {
    this.database = database;
  }

  /** Reads a destination that other processes write. Empty if its file is not there yet. */
  public static <T> Optional<T> read(
      Endpoint destination, Map<String, String> environment, Function<TablePreview, T> reader) {
    DatabaseAddress address =
        switch (destination.kind()) {
          case "duckdb" -> new DuckDbDestinationFactory().address(destination, environment);
          case "postgresql" -> new PostgresDestinationFactory().address(destination, environment);
          default -> throw Failure.config(null, "this destination's tables cannot be shown");
        };
    if (!address.exists()) {
      return Optional.empty();
    }
    try (Database database = address.openToRead(destination.textOrNull("schema"))) {
      return Optional.of(database.inTransaction(() -> reader.apply(new TablePreview(database))));
    }
  }

  /** Gives the reader one consistent view of a DuckDB file that this process may be writing. */
  public static <T> T read(Path path, Function<TablePreview, T> reader) {
    // DuckDB cannot open a file to read only while this process has it open to write.
    try (Database database = new DuckDbFile(path).open(null)) {
      return database.inTransaction(() -> reader.apply(new TablePreview(database)));
    }
  }

  /** The typed tables, and then the raw ones. */
  public List<Table> tables() {
    return names().stream()
        .map(name -> new Table(name, database.count(database.table(name))))
        .toList();
  }

  /** The newest runs, oldest first. */
  public List<RunRecord> runs(int limit) {
    return SqlHistory.read(database, null, null, limit);
  }

  /** Empty if no sync has made the table. */
  public Optional<Sample> newestRows(String table, int limit) {
    if (!names().contains(table)) {
      return Optional.empty();
    }
    List<Column> columns =
        database.query(
            """
            SELECT column_name, upper(data_type) FROM information_schema.columns
            WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position""",
            row -> new Column(row.getString(1), row.getString(2)),
            database.schema(),
            table);
    String newest =
        "SELECT %s FROM %s ORDER BY _airbyte_ab_id DESC LIMIT ?"
            .formatted(
                columns.stream().map(TablePreview::asText).collect(joining(", ")),
                database.table(table));
    return Optional.of(new Sample(columns, database.query(newest, TablePreview::valuesOf, limit)));
  }

  private static List<@Nullable String> valuesOf(ResultSet row) throws SQLException {
    List<@Nullable String> values = new ArrayList<>();
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      values.add(row.getString(i));
    }
    return values;
  }

  /** A view is left out, since one in a file from elsewhere may read any file or address. */
  private List<String> names() {
    return database.texts(
        """
        SELECT table_name FROM information_schema.columns
        JOIN information_schema.tables USING (table_catalog, table_schema, table_name)
        WHERE column_name = '_airbyte_ab_id' AND table_schema = ? AND table_type = 'BASE TABLE'
          AND NOT starts_with(table_name, '_airbyte_tmp_')
        ORDER BY starts_with(table_name, '_airbyte_raw_'), table_name""",
        database.schema());
  }

  /** A decimal's padding is not worth showing. */
  private static String asText(Column column) {
    String text =
        "left(CAST(%s AS TEXT), %s)".formatted(Database.quote(column.name()), MAX_VALUE_LENGTH);
    return column.type().startsWith("DECIMAL")
        ? "regexp_replace(" + text + ", '([.]..[0-9]*?)0+$', '\\1')"
        : text;
  }
}
