package dev.headwater.sync.file;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.headwater.sync.catalog.StreamChoice;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a connection's file says, as it is written: paths are relative to the file, and references
 * to secrets are not filled in. The file's keys are these names in snake case.
 */
public record ConnectionFile(
    @JsonPropertyDescription("The version of this format.") int version,
    @JsonPropertyDescription("Where the records come from.") Source source,
    @JsonPropertyDescription("Where the records go.") Destination destination,
    @JsonPropertyDescription("A cron expression of five fields, or an interval such as every 15m.")
        @Nullable String schedule,
    @JsonPropertyDescription("The zone of a cron expression, such as Europe/Paris. By default UTC.")
        @Nullable ZoneId timezone,
    @JsonPropertyDescription("The Temporal task queue whose workers run this connection.")
        @Nullable String taskQueue,
    @JsonPropertyDescription("The choices for every stream.") @Nullable StreamChoice defaults,
    @JsonPropertyDescription(
            "The streams to sync, each with its own choices. By default all; \"*\" adds all others.")
        @Nullable Map<String, StreamChoice> streams,
    @JsonPropertyDescription("The secret key of the hashed fields, such as ${HASH_KEY}.")
        @Nullable String hashKey,
    @JsonPropertyDescription("What every run may do without asking.") @Nullable Accept accept,
    @JsonPropertyDescription("Whom the scheduler tells of trouble.") @Nullable Alerts alerts,
    @JsonPropertyDescription("A shell command to run in this folder after a sync that succeeded.")
        @Nullable String after) {
  public static final int VERSION = 1;
  public static final String SUFFIX = ".connection.yaml";

  /** The key among the streams that stands for all that are not named. */
  public static final String OTHER_STREAMS = "*";

  /** It has a manifest, a database or a command. A config is a map of values or a file's path. */
  public record Source(
      @JsonPropertyDescription("The path of the source's manifest.") @Nullable String manifest,
      @JsonPropertyDescription("A database to read, such as postgresql://user@host/shop.")
          @Nullable String database,
      @JsonPropertyDescription("An Airbyte source to run in place of a manifest.")
          @Nullable String command,
      @JsonPropertyDescription("The source's inputs, or the path of a file that holds them.")
          @Nullable Object config,
      @JsonPropertyDescription("The path of an Airbyte catalog with the streams and their modes.")
          @Nullable String catalog,
      @JsonPropertyDescription("The Python components. By default components.py by the manifest.")
          @Nullable String components,
      @JsonPropertyDescription("A Python that has airbyte-cdk.") @Nullable String python,
      @JsonPropertyDescription("Jars that supply the manifest's custom components.")
          @Nullable List<String> plugins,
      @JsonPropertyDescription("Commit a long slice after this many records, or this time.")
          @Nullable String checkpointEvery) {}

  /** It has either a database or a command. */
  public record Destination(
      @JsonPropertyDescription("A DuckDB file, or postgresql://user@host/database.")
          @Nullable String to,
      @JsonPropertyDescription("Where the tables go. By default the database's own schema.")
          @Nullable String schema,
      @JsonPropertyDescription("A schema of their own for the raw and bookkeeping tables.")
          @Nullable String rawSchema,
      @JsonPropertyDescription("False fills only the raw tables.") @Nullable Boolean normalize,
      @JsonPropertyDescription("An Airbyte destination to run in place of a database.")
          @Nullable String command,
      @JsonPropertyDescription("That command's inputs, or the path of a file that holds them.")
          @Nullable Object config,
      @JsonPropertyDescription("The folder that keeps state and history for that command.")
          @Nullable String stateDir) {}

  /** Standing consent. */
  public record Accept(
      @JsonPropertyDescription("Go on after a removed field, a narrowed type, or a changed key.")
          boolean schemaChange,
      @JsonPropertyDescription("Go on from the state that another config saved.")
          boolean configChange,
      @JsonPropertyDescription("Remove rows although the read is in doubt.") boolean doubts,
      @JsonPropertyDescription("Purge what is stored of a field that is newly excluded or hashed.")
          boolean purge) {}

  /** Where alerts go, and when the tables count as stale or a log as too far behind. */
  public record Alerts(
      @JsonPropertyDescription("The URL that takes the alerts, such as ${ALERT_URL}.")
          @Nullable String webhook,
      @JsonPropertyDescription("Alert when the last success is older than this.")
          @Nullable Duration maxAge,
      @JsonPropertyDescription("Alert when a database retains more of its log. By default 5GB.")
          @Nullable String maxRetained,
      @JsonPropertyDescription("Alert when a run ends further behind a database's log than this.")
          @Nullable Duration maxLag) {}
}
