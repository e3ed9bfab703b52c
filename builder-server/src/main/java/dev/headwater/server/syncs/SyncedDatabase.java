package dev.headwater.server.syncs;

import dev.headwater.server.api.SyncApi.SyncActivity;
import dev.headwater.server.api.SyncApi.SyncMessage;
import dev.headwater.server.api.SyncApi.SyncRun;
import dev.headwater.server.api.SyncApi.SyncStatus;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.sync.sql.TablePreview;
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

  SyncView view(Path workspace, ManifestFile manifest, @Nullable BackgroundSync sync) {
    String shown = workspace.relativize(file).toString();
    // Asked before the database is, so that a sync said to be over has all its rows there.
    String running = sync == null ? null : sync.runningId();
    List<SyncActivity> activity = sync == null || running == null ? List.of() : sync.activity();
    List<SyncMessage> messages = sync == null ? List.of() : sync.messages();
    if (!Files.exists(file)) {
      return new SyncView(shown, running, activity, messages, List.of(), List.of());
    }
    return TablePreview.read(
        file,
        preview ->
            new SyncView(
                shown,
                running,
                activity,
                messages,
                TableViews.tables(preview),
                runs(preview, manifest)));
  }

  TableRows rows(String table) {
    if (!Files.exists(file)) {
      throw TableViews.missing(table);
    }
    return TablePreview.read(file, preview -> TableViews.rows(preview, table));
  }

  private static List<SyncRun> runs(TablePreview preview, ManifestFile manifest) {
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
