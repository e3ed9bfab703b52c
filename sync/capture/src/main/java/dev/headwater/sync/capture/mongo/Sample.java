package dev.headwater.sync.capture.mongo;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.catalog.FieldType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.Document;

/** The fields of the documents that have been seen of a collection, on any thread. */
final class Sample {
  // Documents whose field names are data would give columns without end.
  private static final int MAX_FIELDS = 1000;
  private static final long MAX_EXACT_DOUBLE = 1L << 53;
  // A column of the second name would mark the collection as a sync's own, which is not offered.
  private static final Set<String> RESERVED = Set.of(DocumentKey.FIELD, "_airbyte_ab_id");

  // A field that was always null is not among them.
  private final Map<String, Set<BsonType>> types = new LinkedHashMap<>();
  private final Set<String> beyondDoubles = new HashSet<>();
  private boolean denied;

  private Sample() {}

  static Sample take(Reads reads, String collection, int size) {
    Sample sample = new Sample();
    List<Document> pipeline = List.of(new Document("$sample", new Document("size", size)));
    try {
      reads.each(
          Cursor.aggregate(collection, pipeline, Cursor.FIRST_BATCH).append("allowDiskUse", true),
          sample::add);
    } catch (Failure failure) {
      if (!MongoFailures.isDenial(failure)) {
        throw failure;
      }
      sample.denied = true;
    }
    return sample;
  }

  /** Whether the user may not read the collection. */
  boolean denied() {
    return denied;
  }

  synchronized void add(BsonDocument document) {
    document.forEach(this::add);
  }

  synchronized List<BsonType> typesOf(String field) {
    return List.copyOf(types.getOrDefault(field, Set.of()));
  }

  synchronized List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    types.forEach(
        (name, seen) -> {
          FieldType type =
              seen.stream().map(Documents::typeOf).reduce(FieldType::union).orElseThrow();
          boolean rounds = type == FieldType.DOUBLE && beyondDoubles.contains(name);
          columns.add(Column.of(name, rounds ? FieldType.ANY : type));
        });
    return columns;
  }

  private void add(String name, BsonValue value) {
    BsonType type = value.getBsonType();
    boolean hasRoom = types.size() < MAX_FIELDS || types.containsKey(name);
    if (!hasRoom
        || type == BsonType.NULL
        || type == BsonType.UNDEFINED
        || RESERVED.contains(name)) {
      return;
    }
    types.computeIfAbsent(name, unused -> EnumSet.noneOf(BsonType.class)).add(type);
    if (value instanceof BsonInt64 whole
        && (whole.getValue() > MAX_EXACT_DOUBLE || whole.getValue() < -MAX_EXACT_DOUBLE)) {
      beyondDoubles.add(name);
    }
  }
}
