package dev.headwater.sync.capture.mongo;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.time.Ticker;
import dev.headwater.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.bson.BsonDocument;
import org.bson.BsonObjectId;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** The servers whose oplog is read. A position is the first place that has not been read. */
record ReplicaSet(MongoServer server) {
  private static final String NAME = "replica_set";
  private static final String ID = "replica_set_id";
  private static final Duration POLL = Duration.ofMillis(20);

  /** The place past the last write. A change stream gets there with no further write. */
  long end() {
    return placePast("opTime");
  }

  /**
   * The same, once a majority has the oplog up to there. Until then a rollback could let other
   * writes take the places below it, and the server would hold up each read without a word.
   */
  long confirmedEnd() {
    long end = end();
    long confirmed = placePast("majorityOpTime");
    long movedAt = Ticker.SYSTEM.nanos();
    while (confirmed < end) {
      if (Ticker.SYSTEM.since(movedAt).compareTo(server.majorityTimeout()) > 0) {
        throw MongoFailures.unreachable(
            "the replica set's last writes do not reach a majority of its members, so they cannot be read; bring back those that rs.status() shows as down or behind");
      }
      Ticker.SYSTEM.sleep(POLL);
      long now = placePast("majorityOpTime");
      if (now > confirmed) {
        confirmed = now;
        movedAt = Ticker.SYSTEM.nanos();
      }
    }
    return end;
  }

  /** Where a read begins, which is at the end if nothing is saved. */
  Position startAfter(@Nullable Position saved) {
    Map<String, @Nullable Object> identity = identity();
    long end = confirmedEnd();
    if (saved == null) {
      return new Position(end, Instant.now(), identity);
    }
    Object savedId = saved.resume().get(ID);
    if (!Objects.equals(saved.resume().get(NAME), identity.get(NAME))
        || (savedId != null && !savedId.equals(identity.computeIfAbsent(ID, unused -> savedId)))) {
      throw new Failure(
          SyncError.LOG_GAP, null, "the saved position is in the oplog of another replica set");
    } else if (saved.order() > end && !hello().getBoolean("isWritablePrimary").getValue()) {
      throw MongoFailures.unreachable(
          "the server is a secondary that has yet to reach the saved position");
    } else if (saved.order() > end) {
      throw new Failure(
          SyncError.LOG_GAP,
          null,
          "the saved position is past the end of the oplog, as it is after a backup was restored");
    }
    return new Position(saved.order(), saved.time(), identity);
  }

  private long placePast(String write) {
    BsonDocument lastWrite = hello().getDocument("lastWrite");
    return ClusterTimes.orderOf(lastWrite.getDocument(write).getTimestamp("ts")) + 1;
  }

  private BsonDocument hello() {
    BsonDocument hello = server.hello();
    if (!hello.containsKey("setName") || !hello.containsKey("lastWrite")) {
      throw MongoFailures.unreachable("the server has yet to join its replica set again");
    }
    return hello;
  }

  /** Only some users may see the id. On another set the collections have other UUIDs too. */
  private Map<String, @Nullable Object> identity() {
    Map<String, @Nullable Object> identity =
        Values.objectOf(NAME, hello().getString("setName").getValue());
    BsonDocument reply = server.runIfAllowed("admin", new Document("replSetGetConfig", 1));
    if (reply != null
        && reply
                .getDocument("config")
                .getDocument("settings", new BsonDocument())
                .get("replicaSetId")
            instanceof BsonObjectId id) {
      identity.put(ID, id.getValue().toHexString());
    }
    return identity;
  }
}
