package dev.headwater.server.syncs;

import dev.headwater.protocol.Message.Level;
import dev.headwater.server.api.RunApi.LogLevel;
import dev.headwater.server.api.SyncApi.SyncActivity;
import dev.headwater.server.api.SyncApi.SyncMessage;
import dev.headwater.server.api.SyncApi.SyncRequest;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.RunInput;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.sync.RunHandle;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.Sync;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.progress.RunListener;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.progress.StreamProgress;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.time.Ticker;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One sync of the editor's text into a DuckDB file, and what it has said. */
final class BackgroundSync implements RunListener {
  // Not the connector's name, which may change while its database stays.
  static final String CONNECTION = "ide";
  private static final int MAX_MESSAGES = 50;

  private final ManifestFile file;
  private final ActiveRun run;
  private final List<SyncMessage> messages = new CopyOnWriteArrayList<>();
  private final RunHandle handle;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private volatile boolean stopping;
  private volatile boolean succeeded;

  BackgroundSync(RunInput input, ActiveRun run, Path database, SyncRequest request) {
    this.file = input.file();
    this.run = run;
    run.onCancel(() -> stopping = true);
    Connection connection =
        new Connection(
            CONNECTION,
            Endpoint.of(EditorSource.KIND),
            Endpoint.of("duckdb").with("file", database.toString()),
            null,
            List.of(),
            new Connection.Policies(
                Boolean.TRUE.equals(request.acceptSchemaChange()),
                false,
                Boolean.TRUE.equals(request.acceptDoubts())));
    RunOptions mode =
        Boolean.TRUE.equals(request.refresh()) ? RunOptions.refresh(List.of()) : RunOptions.SYNC;
    this.handle =
        new Sync(Map.of(), Ticker.SYSTEM, List.of(new EditorSource(input, run)), List.of())
            .newRun(connection, mode, this);
  }

  @Override
  public void message(RunMessage message) {
    // An error is always kept, since it says why the sync failed and what can be accepted.
    if (messages.size() < MAX_MESSAGES || message.level() == Level.ERROR) {
      String text = file.shorten(message.toString());
      String code = message.code() == null ? null : message.code().name();
      messages.add(new SyncMessage(LogLevel.valueOf(message.level().name()), text, code));
    }
  }

  void run() {
    try (run) {
      run.onCancel(handle::cancel);
      RunResult result = handle.execute();
      succeeded = result.status() == RunRecord.Status.SUCCEEDED;
      if (result.status() == RunRecord.Status.INTERRUPTED && result.record() == null) {
        inform("the sync was stopped");
      }
      if (run.exceededLimit() != null) {
        String text = run.exceededLimit() + "; sync again to go on from the last commit";
        messages.add(new SyncMessage(LogLevel.WARN, text, null));
      }
    } finally {
      ended.complete(null);
    }
  }

  /** Stops it and waits until its database is closed. Returns whether it has more to do. */
  boolean pause(RunPool pool) {
    boolean stoppedBefore = stopping;
    pool.cancel(run.id());
    ended.join();
    return !stoppedBefore && !succeeded;
  }

  void inform(String text) {
    messages.add(new SyncMessage(LogLevel.INFO, text, null));
  }

  /** The id to cancel it by, or null once it is over. */
  @Nullable String runningId() {
    return ended.isDone() ? null : run.id();
  }

  List<SyncMessage> messages() {
    return List.copyOf(messages);
  }

  List<SyncActivity> activity() {
    return handle.progress().stream().map(BackgroundSync::activity).toList();
  }

  private static SyncActivity activity(StreamProgress progress) {
    RunRecord.StreamRun stream = progress.committed();
    return new SyncActivity(
        stream.stream(),
        progress.read(),
        stream.status() == RunRecord.Status.RUNNING
            ? progress.activity()
            : stream.status().name().toLowerCase(Locale.ROOT));
  }
}
