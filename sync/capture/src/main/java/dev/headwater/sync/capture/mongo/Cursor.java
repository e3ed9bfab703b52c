package dev.headwater.sync.capture.mongo;

import com.mongodb.client.ClientSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * A command's result, in batches. The driver's own cursors cannot size a batch by the one before,
 * keep each batch until the next has come, and hide where a change stream's batches end.
 */
final class Cursor implements AutoCloseable {
  static final int FIRST_BATCH = 16;
  static final int BATCH_BYTES = 2 << 20;

  private static final int MAX_BATCH = 10_000;

  private final MongoServer server;
  private final Document command;
  private final ClientSession session;
  private volatile String collection = "";
  private volatile long id;
  private int batchSize = FIRST_BATCH;

  /**
   * One reply, whose documents are views of its bytes.
   *
   * @param token where a change stream stands after it
   */
  record Batch(List<BsonDocument> documents, int bytes, @Nullable BsonDocument token) {}

  /** Sends nothing yet. */
  Cursor(MongoServer server, Document command) {
    this.server = server;
    this.command = command;
    this.session = server.startSession();
  }

  static Document aggregate(Object collection, List<Document> pipeline, int firstBatch) {
    return new Document("aggregate", collection)
        .append("pipeline", pipeline)
        .append("cursor", new Document("batchSize", firstBatch));
  }

  Batch first() {
    return batchOf(server.run(session, command), "firstBatch");
  }

  boolean hasMore() {
    return id != 0;
  }

  /** Only a change stream can be told how long to wait. */
  Batch more(@Nullable Duration wait) {
    Document more =
        new Document("getMore", id).append("collection", collection).append("batchSize", batchSize);
    if (wait != null) {
      more.append("maxTimeMS", Math.max(1, wait.toMillis()));
    }
    return batchOf(server.run(session, more), "nextBatch");
  }

  @Override
  public void close() {
    if (hasMore()) {
      server.killCursor(collection, id);
    }
    session.close();
  }

  private Batch batchOf(RawBsonDocument reply, String name) {
    BsonDocument cursor = reply.getDocument("cursor");
    String namespace = cursor.getString("ns").getValue();
    collection = namespace.substring(namespace.indexOf('.') + 1);
    id = cursor.getNumber("id").longValue();
    List<BsonDocument> documents = new ArrayList<>();
    cursor.getArray(name).forEach(document -> documents.add(document.asDocument()));
    int bytes = reply.getByteBuffer().remaining();
    if (!documents.isEmpty()) {
      batchSize =
          (int) Math.max(1, Math.min(MAX_BATCH, (long) documents.size() * BATCH_BYTES / bytes));
    }
    return new Batch(
        documents,
        bytes,
        cursor.get("postBatchResumeToken") instanceof BsonDocument token ? token : null);
  }
}
