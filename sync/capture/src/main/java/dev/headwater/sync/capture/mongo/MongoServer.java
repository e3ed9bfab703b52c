package dev.headwater.sync.capture.mongo;

import static java.util.Objects.requireNonNull;

import com.mongodb.ClientSessionOptions;
import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import dev.headwater.sync.capture.database.Settings;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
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

  private final String database;
  private final MongoFailures failures;
  private final MongoClient client;
  // Closing the client would not wake a thread that waits for a reply.
  private final ExecutorService callers =
      Executors.newCachedThreadPool(Threads.daemons("headwater-mongodb"));
  private final Set<FutureTask<?>> calls = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  MongoServer(Settings settings) {
    ConnectionString url = MongoUrl.parse(settings);
    database = requireNonNull(url.getDatabase());
    failures = new MongoFailures(url);
    client =
        MongoClients.create(
            MongoClientSettings.builder()
                .applicationName("headwater")
                .applyToClusterSettings(
                    cluster -> cluster.serverSelectionTimeout(SELECTION_SECONDS, TimeUnit.SECONDS))
                .applyConnectionString(url)
                .build());
  }

  String database() {
    return database;
  }

  MongoFailures failures() {
    return failures;
  }

  /** What the server says of itself, to any user. */
  BsonDocument hello() {
    return run("admin", new Document("hello", 1));
  }

  BsonDocument run(String inDatabase, Document command) {
    return call(() -> client.getDatabase(inDatabase).runCommand(command, RawBsonDocument.class));
  }

  RawBsonDocument run(ClientSession session, Document command) {
    return call(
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
    return call(
        () ->
            client.startSession(ClientSessionOptions.builder().causallyConsistent(false).build()));
  }

  /** Does not wait, since the server may be away. It drops an idle cursor by itself in the end. */
  void killCursor(String collection, long id) {
    Document command = new Document("killCursors", collection).append("cursors", List.of(id));
    try {
      Future<?> unused = callers.submit(() -> client.getDatabase(database).runCommand(command));
    } catch (RejectedExecutionException afterClose) {
      // Closing has ended the cursor's session.
    }
  }

  @Override
  public void close() {
    closed = true;
    callers.shutdownNow();
    calls.forEach(call -> call.cancel(true));
    client.close();
  }

  private <T> T call(Callable<T> work) {
    FutureTask<T> call = new FutureTask<>(work);
    calls.add(call);
    try {
      callers.execute(call);
      return call.get();
    } catch (ExecutionException failed) {
      throw closed ? new Cancelled() : failures.explain(requireNonNull(failed.getCause()));
    } catch (CancellationException | RejectedExecutionException afterClose) {
      throw new Cancelled();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new Cancelled();
    } finally {
      calls.remove(call);
    }
  }
}
