package dev.headwater.server.runs;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.SyncApi.SyncRun;
import dev.headwater.server.api.SyncApi.SyncStatus;
import dev.headwater.server.api.SyncApi.SyncTable;
import dev.headwater.server.api.SyncApi.TableCell;
import dev.headwater.server.api.SyncApi.TableColumn;
import dev.headwater.server.api.SyncApi.TableRow;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.sync.sql.DuckDbPreview;
import dev.headwater.sync.store.Anomalies;
import dev.headwater.sync.store.RunRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** What the IDE shows of a synced database. */
record SyncedData(DuckDbPreview preview) {
  private static final int MAX_RUNS = 30;
  private static final int MAX_ROWS = 100;

  List<SyncTable> tables() {
    return preview.tables().stream()
        .map(table -> new SyncTable(table.name(), table.rows()))
        .toList();
  }

  List<SyncRun> runs(UnaryOperator<String> shorten) {
    List<RunRecord> history = preview.runs(MAX_RUNS);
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
    DuckDbPreview.Sample sample =
        preview.newestRows(table, MAX_ROWS).orElseThrow(() -> noSuchTable(table));
    return new TableRows(
        sample.columns().stream()
            .map(column -> new TableColumn(column.name(), column.type()))
            .toList(),
        sample.rows().stream()
            .map(row -> new TableRow(row.stream().map(TableCell::new).toList()))
            .toList());
  }

  static ApiException noSuchTable(String table) {
    return ApiException.notFound("No sync has made a table \"" + table + "\".");
  }
}
