package dev.headwater.sync.temporal;

import dev.headwater.failure.Failure;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.tokens.TokenStore;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which workers can run a connection. */
final class Placement {
  private Placement() {}

  /**
   * Throws a failure with the line if the destination is on one machine and the file names none.
   */
  static void check(ConnectionDocument document, Map<String, String> environment) {
    String queue = document.content().taskQueue();
    if (queue != null && !queue.equals(Names.SHARED_QUEUE)) {
      return;
    }
    Endpoint destination = destinationOf(document, environment);
    if (destination != null && !isShared(destination)) {
      boolean isCommand = destination.kind().equals("command");
      throw Failure.config(
          document.locationOf(isCommand ? "/destination/command" : "/destination/to"),
          "%s is on one machine, and any worker may get this sync; load into PostgreSQL, or add \"task_queue: NAME\", with a name other than default, and let only that machine's worker serve that queue"
              .formatted(isCommand ? "the state folder" : "a DuckDB file"));
    }
  }

  /** The variables that put a connection's tokens beside its state, unless a store is named. */
  static Map<String, String> tokenStore(
      ConnectionDocument document, Map<String, String> environment) {
    Endpoint destination = destinationOf(document, environment);
    if (destination == null
        || !isShared(destination)
        || !environment.getOrDefault(TokenStore.ADDRESS_VARIABLE, "").isEmpty()) {
      return Map.of();
    }
    Map<String, String> variables = new HashMap<>();
    variables.put(TokenStore.ADDRESS_VARIABLE, destination.text("url"));
    String schema = destination.textOrNull("schema");
    if (schema != null && !environment.containsKey(TokenStore.SCHEMA_VARIABLE)) {
      variables.put(TokenStore.SCHEMA_VARIABLE, schema);
    }
    return variables;
  }

  private static boolean isShared(Endpoint destination) {
    return destination.kind().equals("postgresql");
  }

  /** Null if it takes a secret that is not here. Only the workers need those. */
  private static @Nullable Endpoint destinationOf(
      ConnectionDocument document, Map<String, String> environment) {
    try {
      return document.destination(environment);
    } catch (Failure reportedByTheSync) {
      return null;
    }
  }
}
