package dev.headwater.server.runs;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.RunApi.LogLevel;
import dev.headwater.server.api.SyncApi.SyncActivity;
import dev.headwater.server.api.SyncApi.SyncMessage;
import dev.headwater.server.api.SyncApi.SyncRequest;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.RunFiles;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.sync.RunHandle;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.Sync;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.SyncMode;
import dev.headwater.sync.progress.RunListener;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.progress.StreamProgress;
import dev.headwater.sync.sql.DuckDbPreview;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.time.Ticker;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** Syncs the text in the editor into a local DuckDB, in the background. */
@Singleton
public final class Syncs {
  // Not the connector's name, which may change while its database stays.
  private static final String CONNECTION = "ide";
  private static final int MAX_MESSAGES = 50;

  private final Workspace workspace;
  private final Environments environments;
  private final RunFiles files;
  private final TestRuns runs;
  private final RunPool pool;
  private final ScheduledExecutorService executor;
  private final Map<Path, BackgroundSync> latest = new ConcurrentHashMap<>();

  Syncs(
      Workspace workspace,
      Environments environments,
      RunFiles files,
      TestRuns runs,
      RunPool pool,
      ScheduledExecutorService executor) {
    this.workspace = workspace;
    this.environments = environments;
    this.files = files;
    this.runs = runs;
    this.pool = pool;
    this.executor = executor;
  }

  public synchronized SyncView start(String connector, SyncRequest request) {
    Path file = databaseOf(connector, request.environment());
    BackgroundSync before = latest.get(file);
    if (before != null && before.running) {
      throw new ApiException(
          ErrorCode.BUSY, "A sync of this environment is running. Wait for it, or stop it.");
    }
    RunInput input = runs.input(connector, request.text(), request.environment());
    files.prepareDatabases(connector);
    Connection connection =
        new Connection(
            CONNECTION,
            Endpoint.of(EditorSource.KIND),
            Endpoint.of("duckdb").with("file", file.toString()),
            null,
            List.of(),
            new Connection.Policies(
                Boolean.TRUE.equals(request.acceptSchemaChange()),
                false,
                Boolean.TRUE.equals(request.acceptDoubts())));
    BackgroundSync sync =
        new BackgroundSync(
            input,
            pool.start(),
            connection,
            Boolean.TRUE.equals(request.refresh()) ? SyncMode.refresh(List.of()) : SyncMode.SYNC);
    latest.put(file, sync);
    executor.execute(sync::run);
    return view(connector, request.environment());
  }

  public SyncView view(String connector, @Nullable String environment) {
    Path file = databaseOf(connector, environment);
    String shown = workspace.root().relativize(file).toString();
    BackgroundSync sync = latest.get(file);
    // Asked before the database is, so that a sync said to be over has all its rows there.
    String running = sync != null && sync.running ? sync.run.id() : null;
    List<SyncActivity> activity =
        sync == null || running == null
            ? List.of()
            : sync.handle.progress().stream().map(Syncs::activity).toList();
    List<SyncMessage> messages = sync == null ? List.of() : List.copyOf(sync.messages);
    if (!Files.exists(file)) {
      return new SyncView(shown, running, activity, messages, List.of(), List.of());
    }
    return DuckDbPreview.read(
        file,
        preview -> {
          SyncedData data = new SyncedData(preview);
          return new SyncView(
              shown,
              running,
              activity,
              messages,
              data.tables(),
              data.runs(workspace.file(connector)::shorten));
        });
  }

  public TableRows rows(String connector, @Nullable String environment, String table) {
    Path file = databaseOf(connector, environment);
    if (!Files.exists(file)) {
      throw SyncedData.noSuchTable(table);
    }
    return DuckDbPreview.read(file, preview -> new SyncedData(preview).rows(table));
  }

  private Path databaseOf(String connector, @Nullable String environment) {
    return files.database(connector, environments.require(connector, environment));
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

  private static final class BackgroundSync implements RunListener {
    private final ManifestFile file;
    private final ActiveRun run;
    private final List<SyncMessage> messages = new CopyOnWriteArrayList<>();
    private final RunHandle handle;
    private volatile boolean running = true;

    BackgroundSync(RunInput input, ActiveRun run, Connection connection, SyncMode mode) {
      this.file = input.file();
      this.run = run;
      this.handle =
          new Sync(Map.of(), Ticker.SYSTEM, List.of(new EditorSource(input, run)), List.of())
              .newRun(connection, mode, this);
    }

    @Override
    public void message(RunMessage message) {
      if (messages.size() < MAX_MESSAGES) {
        String text = file.shorten(message.toString());
        String code = message.code() == null ? null : message.code().name();
        messages.add(new SyncMessage(LogLevel.valueOf(message.level().name()), text, code));
      }
    }

    void run() {
      try (run) {
        run.onCancel(handle::cancel);
        RunResult result = handle.execute();
        if (result.status() == RunRecord.Status.INTERRUPTED && result.record() == null) {
          messages.add(new SyncMessage(LogLevel.INFO, "the sync was stopped", null));
        }
        if (run.exceededLimit() != null) {
          String text = run.exceededLimit() + "; sync again to go on from the last commit";
          messages.add(new SyncMessage(LogLevel.WARN, text, null));
        }
      } finally {
        running = false;
      }
    }
  }
}
