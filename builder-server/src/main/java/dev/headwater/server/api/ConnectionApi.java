package dev.headwater.server.api;

import dev.headwater.server.api.RunApi.DiscoveredStream;
import dev.headwater.server.api.SyncApi.SyncActivity;
import dev.headwater.server.api.SyncApi.SyncMessage;
import dev.headwater.server.api.SyncApi.SyncStatus;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The connections whose files lie in the workspace. */
public final class ConnectionApi {
  private ConnectionApi() {}

  @Schema(description = "All connections, also those whose files are broken.")
  public record ConnectionList(
      @Schema(description = "Whether this server runs schedules.") boolean schedules,
      @Schema(description = "Whether only schedules and streams may be changed.") boolean shared,
      @Schema(description = "The server's time.") String now,
      @Schema(description = "In the order of their names.") List<ConnectionView> connections) {}

  @Schema(description = "How a connection stands.")
  public record ConnectionView(
      String name,
      @Schema(description = "The version of its file.") String version,
      @Schema(description = "Its source and destination, in a few words.") String route,
      @Schema(description = "Why it cannot run.") @Nullable String problem,
      @Schema(description = "As the file has it.") @Nullable String schedule,
      @Schema(description = "What it is doing.") ConnectionActivity activity,
      @Schema(description = "Why it starts no scheduled runs.") @Nullable ConnectionPause pause,
      @Schema(description = "When it runs next by itself.") @Nullable String nextRun,
      @Schema(description = "When a sync last succeeded.") @Nullable String lastSuccess,
      @Schema(description = "Whether that is longer ago than it may be.") boolean stale,
      @Schema(description = "Whether its file was changed after the last run began.")
          boolean edited,
      @Schema(description = "Why alerts do not arrive.") @Nullable String alertProblem,
      @Schema(description = "What the user must review before it runs.") List<String> toReview,
      @Schema(description = "Whether its source is a database.") boolean readsDatabase,
      @Schema(description = "Whether that may hold a replication slot for it.") boolean holdsSlot,
      @Schema(description = "The last that a run reported.") @Nullable ConnectionBacklog backlog,
      @Schema(description = "The streams of the run under way.") List<SyncActivity> progress,
      @Schema(description = "The last runs, newest first.") List<ConnectionRun> runs) {}

  @Schema(description = "How far a connection was behind its database's log.")
  public record ConnectionBacklog(
      @Schema(description = "The log that the database retained.") @Nullable Long retainedBytes,
      @Schema(description = "The age of the last committed position.") long lagMs,
      @Schema(description = "When the run that reported it ended.") String at,
      @Schema(description = "The limits that it passes, each as a clause.")
          List<String> excesses) {}

  @Schema(description = "What a connection is doing.")
  public enum ConnectionActivity {
    IDLE,
    QUEUED,
    RUNNING,
    RETRYING
  }

  @Schema(description = "Who paused a connection.")
  public enum ConnectionPause {
    BY_USER,
    BY_FAILURES
  }

  @Schema(description = "What a run reads: what is new, everything, or a range of time.")
  public enum ConnectionRunKind {
    SYNC,
    REFRESH,
    BACKFILL
  }

  @Schema(description = "One run of a connection.")
  public record ConnectionRun(
      @Schema(description = "It counts from 1.") long id,
      @Schema(description = "What it read.") ConnectionRunKind kind,
      @Schema(description = "Whether a user started it.") boolean byHand,
      @Schema(description = "More than 1 for a retry.") int attempt,
      @Schema(description = "How it stands.") SyncStatus status,
      @Schema(description = "When it began.") String startedAt,
      @Schema(description = "How long it took; 0 if it has no end.") long elapsedMs,
      @Schema(description = "The records committed.") long records,
      @Schema(description = "The bytes of their JSON.") long bytes,
      @Schema(description = "What it committed of each stream, and how that ended.")
          List<SyncActivity> streams,
      @Schema(description = "Why it failed.") List<SyncMessage> errors,
      @Schema(description = "Evidence that it missed rows.") List<String> doubts,
      @Schema(description = "What stands out against earlier runs.") List<String> flags,
      @Schema(description = "The changes that wait for consent.") List<String> schemaChanges) {}

  @Schema(description = "A line of a run's log.")
  public record ConnectionLogLine(
      @Schema(description = "When it came.") String at,
      @Schema(description = "What it says.") SyncMessage message) {}

  @Schema(description = "A run to start.")
  public record ConnectionRunRequest(
      @Schema(description = "What to read.") ConnectionRunKind kind,
      @Schema(description = "The streams of a refresh. By default all.")
          @Nullable List<String> streams,
      @Schema(description = "The instant at which a backfill starts.") @Nullable String from,
      @Schema(description = "The instant at which it ends.") @Nullable String until,
      @Schema(description = "What this one run may do.") @Nullable List<ConnectionConsent> accept,
      @Schema(description = "The version of the file that the user reviewed.")
          @Nullable String reviewed) {}

  @Schema(description = "What a run does only with consent.")
  public enum ConnectionConsent {
    ACCEPT_SCHEMA_CHANGE,
    ACCEPT_CONFIG_CHANGE,
    ACCEPT_DOUBTS,
    PURGE
  }

  @Schema(description = "A connection's file, which need not be saved.")
  public record ConnectionDraft(@Schema(description = "Its YAML.") String text) {}

  @Schema(description = "What a connection's file would do.")
  public record ConnectionCheck(
      @Schema(description = "What is wrong with it.") List<ConnectionProblem> problems,
      @Schema(description = "The next times of its schedule.") List<String> nextRuns) {}

  @Schema(description = "A fault in a connection's file.")
  public record ConnectionProblem(
      @Schema(description = "It counts from 1; 0 is the whole file.") int line,
      @Schema(description = "The cause and the cure.") String message,
      @Schema(description = "Whether it keeps the file from being saved.") boolean blocking) {}

  @Schema(
      description = "A connection to make of a connector and its test values, or of a database.")
  public record NewConnection(
      String name,
      @Schema(description = "The connector's name or id.") @Nullable String connector,
      @Schema(description = "The source, in place of a connector.") @Nullable NewDatabase database,
      @Schema(description = "Whose test values to use. By default config.")
          @Nullable String environment,
      @Schema(description = "Without one, it runs only by hand.") @Nullable String schedule,
      @Schema(description = "Whether to go on from a copy of that environment's synced database.")
          boolean keepState) {}

  @Schema(description = "A database to read.")
  public record NewDatabase(
      @Schema(description = "What kind of server has it.") DatabaseKind kind,
      @Schema(description = "That server's name or address.") String host,
      @Schema(description = "By default the usual one of its kind.") @Nullable Integer port,
      String name,
      @Schema(description = "Who signs in.") @Nullable String user,
      @Schema(description = "It is kept in a private file, unless it is one ${VARIABLE}.")
          @Nullable String password,
      @Schema(description = "What follows the ? of its URL, such as sslmode=require.")
          @Nullable String parameters,
      @Schema(description = "Where * stands for any text. Empty for all.") List<String> tables,
      @Schema(description = "Whether changes come from the log, and not by a cursor.")
          boolean log) {}

  @Schema(description = "A kind of database server.")
  public enum DatabaseKind {
    POSTGRESQL,
    MYSQL,
    MONGODB
  }

  @Schema(description = "Which database to check: that of the saved file, or one given here.")
  public record DatabaseCheckRequest(
      @Schema(description = "That of a connection which is yet to be made.")
          @Nullable NewDatabase database,
      @Schema(description = "The version of the file that the user reviewed.")
          @Nullable String reviewed) {}

  @Schema(description = "What a dry run found in a source database.")
  public record DatabaseCheck(
      @Schema(description = "Whether a sync can run.") boolean ready,
      @Schema(description = "The errors and warnings.") List<SyncMessage> findings,
      @Schema(description = "The tables that it offers, if they could be listed.")
          @Nullable List<DiscoveredStream> streams) {}
}
