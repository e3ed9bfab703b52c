package dev.headwater.server.connections;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ConnectionApi.ConnectionActivity;
import dev.headwater.server.api.ConnectionApi.ConnectionBacklog;
import dev.headwater.server.api.ConnectionApi.ConnectionList;
import dev.headwater.server.api.ConnectionApi.ConnectionLogLine;
import dev.headwater.server.api.ConnectionApi.ConnectionPause;
import dev.headwater.server.api.ConnectionApi.ConnectionRun;
import dev.headwater.server.api.ConnectionApi.ConnectionRunKind;
import dev.headwater.server.api.ConnectionApi.ConnectionView;
import dev.headwater.server.api.RunApi.LogLevel;
import dev.headwater.server.api.SyncApi.SyncActivity;
import dev.headwater.server.api.SyncApi.SyncMessage;
import dev.headwater.server.api.SyncApi.SyncStatus;
import dev.headwater.server.workspace.ConnectionFiles;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.report.BacklogLimits;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.ConnectionStatus;
import dev.headwater.sync.schedule.Run;
import dev.headwater.sync.schedule.Scheduler;
import dev.headwater.sync.store.RunRecord;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the browser sees of the scheduler. */
@Singleton
record ConnectionViews(
    Scheduler scheduler, ConnectionFiles files, ConnectionEditing editing, ConnectionRules rules) {
  private static final int MAX_RUNS = 30;

  ConnectionList list() {
    return new ConnectionList(
        scheduler.runsSchedules(),
        rules.isShared(),
        Instant.now().toString(),
        scheduler.connections().stream().map(this::view).toList());
  }

  List<ConnectionLogLine> log(String name, long run, int skipped) {
    UnaryOperator<String> clean = cleaner(name);
    return scheduler.log(name, run, Math.max(0, skipped)).stream()
        .map(line -> new ConnectionLogLine(line.at().toString(), message(line.message(), clean)))
        .toList();
  }

  /** Makes a message about this connection fit for the browser. */
  UnaryOperator<String> cleaner(String name) {
    HiddenText hidden = editing.hide(files.read(name));
    return message -> editing.shorten(hidden.mask(message));
  }

  private ConnectionView view(ConnectionStatus status) {
    String name = status.name();
    String version = "";
    String route = "";
    String problem = status.problem();
    List<String> toReview = List.of();
    boolean edited = false;
    Node written = null;
    BacklogLimits limits = BacklogLimits.DEFAULT;
    UnaryOperator<String> clean = editing::shorten;
    try {
      String text = files.read(name);
      HiddenText hidden = editing.hide(text);
      clean = message -> editing.shorten(hidden.mask(message));
      version = files.fingerprint(text);
      edited = isEditedSinceSync(status);
      String shown = hidden.shown();
      written = HiddenText.parse(shown);
      ConnectionDocument document = editing.parse(name, shown);
      limits = BacklogLimits.of(document.content());
      route = routeOf(document.content());
      toReview = rules.toReview(text, shown);
      ConnectionEditing.requireManifest(document);
    } catch (Failure | ApiException unusable) {
      problem = problem == null ? unusable.getMessage() : problem;
    }
    UnaryOperator<String> cleaned = clean;
    return new ConnectionView(
        name,
        version,
        route,
        problem == null ? null : clean.apply(problem),
        status.schedule(),
        ConnectionActivity.valueOf(status.activity().name()),
        status.pause() == null ? null : ConnectionPause.valueOf(status.pause().name()),
        Objects.toString(status.nextRun(), null),
        Objects.toString(status.lastSuccess(), null),
        status.stale(),
        edited,
        status.alertProblem() == null ? null : clean.apply(status.alertProblem()),
        toReview,
        written != null && written.at("/source/database") != null,
        written != null && mayHoldSlot(written, status),
        backlog(status.backlog(), limits),
        status.progress().stream().map(ConnectionViews::activity).toList(),
        status.runs().stream().limit(MAX_RUNS).map(run -> run(run, cleaned)).toList());
  }

  /** Neither a backfill nor a run that is under way shows that the file works. */
  private boolean isEditedSinceSync(ConnectionStatus status) {
    return status.runs().stream()
        .map(Run::result)
        .filter(run -> run.kind() != RunRecord.Kind.BACKFILL)
        .filter(run -> run.status() != RunRecord.Status.RUNNING)
        .findFirst()
        .filter(run -> files.modifiedAt(status.name()).isAfter(run.startedAt()))
        .isPresent();
  }

  /** An address that comes from a secret may be PostgreSQL's. A slot outlasts "log: false". */
  private static boolean mayHoldSlot(Node file, ConnectionStatus status) {
    Node database = file.at("/source/database");
    Node log = file.at("/source/config/log");
    return database != null
        && String.valueOf(database.value()).matches("(?is)(postgres|\\$\\{).*")
        && (log == null
            || !Boolean.FALSE.equals(log.value())
            || status.runs().stream().anyMatch(run -> run.result().backlog() != null));
  }

  private static @Nullable ConnectionBacklog backlog(
      ConnectionStatus.@Nullable Measured measured, BacklogLimits limits) {
    return measured == null
        ? null
        : new ConnectionBacklog(
            measured.figures().retainedBytes(),
            measured.figures().lagMillis(),
            measured.at().toString(),
            limits.excesses(measured.figures()));
  }

  private static String routeOf(ConnectionFile file) {
    String manifest = file.source().manifest();
    return (manifest == null
            ? placeOf(file.source().database())
            : manifest.replaceFirst("/manifest\\.yaml$", ""))
        + " → "
        + placeOf(file.destination().to());
  }

  private static String placeOf(@Nullable String database) {
    return database == null
        ? "a command"
        : database.replaceFirst("(?s)://.*@", "://").replaceFirst("(?s)\\?.*", "");
  }

  private static SyncActivity activity(RunLine.Moving stream) {
    return new SyncActivity(
        stream.stream(),
        stream.read(),
        stream.status() == RunRecord.Status.RUNNING
            ? stream.activity()
            : stream.status().name().toLowerCase(Locale.ROOT));
  }

  private static ConnectionRun run(Run run, UnaryOperator<String> clean) {
    RunLine.Result result = run.result();
    return new ConnectionRun(
        run.id(),
        ConnectionRunKind.valueOf(result.kind().name()),
        run.trigger() == Run.Trigger.HAND,
        run.attempt(),
        SyncStatus.valueOf(result.status().name()),
        result.startedAt().toString(),
        result.endedAt() == null
            ? 0
            : Duration.between(result.startedAt(), result.endedAt()).toMillis(),
        result.records(),
        result.bytes(),
        result.streams().stream()
            .map(
                stream ->
                    new SyncActivity(
                        stream.stream(),
                        stream.records(),
                        stream.status().name().toLowerCase(Locale.ROOT)))
            .toList(),
        result.errors().stream().map(error -> message(error, clean)).toList(),
        result.doubts().stream()
            .map(doubt -> about(doubt.stream(), doubt.text()))
            .map(clean)
            .toList(),
        result.flags().stream().map(flag -> about(flag.stream(), flag.text())).toList(),
        result.schemaChanges().stream()
            .flatMap(
                stopped ->
                    stopped.changes().stream().map(change -> about(stopped.stream(), change)))
            .toList());
  }

  static SyncMessage message(RunLine.Message message, UnaryOperator<String> clean) {
    String text =
        message.stream() == null ? message.text() : about(message.stream(), message.text());
    return new SyncMessage(
        LogLevel.valueOf(message.level().name()), clean.apply(text), message.code());
  }

  private static String about(String stream, String text) {
    return text.startsWith(stream + ":") ? text : stream + ": " + text;
  }
}
