package dev.headwater.sync.capture.mongo;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.value.Values;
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

  /** The place past the last write. A change stream gets there with no further write. */
  long end() {
    BsonDocument lastWrite = hello().getDocument("lastWrite");
    return ClusterTimes.orderOf(lastWrite.getDocument("opTime").getTimestamp("ts")) + 1;
  }

  /** Where a read begins, which is at the end if nothing is saved. */
  Position startAfter(@Nullable Position saved) {
    Map<String, @Nullable Object> identity = identity();
    long end = end();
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
