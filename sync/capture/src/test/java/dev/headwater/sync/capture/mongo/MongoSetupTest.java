package dev.headwater.sync.capture.mongo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.testing.Patience;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.failure.SyncError;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Servers that lack something, and positions that no longer hold. */
@Tag("full")
@Timeout(300)
class MongoSetupTest {
  private static final String PASSWORD = "s3 cr+t@/p:ss%";

  @TempDir Path folder;

  @Test
  void aStandaloneServerIsReadByACursorAndNotFromTheLog() {
    try (Mongod server = Mongod.standalone()) {
      MongoSource source = new MongoSource(server, folder);
      String order =
          "{_id: {$oid: '65f1a2b3c4d5e6f708192a3%1$s'}, n: %1$s, price: %1$s.1, name: 'n%1$s', at: {$date: '2024-01-0%1$sT00:00:00Z'}}";
      source.insert("orders", order.formatted(1), order.formatted(2));
      source
          .toDuckDb()
          .sync()
          .failsSaying("not in a replica set", "--replSet rs0", "rs.initiate()");
      Map<String, Pipeline> byCursor = new LinkedHashMap<>();
      Stream.of("_id", "n", "price", "name", "at")
          .forEach(field -> byCursor.put("orders:" + field, source.toDuckDb()));
      byCursor.forEach(
          (cursor, pipeline) -> pipeline.sync("--no-log", "--cursor", cursor).succeeds());
      source.insert("orders", order.formatted(3));
      byCursor.forEach(
          (cursor, pipeline) -> {
            assertThat(pipeline.sync("--no-log", "--cursor", cursor).succeeds().out())
                .as(cursor)
                .contains("2 records committed");
            assertThat(pipeline.rows("SELECT n FROM orders ORDER BY n"))
                .containsExactly("1", "2", "3");
          });
      source.insert("orders", "{n: '4'}");
      byCursor
          .get("orders:n")
          .sync("--no-log", "--cursor", "orders:n")
          .failsSaying("cannot be compared");
    }
  }

  @Test
  void aMissingPrivilegeIsNamedWithItsGrant() {
    try (Mongod server = Mongod.replicaSet("--keyFile=key")) {
      server.admin("{createUser: 'root', pwd: 'root', roles: ['root']}");
      try (MongoClient root = MongoClients.create("mongodb://root:root@" + server.address())) {
        Consumer<String> run =
            command -> root.getDatabase("shop").runCommand(Document.parse(command));
        run.accept("{insert: 'orders', documents: [{_id: 1}]}");
        run.accept(
            "{createRole: 'lists', roles: [], privileges: [{resource: {db: 'shop', collection: ''}, actions: ['listCollections']}]}");
        run.accept("{createUser: 'etl', pwd: '%s', roles: []}".formatted(PASSWORD));
        Pipeline.toDuckDb(server.url("shop"), folder).sync().failsSaying("a login is needed");
        Pipeline pipeline =
            Pipeline.toDuckDb("mongodb://etl@" + server.address() + "/shop", folder);
        assertThat(
                pipeline
                    .with("password", "not the one")
                    .sync()
                    .failsSaying("refused the login")
                    .err())
            .doesNotContain("not the one");
        String grant =
            "db.getSiblingDB(\"shop\").grantRolesToUser(\"etl\", [{role: \"read\", db: \"shop\"}])";
        pipeline
            .with("password", PASSWORD)
            .sync()
            .failsSaying("may not read the database shop", grant);
        run.accept("{grantRolesToUser: 'etl', roles: ['lists']}");
        pipeline
            .sync()
            .failsSaying("may not run find on orders", "may not run changeStream", grant);
        run.accept("{grantRolesToUser: 'etl', roles: ['read']}");
        pipeline.sync().succeeds();
        run.accept("{insert: 'orders', documents: [{_id: 2}]}");
        pipeline.sync().succeeds();
        assertThat(pipeline.rows("SELECT _id FROM orders ORDER BY 1")).containsExactly("1", "2");
      }
    }
  }

  @Test
  void aTruncatedOplogStopsTheSyncUntilItIsRefreshed() {
    try (Mongod server = Mongod.replicaSet("--oplogSize=1", "--syncdelay=1")) {
      MongoSource source = new MongoSource(server, folder);
      source.insert("orders", "{_id: 1}");
      Pipeline pipeline = source.toDuckDb();
      assertThat(pipeline.sync().succeeds().err()).doesNotContain("the oplog reaches back");
      source.delete("orders", "{}");
      source.insert("orders", "{_id: 2}");
      long lost =
          ClusterTimes.orderOf(server.admin("{ping: 1}").get("operationTime", BsonTimestamp.class));
      MongoSource busy = new MongoSource(server, folder);
      Patience.until(
          () -> "the oplog to be truncated",
          () -> {
            busy.insert("noise", "{text: '" + "x".repeat(100_000) + "'}");
            return oldestIn(server) > lost;
          });
      pipeline.sync().failsSaying("no longer reaches back to the saved position", "--refresh");
      pipeline
          .sync("--refresh")
          .succeedsSaying("the oplog reaches back only", "replSetResizeOplog");
      assertThat(pipeline.rows("SELECT _id FROM orders")).containsExactly("2");
    }
  }

  @Test
  void aPositionOfAnotherReplicaSetOrOfTheFutureIsAGap() {
    try (Mongod other = Mongod.replicaSet();
        MongoDatabase there = new MongoSource(other, folder).open();
        ChangeLog foreign = there.openLog(null, List.of());
        MongoDatabase here = new MongoSource(Mongod.shared(), folder).open();
        ChangeLog own = here.openLog(null, List.of())) {
      Position future = new Position(Long.MAX_VALUE, Instant.now(), own.start().resume());
      Map.of(foreign.start(), "another replica set", future, "past the end of the oplog")
          .forEach(
              (saved, reason) ->
                  assertThatThrownBy(() -> here.openLog(saved, List.of()))
                      .hasMessageContaining(reason)
                      .isInstanceOfSatisfying(
                          Failure.class,
                          gap -> assertThat(gap.code()).isEqualTo(SyncError.LOG_GAP)));
    }
  }

  @Test
  void aShardedClusterIsReadOnlyWithoutTheLog() {
    try (Mongod shard = Mongod.replicaSet("--configsvr");
        Mongod router = shard.router()) {
      MongoSource source = new MongoSource(router, folder);
      router.admin("{shardCollection: '%s.orders', key: {region: 1}}".formatted(source.name()));
      source.insert("orders", "{_id: 1, region: 'east'}", "{_id: 2, region: 'west'}");
      source.toDuckDb().sync().failsSaying("the log of a sharded cluster cannot be read");
      Pipeline pipeline = source.toDuckDb();
      pipeline.sync("--no-log").succeedsSaying("two documents can have one _id");
      assertThat(pipeline.rows("SELECT region FROM orders ORDER BY 1"))
          .containsExactly("east", "west");
    }
  }

  @Test
  void aReplicaSetThatWasNeverInitiatedIsToldHow() {
    try (Mongod server = Mongod.standalone("--replSet=rs0")) {
      new MongoSource(server, folder).toDuckDb().sync().failsSaying("rs.initiate()");
    }
  }

  @Test
  void aMisspeltDatabaseIsNamed() {
    Pipeline.toDuckDb(Mongod.shared().url("shpo"), folder)
        .sync()
        .failsSaying("the database \"shpo\" has no collections");
  }

  @Test
  void aServerThatHasGoneIsUnreachable() {
    Mongod server = Mongod.standalone();
    String url = server.url("shop") + "?serverSelectionTimeoutMS=500";
    server.close();
    try (MongoDatabase database = new MongoDatabase(MongoSource.settings(url, null))) {
      assertThatThrownBy(database::tableIds)
          .hasMessageStartingWith(server.address() + "/shop cannot be reached: ")
          .isInstanceOfSatisfying(
              Failure.class,
              lost -> assertThat(lost.code()).isEqualTo(SyncError.SOURCE_UNREACHABLE));
    }
  }

  private static long oldestIn(Mongod server) {
    try {
      return ClusterTimes.orderOf(
          server
              .client()
              .getDatabase("local")
              .getCollection("oplog.rs", BsonDocument.class)
              .find()
              .limit(1)
              .first()
              .getTimestamp("ts"));
    } catch (MongoException truncatedMeanwhile) {
      return 0;
    }
  }
}
