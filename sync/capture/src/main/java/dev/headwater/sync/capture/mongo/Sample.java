package dev.headwater.sync.capture.mongo;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.catalog.FieldType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bson.BsonType;
import org.bson.Document;

/**
 * What some of a collection's documents show.
 *
 * @param types those of each field's values. A field that was always null is not among them
 * @param denied whether the user may not read the collection
 */
record Sample(Map<String, Set<BsonType>> types, boolean denied) {
  // Documents whose field names are data would give columns without end.
  private static final int MAX_FIELDS = 1000;

  static Sample take(Reads reads, String collection, int size) {
    Map<String, Set<BsonType>> types = new LinkedHashMap<>();
    List<Document> pipeline = List.of(new Document("$sample", new Document("size", size)));
    try {
      reads.each(
          Cursor.aggregate(collection, pipeline, Cursor.FIRST_BATCH).append("allowDiskUse", true),
          document -> document.forEach((name, value) -> add(types, name, value.getBsonType())));
    } catch (Failure failure) {
      if (!MongoFailures.isDenial(failure)) {
        throw failure;
      }
      return new Sample(Map.of(), true);
    }
    return new Sample(types, false);
  }

  List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    types.forEach(
        (name, seen) ->
            columns.add(
                Column.of(
                    name,
                    seen.stream().map(Documents::typeOf).reduce(FieldType::union).orElseThrow())));
    return columns;
  }

  private static void add(Map<String, Set<BsonType>> types, String name, BsonType type) {
    boolean hasRoom = types.size() < MAX_FIELDS || types.containsKey(name);
    if (hasRoom
        && type != BsonType.NULL
        && type != BsonType.UNDEFINED
        && !name.equals(DocumentKey.FIELD)) {
      types.computeIfAbsent(name, unused -> EnumSet.noneOf(BsonType.class)).add(type);
    }
  }
}
