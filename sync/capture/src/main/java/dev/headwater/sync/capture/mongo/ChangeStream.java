package dev.headwater.sync.capture.mongo;

import static java.util.Objects.requireNonNull;

import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.database.Table;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** The command that opens the database's change stream, and what its events mean. */
final class ChangeStream {
  private static final int MAX_EVENT_BYTES = 16 << 20;

  private final Reads reads;
  private final Catalog catalog;
  private final String database;
  private final Map<String, Table> tables = new HashMap<>();
  // A stream takes post-images or lets the server look documents up, and cannot do both.
  private final boolean serverLooksUp;

  ChangeStream(Reads reads, Catalog catalog, String database, List<Table> tables) {
    this.reads = reads;
    this.catalog = catalog;
    this.database = database;
    tables.forEach(table -> this.tables.put(table.id().name(), table));
    this.serverLooksUp = tables.stream().noneMatch(catalog::hasPostImages);
  }

  /** The option says where it starts. */
  Document command(String option, BsonValue start) {
    Document options =
        new Document(option, start)
            .append("fullDocument", serverLooksUp ? "updateLookup" : "whenAvailable");
    Document names = new Document("$in", List.copyOf(tables.keySet()));
    List<Document> wanted =
        List.of(
            new Document("ns.coll", names),
            new Document("to.coll", names),
            new Document("operationType", "invalidate"));
    // No event may pass the limit on a document's size, and its token has the key in hexadecimal.
    Document fields =
        Document.parse(
            """
            {operationType: 1, clusterTime: 1, wallTime: 1, ns: 1, to: 1, documentKey: 1,
              fullDocument: {$cond: [
                {$gt: [{$add: [{$bsonSize: "$fullDocument"}, {$multiply: [4, {$bsonSize: "$documentKey"}]}]}, %s]},
                "$$REMOVE", "$fullDocument"]}}"""
                .formatted(MAX_EVENT_BYTES));
    return Cursor.aggregate(
        1,
        List.of(
            new Document("$changeStream", options),
            new Document("$match", new Document("$or", wanted)),
            new Document("$project", fields)),
        1);
  }

  /** Passes on what an event at this place does to the wanted tables. */
  void translate(
      BsonDocument event, long order, ChangeLog.Wanted wanted, Consumer<LogEvent> events) {
    String operation = event.getString("operationType").getValue();
    for (String side : operation.equals("rename") ? List.of("ns", "to") : List.of("ns")) {
      Table table = tableAt(event.get(side));
      if (table != null && wanted.test(table.id(), order)) {
        events.accept(
            switch (operation) {
              case "insert", "update", "replace" -> written(event, table, order);
              case "delete" ->
                  new LogEvent.Change(
                      table.id(), order, timeOf(event, order), keyOf(event, table), null);
              case "drop" -> new LogEvent.Replacement(table.id(), order, "it was dropped");
              case "rename" ->
                  new LogEvent.Replacement(
                      table.id(), order, "a collection was renamed from or to its name");
              default ->
                  new LogEvent.Replacement(
                      table.id(), order, "the log has the event " + operation + " for it");
            });
      }
    }
  }

  static Instant timeOf(BsonDocument event, long order) {
    return event.get("wallTime") instanceof BsonDateTime time
        ? Instant.ofEpochMilli(time.getValue())
        : ClusterTimes.instantAt(order);
  }

  private LogEvent written(BsonDocument event, Table table, long order) {
    BsonValue document = event.get("fullDocument");
    if (document == null || (document.isNull() && !serverLooksUp)) {
      reads.seeAtLeast(ClusterTimes.timeAt(order));
      document =
          reads.withId(
              table.id().name(), requireNonNull(event.getDocument("documentKey").get("_id")));
    }
    Instant time = timeOf(event, order);
    return document instanceof BsonDocument whole
        ? new LogEvent.Change(table.id(), order, time, null, catalog.rowOf(whole, table))
        : new LogEvent.Omission(
            new LogEvent.Change(table.id(), order, time, null, keyOf(event, table)));
  }

  private static Map<String, @Nullable Object> keyOf(BsonDocument event, Table table) {
    return Documents.row(event.getDocument("documentKey"), table);
  }

  private @Nullable Table tableAt(@Nullable BsonValue namespace) {
    return namespace instanceof BsonDocument names
            && names.getString("db").getValue().equals(database)
            && names.get("coll") instanceof BsonString collection
        ? tables.get(collection.getValue())
        : null;
  }
}
