package dev.headwater.sync.capture.mongo;

import static java.util.stream.Collectors.joining;

import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.value.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.Document;

/** Finds what a deployment lacks. */
record Setup(MongoServer server, Catalog catalog) {
  private static final Duration SHORT_WINDOW = Duration.ofHours(24);
  // That of MongoDB 5.0, before which a capped collection's removals were not in the oplog.
  private static final int OLDEST_WIRE_VERSION = 13;
  private static final String WITHOUT_LOG = "set \"log\" to false, and read by a cursor or in full";

  List<Finding> check(List<Table> tables, List<Table> logged) {
    List<Finding> findings = new ArrayList<>();
    List<Table> denied = tables.stream().filter(table -> catalog.sampleOf(table).denied()).toList();
    if (!denied.isEmpty()) {
      findings.add(server.failures().denial("run find on " + namesOf(denied)));
    }
    BsonDocument hello = server.hello();
    boolean isSharded = new BsonString("isdbgrid").equals(hello.get("msg"));
    if (logged.isEmpty()) {
      if (isSharded) {
        findings.add(
            Finding.warning(
                "in a sharded collection two documents can have one _id, and a stream that is deduplicated keeps only one of them",
                "add the shard key's fields to the stream's key, unless each _id is unique"));
      }
    } else if (isSharded) {
      findings.add(
          Finding.error(
              "the log of a sharded cluster cannot be read, since _id need not be unique there and a transaction has a place on each shard",
              WITHOUT_LOG));
    } else if (!hello.containsKey("setName")) {
      findings.add(
          Finding.error(
              "the server is not in a replica set, so it has no change streams",
              "start mongod with --replSet rs0 and run rs.initiate(), or " + WITHOUT_LOG));
    } else if (hello.getNumber("maxWireVersion").intValue() < OLDEST_WIRE_VERSION) {
      findings.add(
          Finding.error(
              "the log is read from MongoDB 5.0 on", "upgrade the server, or " + WITHOUT_LOG));
    } else {
      checkChangeStream(findings);
      checkWindow(findings);
      checkPostImages(logged, findings);
    }
    return findings;
  }

  private void checkChangeStream(List<Finding> findings) {
    List<Document> pipeline = List.of(new Document("$changeStream", new Document()));
    try (Cursor cursor = new Cursor(server, Cursor.aggregate(1, pipeline, 0))) {
      cursor.first();
    } catch (Failure failure) {
      if (!MongoFailures.isDenial(failure)) {
        throw failure;
      }
      findings.add(
          server
              .failures()
              .denial("run changeStream and find on the whole database " + server.database()));
    }
  }

  /** It says nothing to a user who may not read the oplog itself. */
  private void checkWindow(List<Finding> findings) {
    Document oldest =
        new Document("find", "oplog.rs")
            .append("limit", 1)
            .append("singleBatch", true)
            .append("projection", new Document("ts", 1).append("o.msg", 1));
    BsonDocument reply = server.runIfAllowed("local", oldest);
    if (reply == null) {
      return;
    }
    for (BsonValue found : reply.getDocument("cursor").getArray("firstBatch")) {
      BsonDocument entry = found.asDocument();
      boolean isWhole =
          new BsonString("initiating set")
              .equals(entry.getDocument("o", new BsonDocument()).get("msg"));
      Duration window =
          Duration.between(
              ClusterTimes.instantAt(ClusterTimes.orderOf(entry.getTimestamp("ts"))),
              ClusterTimes.instantAt(new ReplicaSet(server).end()));
      if (!isWhole && window.compareTo(SHORT_WINDOW) < 0) {
        findings.add(
            Finding.warning(
                "the oplog reaches back only %s, and after a longer pause every collection must be read anew"
                    .formatted(TerminalText.count(window.toMinutes() + 1, "minute")),
                "db.adminCommand({replSetResizeOplog: 1, minRetentionHours: 72}) on each member"));
      }
    }
  }

  private void checkPostImages(List<Table> logged, List<Finding> findings) {
    List<Table> lacking = logged.stream().filter(table -> !catalog.hasPostImages(table)).toList();
    if (!lacking.isEmpty()) {
      findings.add(
          Finding.warning(
              "an update in %s brings the document as it is when the log is read, so a reader may see a part of a later transaction"
                  .formatted(namesOf(lacking)),
              "%s.forEach(name => db.getSiblingDB(%s).runCommand({collMod: name, changeStreamPreAndPostImages: {enabled: true}}))"
                  .formatted(
                      Json.print(lacking.stream().map(table -> table.id().name()).toList()),
                      Json.print(server.database()))));
    }
  }

  private static String namesOf(List<Table> tables) {
    return tables.size() > 3
        ? TerminalText.count(tables.size(), "collection")
        : tables.stream().map(table -> table.id().name()).collect(joining(", "));
  }
}
