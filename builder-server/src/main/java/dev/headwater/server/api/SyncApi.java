package dev.headwater.server.api;

import dev.headwater.server.api.PythonApi.EditedComponents;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Syncs into a connector's local DuckDB. */
public final class SyncApi {
  private SyncApi() {}

  @Schema(description = "A sync to start.")
  public record SyncRequest(
      @Schema(description = "The manifest in the editor.") String text,
      @Schema(description = "Whose test values and database to use. By default config.")
          @Nullable String environment,
      @Schema(description = "Whether to read every stream from the start.")
          @Nullable Boolean refresh,
      @Schema(description = "Whether to go on after a breaking change of a schema.")
          @Nullable Boolean acceptSchemaChange,
      @Schema(description = "Whether a stream that is in doubt may remove rows from its table.")
          @Nullable Boolean acceptDoubts,
      @Schema(description = "The components.py in the editor. By default the file.")
          @Nullable EditedComponents components) {}

  @Schema(description = "An environment's database, and the sync that is filling it.")
  public record SyncView(
      @Schema(description = "The DuckDB file, from the workspace's folder.") String file,
      @Schema(description = "The id to cancel the sync by, while one runs.")
          @Nullable String running,
      @Schema(description = "How far each stream of that sync is.") List<SyncActivity> activity,
      @Schema(description = "What the last sync since the server's start has said, masked.")
          List<SyncMessage> messages,
      @Schema(description = "The typed, history and raw tables.") List<SyncTable> tables,
      @Schema(description = "The last runs, oldest first.") List<SyncRun> runs) {}

  @Schema(description = "A stream of a running sync.")
  public record SyncActivity(
      @Schema(description = "Its name.") String stream,
      @Schema(description = "The records read so far.") long records,
      @Schema(description = "What it is doing, or how it ended.") String doing) {}

  @Schema(description = "A notice, warning or error of a sync.")
  public record SyncMessage(
      @Schema(description = "How grave it is.") RunApi.LogLevel level,
      @Schema(description = "What it says.") String text,
      @Schema(description = "What a program can act on, such as SCHEMA_CHANGED or READ_IN_DOUBT.")
          @Nullable String code) {}

  public record SyncTable(String name, @Schema(description = "How many rows it has.") long rows) {}

  @Schema(description = "How a sync stands.")
  public enum SyncStatus {
    RUNNING,
    SUCCEEDED,
    FAILED,
    INTERRUPTED
  }

  @Schema(description = "One sync of the history.")
  public record SyncRun(
      @Schema(description = "It counts from 1.") long number,
      @Schema(description = "When it began.") String startedAt,
      @Schema(description = "How it stands.") SyncStatus status,
      @Schema(description = "The records committed.") long records,
      @Schema(description = "The bytes of their JSON.") long bytes,
      @Schema(description = "How long it took; 0 if it has no end.") long elapsedMs,
      @Schema(description = "Its error, and what stands out against earlier runs.")
          List<String> notes) {}

  @Schema(description = "A table's newest rows.")
  public record TableRows(
      List<TableColumn> columns, @Schema(description = "Up to 100 rows.") List<TableRow> rows) {}

  public record TableColumn(
      String name, @Schema(description = "Its type in DuckDB.") String type) {}

  public record TableRow(@Schema(description = "Its values by column.") List<TableCell> cells) {}

  @Schema(description = "A value.")
  public record TableCell(
      @Schema(description = "Its first 500 characters; absent for null.") @Nullable String text) {}
}
