package dev.headwater.sync.capture.mongo;

import static java.util.Objects.requireNonNull;

import com.mongodb.ClientSessionOptions;
import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import dev.headwater.sync.capture.database.Settings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * The way to one database. A command goes to the primary, unless the URL names one server alone.
 */
final class MongoServer implements AutoCloseable {
  private static final int SELECTION_SECONDS = 10;
  private static final int MAJORITY_MILLIS = 60_000;
  private static final int FAREWELL_MILLIS = 2000;

  private final String database;
  private final MongoFailures failures;
  private final MongoClient client;
  private final Calls calls;
  private final Duration majorityTimeout;

  MongoServer(Settings settings) {
    ConnectionString url = MongoUrl.parse(settings);
    database = requireNonNull(url.getDatabase());
    failures = new MongoFailures(url);
    calls = new Calls(failures);
    Integer given =
        url.getWriteConcern() == null
            ? null
            : url.getWriteConcern().getWTimeout(TimeUnit.MILLISECONDS);
    majorityTimeout = Duration.ofMillis(given == null || given == 0 ? MAJORITY_MILLIS : given);
    client =
        MongoClients.create(
            MongoClientSettings.builder()
                .applicationName("headwater")
                .applyToClusterSettings(
                    cluster -> cluster.serverSelectionTimeout(SELECTION_SECONDS, TimeUnit.SECONDS))
                .applyToConnectionPoolSettings(pool -> pool.addConnectionPoolListener(calls))
                .applyToServerSettings(server -> server.addServerMonitorListener(calls))
                .applyConnectionString(url)
                .build());
  }

  String database() {
    return database;
  }

  MongoFailures failures() {
    return failures;
  }

  /** How long a majority may take to confirm any more of the oplog. */
  Duration majorityTimeout() {
    return majorityTimeout;
  }

  /** What the server says of itself, to any user. */
  BsonDocument hello() {
    return run("admin", new Document("hello", 1));
  }

  BsonDocument run(String inDatabase, Document command) {
    return calls.await(
        () -> client.getDatabase(inDatabase).runCommand(command, RawBsonDocument.class));
  }

  RawBsonDocument run(ClientSession session, Document command) {
    return calls.await(
        () -> client.getDatabase(database).runCommand(session, command, RawBsonDocument.class));
  }

  /** Null if the user may not run it, or the server does not offer it. */
  @Nullable BsonDocument runIfAllowed(String inDatabase, Document command) {
    try {
      return run(inDatabase, command);
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.TRANSIENT_ERROR) {
        throw failure;
      }
      return null;
    }
  }

  ClientSession startSession() {
    return calls.await(
        () ->
            client.startSession(ClientSessionOptions.builder().causallyConsistent(false).build()));
  }

  /** Does not wait, since the server may be away. It drops an idle cursor by itself in the end. */
  void killCursor(String collection, long id) {
    Document command = new Document("killCursors", collection).append("cursors", List.of(id));
    calls.start(() -> client.getDatabase(database).runCommand(command));
  }

  @Override
  public void close() {
    calls.close();
    // The driver says farewell to the server, and would wait for ever for a silent one.
    Thread closing = Threads.daemons("headwater-mongodb-close").newThread(client::close);
    closing.start();
    try {
      closing.join(FAREWELL_MILLIS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
