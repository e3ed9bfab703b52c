package dev.headwater.sync.sql.store;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a schema's raw and bookkeeping tables are. A schema that holds them for another has a table
 * that is named after that one, so a sync finds them without being told, and without the right to
 * read anyone else's.
 */
final class RawSchema {
  private static final String MARK = "_headwater_for_";

  private RawSchema() {}

  /** Points the session at the tables, wherever they are. */
  static void follow(Database database) {
    database.keepRawIn(homeOf(database, database.schema()));
  }

  static String homeOf(Database database, String schema) {
    return database.schemasWith(markOf(schema)).stream().findFirst().orElse(schema);
  }

  /** The schema whose raw and bookkeeping tables this one holds. */
  static String servedBy(Database database, String home) {
    return markIn(database, home)
        .map(mark -> database.texts("SELECT name FROM " + database.table(home, mark)).get(0))
        .orElse(home);
  }

  /**
   * Makes our tables or brings them up to date, and moves them if they are wanted elsewhere.
   *
   * @param wanted null to leave them where they are
   */
  static void settle(Database database, @Nullable String wanted, String connection) {
    database.transaction(
        () -> {
          database.lockSchema();
          if (markIn(database, database.schema()).isPresent()) {
            throw Failure.config(
                null,
                "the schema %s holds the raw tables of %s; choose another"
                    .formatted(database.schema(), servedBy(database, database.schema())));
          }
          follow(database);
          StoreFormat.migrate(database);
          if (wanted != null && !database.spell(wanted).equals(database.rawSchema())) {
            move(database, database.spell(wanted), connection);
          }
        });
  }

  private static void move(Database database, String to, String connection) {
    String from = database.rawSchema();
    if (database.schemasWith(StoreFormat.VERSIONS).contains(to)
        || (!homeOf(database, to).equals(to) && !to.equals(database.schema()))) {
      throw Failure.config(
          null,
          "the schema %s is in use by the syncs into %s; give %s a raw schema of its own"
              .formatted(to, servedBy(database, to), database.schema()));
    }
    for (String other : Connections.namesIn(database, from)) {
      if (!other.equals(connection) && database.isLocked(other)) {
        throw new Failure(
            SyncError.BUSY,
            null,
            "the raw tables cannot move while a sync of " + other + " is running");
      }
    }
    List<String> tables = new ArrayList<>(StoreFormat.tables());
    for (String typed :
        database.texts("SELECT table_name FROM " + database.table(StoreFormat.STREAMS))) {
      tables.addAll(new TableNames(typed).internal());
    }
    tables.retainAll(database.tables());
    database.createSchemaIfMissing(to);
    tables.forEach(table -> database.move(table, to));
    String mark = markOf(database.schema());
    database.drop(mark);
    database.keepRawIn(to);
    if (!to.equals(database.schema())) {
      database.execute("CREATE TABLE " + database.table(mark) + " (name TEXT NOT NULL)");
      database.insert(mark, database.schema());
    }
  }

  private static Optional<String> markIn(Database database, String schema) {
    return database.tablesIn(schema).stream().filter(name -> name.startsWith(MARK)).findFirst();
  }

  private static String markOf(String schema) {
    return Identifiers.choose(MARK + schema, schema, Identifiers.MAX_BYTES, name -> true);
  }
}
