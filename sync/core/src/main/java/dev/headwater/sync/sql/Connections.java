package dev.headwater.sync.sql;

import static dev.headwater.sync.database.Database.literal;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.sync.database.Address;
import dev.headwater.sync.database.Database;
import dev.headwater.sync.failure.SyncError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connections that a database knows, in any version of its format. */
final class Connections {
  private static final List<String> TABLES =
      List.of(Format.CONNECTIONS, Format.STREAMS, Format.RUNS, Format.RUN_STREAMS);

  private Connections() {}

  /** Whether the session's schema has this connection. */
  static boolean exists(Database database, String connection) {
    return database.tables().contains(Format.VERSIONS)
        && namesIn(database, database.schema()).contains(connection);
  }

  /**
   * Takes a connection's lock and removes it, and returns the schema that had it.
   *
   * @param schema null for whichever has it
   */
  static String forget(Address address, @Nullable String schema, String connection) {
    String found;
    // Opening to write would make a file that is missing.
    try (Database database = address.openToRead(schema)) {
      found = schemaOf(database, schema != null, connection);
    }
    try (Database database = address.open(found)) {
      database.lock(connection);
      forget(database, connection);
    }
    return found;
  }

  /** Removes the state and history of a connection whose lock is held, and leaves its tables. */
  static void forget(Database database, String connection) {
    database.transaction(
        () -> {
          for (String table : TABLES) {
            database.identifyRows(table);
            database.execute(
                "DELETE FROM %s WHERE connection = %s"
                    .formatted(database.table(table), literal(connection)));
          }
        });
  }

  private static String schemaOf(Database database, boolean onlyItsOwn, String connection) {
    List<String> known = new ArrayList<>();
    List<String> schemas = new ArrayList<>();
    for (String schema : database.schemasWith(Format.VERSIONS)) {
      List<String> names =
          onlyItsOwn && !schema.equals(database.schema()) ? List.of() : namesIn(database, schema);
      known.addAll(names);
      if (names.contains(connection)) {
        schemas.add(schema);
      }
    }
    if (schemas.isEmpty()) {
      throw new Failure(
          SyncError.UNKNOWN_CONNECTION,
          null,
          "there is no connection \"%s\" here%s"
              .formatted(connection, Suggestions.didYouMean(connection, known)));
    } else if (schemas.size() > 1) {
      throw new Failure(
          SyncError.AMBIGUOUS_CONNECTION,
          null,
          "the schemas %s each have a connection \"%s\""
              .formatted(String.join(", ", schemas), connection));
    }
    return schemas.get(0);
  }

  /** Users may prune the history, and a first run may end before it has a stream. */
  private static List<String> namesIn(Database database, String schema) {
    Format.versionOf(database, schema);
    return database.texts(
        "SELECT connection FROM %s UNION SELECT connection FROM %s"
            .formatted(
                database.table(schema, Format.RUNS), database.table(schema, Format.STREAMS)));
  }
}
