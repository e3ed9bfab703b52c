package dev.headwater.sync.capture.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.ClientSession;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.testing.Outcome;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.RunningSync;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What each kind of change in the source does to the tables. */
@Tag("full")
@Timeout(300)
class MongoChangesTest {
  private static final String ORDERS = "SELECT _id, note FROM orders ORDER BY _id";

  @TempDir Path folder;
  private MongoSource source;
  private Pipeline pipeline;

  @BeforeEach
  void openShop() {
    source = new MongoSource(Mongod.shared(), folder);
    source.insert(
        "orders", "{_id: 1, note: 'one'}", "{_id: 2, note: 'two'}", "{_id: 3, note: 'three'}");
    pipeline = source.toDuckDb();
  }

  @Test
  void insertsUpdatesReplacementsAndDeletesArriveOnce() {
    assertThat(pipeline.sync().succeedsSaying("changeStreamPreAndPostImages").out())
        .contains("3 records committed");
    source.insert("orders", "{_id: 4, note: 'four'}");
    source.update("orders", "{_id: 1}", "{$unset: {note: 1}}");
    source.update("orders", "{_id: 2}", "{$set: {note: 'gone before it is looked up'}}");
    source.delete("orders", "{_id: 2}");
    source
        .collection("orders")
        .replaceOne(BsonDocument.parse("{_id: 3}"), BsonDocument.parse("{_id: 3.0, note: 'new'}"));
    Outcome second = pipeline.sync().succeeds();
    assertThat(second.out()).contains("4 records committed");
    assertThat(pipeline.rows("SELECT _headwater_id, note FROM orders ORDER BY 1"))
        .containsExactly("1 null", "3 new", "4 four");
    assertThat(pipeline.sync().succeeds().out()).contains("0 records committed");
  }

  @Test
  void postImagesGiveEachVersionAndTheOtherCollectionsAreLookedUp() {
    source.run("{collMod: 'orders', changeStreamPreAndPostImages: {enabled: true}}");
    source.insert("plain", "{_id: 1, n: 0}", "{_id: 2, n: 0}");
    pipeline.sync().succeeds();
    source.update("orders", "{_id: 1}", "{$set: {note: 'second'}}");
    source.update("orders", "{_id: 1}", "{$set: {note: 'third'}}");
    source.update("plain", "{}", "{$inc: {n: 1}}");
    source.delete("plain", "{_id: 2}");
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT note FROM orders_scd WHERE _id = 1 ORDER BY _ab_cdc_cursor"))
        .containsExactly("one", "second", "third");
    assertThat(pipeline.rows("SELECT _id, n FROM plain")).containsExactly("1 1");
  }

  @Test
  void aTransactionOfManyBatchesHasNoPositionInside() {
    try (MongoDatabase database = source.open();
        ChangeLog log = database.openLog(null, database.describe(database.tableIds()));
        ClientSession session = Mongod.shared().client().startSession()) {
      BsonString note = new BsonString("x".repeat(100_000));
      session.startTransaction();
      for (int i = 0; i < 200; i++) {
        source.collection("orders").insertOne(session, new BsonDocument("note", note));
      }
      session.commitTransaction();
      source.insert("orders", "{_id: 4}");
      assertThat(readTo(log.mark(), log)).matches("c*w{200}c+wc+");
    }
  }

  @Test
  void resumingAtAnyPositionBringsExactlyTheLaterEvents() {
    try (MongoDatabase database = source.open();
        ClientSession session = Mongod.shared().client().startSession()) {
      List<Table> tables = database.describe(database.tableIds());
      Map<Position, Integer> writesBefore = new LinkedHashMap<>();
      long mark;
      try (ChangeLog log = database.openLog(null, tables)) {
        source.insert("orders", Collections.nCopies(30, "{bulk: true}").toArray(String[]::new));
        session.startTransaction();
        for (String name : List.of("orders", "unwanted", "orders", "unwanted")) {
          source.collection(name).insertOne(session, new BsonDocument());
        }
        session.commitTransaction();
        source.delete("orders", "{bulk: true}");
        mark = log.mark();
        int writes = 0;
        for (Position at = log.start(); at.order() < mark; ) {
          LogEvent event = log.next(Duration.ofMillis(100), (table, order) -> true);
          if (event instanceof LogEvent.Commit commit) {
            at = commit.position();
            writesBefore.put(at, writes);
          } else if (event != null) {
            writes++;
          }
        }
      }
      assertThat(writesBefore.values()).contains(30, 32, 62).doesNotContain(31);
      writesBefore.keySet().removeIf(position -> position.order() >= mark);
      writesBefore.forEach(
          (position, writes) -> {
            try (ChangeLog log = database.openLog(position, tables)) {
              assertThat(readTo(mark, log).replace("c", "")).isEqualTo("w".repeat(62 - writes));
            }
          });
    }
  }

  @Test
  void thePositionMovesWhileOnlyOtherDatabasesAreWritten() {
    try (MongoDatabase database = source.open();
        ChangeLog log = database.openLog(null, database.describe(database.tableIds()))) {
      new MongoSource(Mongod.shared(), folder).insert("orders", "{_id: 1}");
      long mark = log.mark();
      assertThat(mark).isGreaterThan(log.start().order());
      assertThat(readTo(mark, log)).matches("c+");
    }
  }

  @Test
  void aCollectionThatIsDroppedOrRenamedIsReadAnew() {
    pipeline.sync().succeeds();
    source.rename("orders", "away");
    source.delete("away", "{_id: 1}");
    source.rename("away", "orders");
    pipeline.sync().succeedsSaying("orders: it is read anew, since a collection was renamed");
    assertThat(pipeline.rows(ORDERS)).containsExactly("2 two", "3 three");
    source.insert("staged", "{_id: 5, note: 'five'}");
    source.rename("staged", "orders");
    pipeline.sync().succeedsSaying("orders: it is read anew");
    assertThat(pipeline.rows(ORDERS)).containsExactly("5 five");
    source.run("{drop: 'orders'}");
    source.insert("orders", "{_id: 6, note: 'six'}");
    pipeline.sync().succeedsSaying("orders: it is read anew");
    assertThat(pipeline.rows(ORDERS)).containsExactly("6 six");
  }

  @Test
  void theLogGoesOnPastADroppedDatabase() {
    try (MongoDatabase database = source.open()) {
      List<Table> tables = database.describe(database.tableIds());
      Position dropped;
      try (ChangeLog log = database.openLog(null, tables)) {
        source.run("{dropDatabase: 1}");
        dropped = new Position(log.mark(), Instant.now(), log.start().resume());
        assertThat(readTo(dropped.order(), log)).matches("c*rc+");
        source.insert("orders", "{_id: 7}");
        assertThat(readTo(log.mark(), log)).matches("c*wc+");
      }
      try (ChangeLog log = database.openLog(dropped, tables)) {
        assertThat(readTo(log.mark(), log)).matches("c*wc+");
      }
    }
  }

  @Test
  void followingTakesUpAnEmptyCollectionAndOneThatIsReplaced() {
    source.run("{create: 'later'}");
    Pipeline followed = source.toPostgres();
    try (RunningSync sync = followed.start("--follow")) {
      sync.await("the snapshot", () -> followed.rowsSoFar(ORDERS).size() == 3);
      source.insert("later", "{_id: 1, size: 5}");
      sync.await(
          "the first document",
          () -> followed.rowsSoFar("SELECT size FROM later").equals(List.of("5")));
      source.insert("staged", "{_id: 5, note: 'five'}");
      source.rename("staged", "orders");
      sync.await("the new collection", () -> followed.rowsSoFar(ORDERS).equals(List.of("5 five")));
    }
  }

  @Test
  void aCappedCollectionsRemovalsArrive() {
    source.run("{create: 'recent', capped: true, size: 4096, max: 2}");
    source.insert("recent", "{_id: 1}", "{_id: 2}");
    pipeline.sync().succeeds();
    source.insert("recent", "{_id: 3}");
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT _id FROM recent ORDER BY 1")).containsExactly("2", "3");
  }

  @Test
  void viewsAndTimeSeriesAreReadInFull() {
    source.run("{create: 'notes', viewOn: 'orders', pipeline: [{$project: {_id: 0, note: 1}}]}");
    source.run("{create: 'readings', timeseries: {timeField: 'at'}}");
    String reading = "{_id: 1, at: {$date: '2024-01-01T00:00:00Z'}}";
    source.insert("readings", reading, reading);
    pipeline
        .with("tables", List.of("*"))
        .sync()
        .succeedsSaying(
            "notes: it is not read from the log, since it is a view",
            "readings: it is not read from the log, since it is a time series");
    assertThat(pipeline.rows("SELECT (SELECT count(note) FROM notes), count(*) FROM readings"))
        .containsExactly("3 2");
  }

  /** A letter for each event up to the mark: c for a commit, w for a write, r for a replacement. */
  private static String readTo(long mark, ChangeLog log) {
    StringBuilder letters = new StringBuilder();
    while (true) {
      LogEvent event = log.next(Duration.ofMillis(100), (table, order) -> true);
      if (event instanceof LogEvent.Commit commit) {
        letters.append('c');
        if (commit.position().order() >= mark) {
          return letters.toString();
        }
      } else if (event != null) {
        letters.append(event instanceof LogEvent.Replacement ? 'r' : 'w');
      }
    }
  }
}
