package dev.headwater.sync.sql.store;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Database;
import java.util.ArrayList;
import java.util.List;

/** The connections that a database knows, in any version of its format. */
final class Connections {
  private static final List<String> TABLES =
      List.of(
          StoreFormat.CONNECTIONS, StoreFormat.STREAMS, StoreFormat.RUNS, StoreFormat.RUN_STREAMS);

  private Connections() {}

  /** Whether the session's schema has this connection. */
  static boolean exists(Database database, String connection) {
    return database.tables().contains(StoreFormat.VERSIONS)
        && namesIn(database, database.rawSchema()).contains(connection);
  }

  /** Removes the state and history of a connection whose lock is held, and leaves its tables. */
  static void forget(Database database, String connection) {
    database.transaction(
        () -> {
          for (String table : TABLES) {
            database.identifyRows(table);
            database.execute(
                "DELETE FROM " + database.table(table) + " WHERE connection = ?", connection);
          }
        });
  }

  /** The one schema among the candidates that has the connection. */
  static String schemaOf(Database database, List<String> candidates, String connection) {
    List<String> known = new ArrayList<>();
    List<String> schemas = new ArrayList<>();
    for (String schema : candidates) {
      List<String> names = namesIn(database, schema);
      known.addAll(names);
      if (names.contains(connection)) {
        schemas.add(RawSchema.servedBy(database, schema));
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
  static List<String> namesIn(Database database, String schema) {
    StoreFormat.versionOf(database, schema);
    return database.texts(
        "SELECT connection FROM %s UNION SELECT connection FROM %s"
            .formatted(
                database.table(schema, StoreFormat.RUNS),
                database.table(schema, StoreFormat.STREAMS)));
  }
}
