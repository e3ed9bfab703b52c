package dev.headwater.server.runs;

import static java.util.stream.Collectors.joining;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.SyncApi.SyncRun;
import dev.headwater.server.api.SyncApi.SyncStatus;
import dev.headwater.server.api.SyncApi.SyncTable;
import dev.headwater.server.api.SyncApi.TableCell;
import dev.headwater.server.api.SyncApi.TableColumn;
import dev.headwater.server.api.SyncApi.TableRow;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.sync.database.Database;
import dev.headwater.sync.sql.History;
import dev.headwater.sync.store.Anomalies;
import dev.headwater.sync.store.RunRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** What the IDE shows of a synced database. */
record SyncedData(Database database) {
  private static final int MAX_RUNS = 30;
  private static final int MAX_ROWS = 100;
  private static final int LONGEST_VALUE = 500;

  List<SyncTable> tables() {
    return names().stream()
        .map(
            name ->
                new SyncTable(
                    name, database.number("SELECT count(*) FROM " + database.table(name))))
        .toList();
  }

  List<SyncRun> runs(UnaryOperator<String> shorten) {
    List<RunRecord> history = History.read(database, null, null, MAX_RUNS);
    List<SyncRun> runs = new ArrayList<>();
    for (RunRecord run : history) {
      List<String> notes = new ArrayList<>();
      if (!run.error().isEmpty()) {
        notes.add(shorten.apply(run.error()));
      }
      for (RunRecord.StreamRun stream : run.streams()) {
        Anomalies.of(run, stream, history)
            .forEach(flag -> notes.add(stream.stream() + ": " + flag));
        stream.doubts().forEach(doubt -> notes.add(shorten.apply(doubt.message())));
      }
      runs.add(
          new SyncRun(
              run.number(),
              run.startedAt().toString(),
              SyncStatus.valueOf(run.status().name()),
              run.records(),
              run.streams().stream().mapToLong(RunRecord.StreamRun::bytes).sum(),
              run.endedAt() == null
                  ? 0
                  : Duration.between(run.startedAt(), run.endedAt()).toMillis(),
              notes));
    }
    return runs;
  }

  TableRows rows(String table) {
    if (!names().contains(table)) {
      throw noSuchTable(table);
    }
    List<TableColumn> columns =
        database.query(
            "DESCRIBE " + database.table(table),
            row -> new TableColumn(row.getString(1), row.getString(2)));
    String newest =
        "SELECT %s FROM %s ORDER BY _airbyte_ab_id DESC LIMIT %s"
            .formatted(
                columns.stream().map(SyncedData::asText).collect(joining(", ")),
                database.table(table),
                MAX_ROWS);
    return new TableRows(
        columns,
        database.query(
            newest,
            row -> {
              List<TableCell> cells = new ArrayList<>();
              for (int i = 1; i <= columns.size(); i++) {
                cells.add(new TableCell(row.getString(i)));
              }
              return new TableRow(cells);
            }));
  }

  static ApiException noSuchTable(String table) {
    return ApiException.notFound("No sync has made a table \"" + table + "\".");
  }

  private List<String> names() {
    return database.texts(
        """
        SELECT table_name FROM duckdb_columns()
        WHERE column_name = '_airbyte_ab_id' AND schema_name = current_schema()
          AND NOT starts_with(table_name, '_airbyte_tmp_')
        ORDER BY starts_with(table_name, '_airbyte_raw_'), table_name""");
  }

  /** Text keeps a number's digits in the browser. A decimal's padding is not worth showing. */
  private static String asText(TableColumn column) {
    String text =
        "left(CAST(%s AS TEXT), %s)".formatted(Database.quote(column.name()), LONGEST_VALUE);
    return column.type().startsWith("DECIMAL")
        ? "regexp_replace(" + text + ", '([.]..[0-9]*?)0+$', '\\1')"
        : text;
  }
}
