package dev.headwater.sync.sql.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.value.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tables of our own that a schema holds, and their version. */
final class StoreFormat {
  static final String VERSIONS = "_headwater_format";
  static final String CONNECTIONS = "_headwater_connections";
  static final String STREAMS = "_headwater_streams";
  static final String RUNS = "_headwater_runs";
  static final String RUN_STREAMS = "_headwater_run_streams";

  /** The first version whose history holds doubts. */
  static final int WITH_DOUBTS = 2;

  /** The first version that remembers private fields, expiry and a history that is off. */
  static final int WITH_UPKEEP = 3;

  /**
   * Migration n leads from version n to the next, and a new schema runs through them all. Add new
   * ones at the end, and never change one that was released. Prefer new columns to new tables,
   * since those come under the grants that users have made.
   */
  private static final List<Consumer<Database>> MIGRATIONS =
      List.of(StoreFormat::createTables, StoreFormat::addConfigsAndDoubts, StoreFormat::addUpkeep);

  private static final int VERSION = MIGRATIONS.size();

  private static final Map<String, String> COLUMNS_OF_VERSION_1 =
      Map.of(
          VERSIONS,
          "version INTEGER NOT NULL",
          CONNECTIONS,
          """
          connection TEXT NOT NULL, state_type TEXT NOT NULL, shared_state TEXT NOT NULL,
          sharing_streams TEXT NOT NULL""",
          STREAMS,
          """
          connection TEXT NOT NULL, stream TEXT NOT NULL, table_name TEXT NOT NULL,
          layout TEXT NOT NULL, built_layout TEXT NOT NULL, state TEXT NOT NULL,
          last_row BIGINT NOT NULL, attempt_from BIGINT NOT NULL, refreshed_from BIGINT NOT NULL,
          normalized_row BIGINT NOT NULL""",
          RUNS,
          """
          connection TEXT NOT NULL, run BIGINT NOT NULL, kind TEXT NOT NULL, status TEXT NOT NULL,
          started_at TIMESTAMPTZ NOT NULL, ended_at TIMESTAMPTZ, error TEXT NOT NULL""",
          RUN_STREAMS,
          """
          connection TEXT NOT NULL, run BIGINT NOT NULL, stream TEXT NOT NULL, status TEXT NOT NULL,
          records BIGINT NOT NULL, bytes BIGINT NOT NULL, duration_ms BIGINT NOT NULL,
          misfits BIGINT NOT NULL""");

  private StoreFormat() {}

  /** Makes our tables, or brings them up to the current version, inside a transaction. */
  static void migrate(Database database) {
    database.createSchemaIfMissing(database.schema());
    int found =
        database.tables().contains(VERSIONS) ? versionOf(database, database.rawSchema()) : 0;
    MIGRATIONS.subList(found, VERSION).forEach(migration -> migration.accept(database));
    tables().forEach(database::identifyRows);
    if (found < VERSION) {
      database.execute("DELETE FROM " + database.table(VERSIONS));
      database.insert(VERSIONS, VERSION);
    }
  }

  static Set<String> tables() {
    return COLUMNS_OF_VERSION_1.keySet();
  }

  /** Refuses a version that is newer than this program. */
  static int versionOf(Database database, String schema) {
    long version = database.number("SELECT max(version) FROM " + database.table(schema, VERSIONS));
    if (version > VERSION) {
      throw new Failure(
          SyncError.FORMAT_TOO_NEW,
          null,
          "the schema %s of %s was written by a newer Headwater (format %s; this one knows %s); upgrade Headwater"
              .formatted(schema, database, version, VERSION));
    }
    return (int) version;
  }

  /** Reads a column that holds JSON. */
  static @Nullable Object parse(String json) {
    try {
      return Json.parse(json);
    } catch (JsonProcessingException malformed) {
      throw Failure.config(
          null,
          "a _headwater table holds a value that is not JSON: " + malformed.getOriginalMessage());
    }
  }

  private static void createTables(Database database) {
    COLUMNS_OF_VERSION_1.forEach(
        (table, columns) ->
            database.execute("CREATE TABLE " + database.table(table) + " (" + columns + ")"));
  }

  private static void addConfigsAndDoubts(Database database) {
    addColumn(database, STREAMS, "config TEXT");
    addColumn(database, RUN_STREAMS, "doubts TEXT");
    addColumn(database, RUN_STREAMS, "attempt BIGINT");
  }

  private static void addUpkeep(Database database) {
    addColumn(database, STREAMS, "upkeep TEXT");
  }

  private static void addColumn(Database database, String table, String column) {
    database.executeOrExplain(
        "ALTER TABLE " + database.table(table) + " ADD COLUMN " + column,
        SyncError.MIGRATION_REFUSED,
        "the _headwater tables cannot be migrated, and are as they were (%s); run one sync as their owner"
            ::formatted);
  }
}
