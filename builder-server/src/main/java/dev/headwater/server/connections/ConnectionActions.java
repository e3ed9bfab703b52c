package dev.headwater.server.connections;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ConnectionApi.ConnectionConsent;
import dev.headwater.server.api.ConnectionApi.ConnectionRunRequest;
import dev.headwater.server.api.ConnectionApi.DatabaseCheck;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.SyncApi.SyncTable;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.server.syncs.TableViews;
import dev.headwater.server.workspace.ConnectionFiles;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import dev.headwater.sync.schedule.RunRequest;
import dev.headwater.sync.schedule.Scheduler;
import dev.headwater.sync.sql.TablePreview;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What acts on a connection's file as it is on disk. */
@Singleton
record ConnectionActions(
    Scheduler scheduler,
    ConnectionFiles files,
    ConnectionEditing editing,
    ConnectionRules rules,
    ConnectionViews views,
    SourceDatabases databases) {

  void run(String name, ConnectionRunRequest wanted) {
    ConnectionDocument document = reviewed(name, wanted.reviewed());
    RunRequest request =
        switch (wanted.kind()) {
          case SYNC -> RunRequest.SYNC;
          case REFRESH -> RunRequest.refresh(requireNonNullElse(wanted.streams(), List.of()));
          case BACKFILL -> backfill(instant(wanted.from()), instant(wanted.until()));
        };
    for (ConnectionConsent consent :
        requireNonNullElse(wanted.accept(), List.<ConnectionConsent>of())) {
      request = request.with(RunRequest.Option.valueOf(consent.name()));
    }
    scheduler.run(
        name, rules.mayRunPython(document) ? request : request.with(RunRequest.Option.NO_PYTHON));
  }

  DatabaseCheck checkDatabase(String name, @Nullable String reviewed) {
    ConnectionDocument document = reviewed(name, reviewed);
    requireNotRunning(name);
    return databases.check(document, views.cleaner(name));
  }

  void delete(String name, boolean dropsSlot, @Nullable String reviewed) {
    rules.requireOwnServer();
    requireNotRunning(name);
    if (dropsSlot) {
      databases.dropSlot(reviewed(name, reviewed), views.cleaner(name));
    }
    files.delete(name);
  }

  private void requireNotRunning(String name) {
    if (scheduler.connection(name).activity() == Activity.RUNNING) {
      throw new ApiException(ErrorCode.BUSY, "This connection is running. Cancel the run first.");
    }
  }

  List<SyncTable> tables(String name, @Nullable String reviewed) {
    return preview(name, reviewed, TableViews::tables).orElse(List.of());
  }

  TableRows rows(String name, @Nullable String reviewed, String table) {
    return preview(name, reviewed, preview -> TableViews.rows(preview, table))
        .orElseThrow(() -> TableViews.missing(table));
  }

  private <T> Optional<T> preview(
      String name, @Nullable String reviewed, Function<TablePreview, T> reader) {
    ConnectionDocument document = reviewed(name, reviewed);
    try {
      Endpoint destination = document.destination(System.getenv());
      if (destination.kind().equals("duckdb")
          && scheduler.connection(name).activity() == Activity.RUNNING) {
        throw new ApiException(ErrorCode.BUSY, "The sync holds the DuckDB file until it ends.");
      }
      return TablePreview.read(destination, System.getenv(), reader);
    } catch (Failure failed) {
      throw ApiException.invalid(views.cleaner(name).apply(String.valueOf(failed.getMessage())));
    }
  }

  private ConnectionDocument reviewed(String name, @Nullable String version) {
    String text = files.read(name);
    String shown = editing.hide(text).shown();
    // Its errors quote no secret.
    editing.parse(name, shown);
    if (!rules.toReview(text, shown).isEmpty() && !files.fingerprint(text).equals(version)) {
      throw new ApiException(
          ErrorCode.FORBIDDEN,
          "This connection reaches beyond the workspace, and its file is new or has changed. Review it first.");
    }
    return editing.parse(name, text);
  }

  private static RunRequest backfill(@Nullable Instant from, @Nullable Instant until) {
    if (from == null || (until != null && !from.isBefore(until))) {
      throw ApiException.invalid("A backfill needs a start that lies before its end.");
    }
    return RunRequest.backfill(from, until);
  }

  private static @Nullable Instant instant(@Nullable String text) {
    try {
      return text == null ? null : Instant.parse(text);
    } catch (DateTimeParseException malformed) {
      throw ApiException.invalid("\"" + text + "\" is no time such as 2024-01-31T00:00:00Z.");
    }
  }
}
