package dev.headwater.sync.capture.mongo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.database.Part;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.catalog.FieldType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** A database's collections. Each is sampled once, and then changes only by what is read. */
final class Catalog {
  private final MongoServer server;
  private final Reads reads;
  private final Settings settings;
  private final Map<String, Known> known = new ConcurrentHashMap<>();

  private record Known(List<Part> storage, Sample sample, boolean hasPostImages) {}

  Catalog(MongoServer server, Reads reads, Settings settings) {
    this.server = server;
    this.reads = reads;
    this.settings = settings;
  }

  Set<StreamId> ids() {
    List<BsonDocument> entries = list(new Document("nameOnly", true));
    if (entries.isEmpty()) {
      // The server takes any name for that of an empty database.
      throw Failure.config(
          null,
          "the database \"%s\" has no collections; check its name in the URL"
              .formatted(server.database()));
    }
    return entries.stream()
        .filter(entry -> settings.offersViews() || !kindOf(entry).equals("view"))
        .map(Catalog::idOf)
        .filter(id -> !id.name().startsWith("system."))
        .collect(toSet());
  }

  List<Table> describe(Collection<StreamId> ids) {
    Document names = new Document("$in", ids.stream().map(StreamId::name).toList());
    return list(new Document("filter", new Document("name", names))).stream()
        .map(this::tableOf)
        .sorted(Comparator.comparing(Table::id))
        .toList();
  }

  Sample sampleOf(Table table) {
    return requireNonNull(known.get(table.id().name())).sample();
  }

  /** Whether the server keeps each updated document for the change stream. */
  boolean hasPostImages(Table table) {
    return requireNonNull(known.get(table.id().name())).hasPostImages();
  }

  /**
   * A document that the columns do not hold widens them, so a sync plans again before it commits
   * the row. A plain Airbyte source has no owner and cannot, and would fail at each attempt.
   */
  Map<String, @Nullable Object> rowOf(BsonDocument document, Table table) {
    BsonDocument fields = Documents.decoded(document);
    if (!settings.owner().isEmpty()) {
      sampleOf(table).add(fields);
    }
    return Documents.row(fields, table);
  }

  private Table tableOf(BsonDocument entry) {
    StreamId id = idOf(entry);
    BsonDocument none = new BsonDocument();
    List<Part> storage =
        entry.getDocument("info", none).get("uuid") instanceof BsonBinary uuid
            ? List.of(new Part(uuid.asUuid().toString(), false))
            : List.of();
    Known before = known.get(id.name());
    Sample sample =
        before != null && before.storage().equals(storage)
            ? before.sample()
            : Sample.take(reads, id.name(), settings.sampleSize());
    BsonDocument images =
        entry.getDocument("options", none).getDocument("changeStreamPreAndPostImages", none);
    known.put(
        id.name(), new Known(storage, sample, BsonBoolean.TRUE.equals(images.get("enabled"))));
    List<Column> columns = sample.columns();
    if (!kindOf(entry).equals("collection")) {
      // Neither has an index that keeps _id unique.
      String unlogged = kindOf(entry).equals("view") ? "it is a view" : "it is a time series";
      return new Table(id, columns, List.of(), unlogged, storage, true);
    }
    columns.add(Column.of(DocumentKey.FIELD, FieldType.STRING));
    return new Table(id, columns, List.of(DocumentKey.FIELD), null, storage, true);
  }

  private List<BsonDocument> list(Document options) {
    Document command = new Document("listCollections", 1);
    command.putAll(options);
    try (Cursor cursor = new Cursor(server, command)) {
      List<BsonDocument> entries = new ArrayList<>(cursor.first().documents());
      while (cursor.hasMore()) {
        entries.addAll(cursor.more(null).documents());
      }
      return entries;
    }
  }

  private static StreamId idOf(BsonDocument entry) {
    return StreamId.of(entry.getString("name").getValue());
  }

  private static String kindOf(BsonDocument entry) {
    return entry.getString("type").getValue();
  }
}
