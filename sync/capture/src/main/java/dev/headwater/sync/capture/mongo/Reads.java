package dev.headwater.sync.capture.mongo;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.bson.BsonValue;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** Queries that see only what a majority has, and that share a small amount of memory. */
final class Reads {
  private final MongoServer server;
  // Any reply may turn out to have 16 MB, so one is fetched at a time, and a large one is used up
  // before the next is fetched.
  private final Semaphore room = new Semaphore(1, true);
  private volatile @Nullable BsonTimestamp earliest;

  Reads(MongoServer server) {
    this.server = server;
  }

  /** Later queries wait until they see all up to this time, even on another primary. */
  void seeAtLeast(BsonTimestamp time) {
    BsonTimestamp before = earliest;
    earliest = before != null && before.compareTo(time) > 0 ? before : time;
  }

  static Document find(String collection) {
    return new Document("find", collection).append("batchSize", Cursor.FIRST_BATCH);
  }

  @Nullable BsonDocument first(Document find) {
    List<BsonDocument> found = new ArrayList<>();
    each(find.append("limit", 1), found::add);
    return found.isEmpty() ? null : found.get(0);
  }

  @Nullable BsonDocument withId(String collection, BsonValue id) {
    return first(find(collection).append("filter", new Document("_id", new Document("$eq", id))));
  }

  void each(Document query, Consumer<BsonDocument> documents) {
    Document concern = new Document("level", "majority");
    if (earliest != null) {
      concern.append("afterClusterTime", earliest);
    }
    try (Cursor cursor = new Cursor(server, query.append("readConcern", concern))) {
      use(cursor::first, documents);
      while (cursor.hasMore()) {
        use(() -> cursor.more(null), documents);
      }
    }
  }

  private void use(Supplier<Cursor.Batch> fetch, Consumer<BsonDocument> documents) {
    Cursor.Batch batch;
    room.acquireUninterruptibly();
    try {
      batch = fetch.get();
      if (batch.bytes() > 2 * Cursor.BATCH_BYTES) {
        batch.documents().forEach(documents);
        return;
      }
    } finally {
      room.release();
    }
    batch.documents().forEach(documents);
  }
}
