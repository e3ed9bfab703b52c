package dev.headwater.server.syncs;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.SyncApi.SyncActivity;
import dev.headwater.server.api.SyncApi.SyncMessage;
import dev.headwater.server.api.SyncApi.SyncRun;
import dev.headwater.server.api.SyncApi.SyncStatus;
import dev.headwater.server.api.SyncApi.SyncTable;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.api.SyncApi.TableCell;
import dev.headwater.server.api.SyncApi.TableColumn;
import dev.headwater.server.api.SyncApi.TableRow;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.sync.sql.DuckDbPreview;
import dev.headwater.sync.store.Anomalies;
import dev.headwater.sync.store.RunRecord;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the IDE shows of an environment's DuckDB file, which may not exist yet. */
record SyncedDatabase(Path file) {
  private static final int MAX_RUNS = 30;
  private static final int MAX_ROWS = 100;

  SyncView view(Path workspace, ManifestFile manifest, @Nullable BackgroundSync sync) {
    String shown = workspace.relativize(file).toString();
    // Asked before the database is, so that a sync said to be over has all its rows there.
    String running = sync == null ? null : sync.runningId();
    List<SyncActivity> activity = sync == null || running == null ? List.of() : sync.activity();
    List<SyncMessage> messages = sync == null ? List.of() : sync.messages();
    if (!Files.exists(file)) {
      return new SyncView(shown, running, activity, messages, List.of(), List.of());
    }
    return DuckDbPreview.read(
        file,
        preview ->
            new SyncView(
                shown, running, activity, messages, tables(preview), runs(preview, manifest)));
  }

  TableRows rows(String table) {
    DuckDbPreview.Sample sample =
        Files.exists(file)
            ? DuckDbPreview.read(file, preview -> preview.newestRows(table, MAX_ROWS)).orElse(null)
            : null;
    if (sample == null) {
      throw ApiException.notFound("No sync has made a table \"" + table + "\".");
    }
    return new TableRows(
        sample.columns().stream()
            .map(column -> new TableColumn(column.name(), column.type()))
            .toList(),
        sample.rows().stream()
            .map(row -> new TableRow(row.stream().map(TableCell::new).toList()))
            .toList());
  }

  private static List<SyncTable> tables(DuckDbPreview preview) {
    return preview.tables().stream()
        .map(table -> new SyncTable(table.name(), table.rows()))
        .toList();
  }

  private static List<SyncRun> runs(DuckDbPreview preview, ManifestFile manifest) {
    List<RunRecord> history = preview.runs(MAX_RUNS);
    List<SyncRun> runs = new ArrayList<>();
    for (RunRecord run : history) {
      List<String> notes = new ArrayList<>();
      if (!run.error().isEmpty()) {
        notes.add(manifest.shorten(run.error()));
      }
      for (RunRecord.StreamRun stream : run.streams()) {
        Anomalies.of(run, stream, history)
            .forEach(flag -> notes.add(stream.stream() + ": " + flag));
        stream.doubts().forEach(doubt -> notes.add(manifest.shorten(doubt.message())));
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
}
