package dev.headwater.sync.capture.mongo;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Table;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * A field by which a collection is read without the log.
 *
 * @param type the server's name for the one type that its values must have
 */
record CursorField(Reads reads, String collection, String name, String type) {
  private static final Map<BsonType, String> ORDERED =
      Map.of(
          BsonType.DATE_TIME, "date",
          BsonType.STRING, "string",
          BsonType.OBJECT_ID, "objectId",
          BsonType.INT32, "number",
          BsonType.INT64, "number",
          BsonType.DOUBLE, "number",
          BsonType.DECIMAL128, "number");

  static CursorField of(Reads reads, Table table, Sample sample, String name) {
    if (name.contains(".") || name.startsWith("$")) {
      throw Failure.config(
          null,
          "the cursor \"%s\" cannot be queried, since it has a dot or begins with $; choose another"
              .formatted(name));
    }
    String type =
        sample.typesOf(name).stream()
            .filter(ORDERED::containsKey)
            .map(ORDERED::get)
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.config(
                        null,
                        "the cursor \"%s\" must hold dates, numbers, texts or ObjectIds"
                            .formatted(name)));
    return new CursorField(reads, table.id().name(), name, type);
  }

  @Nullable Object highest(@Nullable Object limit) {
    requireOneType();
    Document condition = new Document("$type", type);
    if (type.equals("number")) {
      condition.append("$lt", Double.POSITIVE_INFINITY).append("$gt", Double.NEGATIVE_INFINITY);
    } else if (limit != null) {
      condition.append("$lte", bsonOf(limit));
    }
    BsonDocument found =
        reads.first(
            where(new Document(name, condition))
                .append("sort", new Document(name, -1))
                .append("projection", new Document(name, 1)));
    return found == null ? null : Documents.valueOf(requireNonNull(found.get(name)));
  }

  void readFrom(Object lowest, Consumer<BsonDocument> documents) {
    reads.each(where(new Document(name, new Document("$gte", bsonOf(lowest)))), documents);
  }

  /** A comparison would pass over the values of any other type without a word. */
  private void requireOneType() {
    Document other = new Document("$ne", null).append("$not", new Document("$type", type));
    Document list = new Document("$type", "array");
    BsonDocument stray =
        reads.first(
            where(
                new Document("$or", List.of(new Document(name, other), new Document(name, list)))));
    if (stray != null) {
      throw Failure.config(
          null,
          "the cursor \"%s\" has values of the type %s and of another, which cannot be compared; give them one type, or choose another cursor"
              .formatted(name, type));
    }
  }

  private Document where(Document filter) {
    return Reads.find(collection).append("filter", filter);
  }

  private Object bsonOf(Object value) {
    String text = value.toString();
    try {
      return switch (type) {
        case "date" -> new BsonDateTime(Instant.parse(text).toEpochMilli());
        case "objectId" -> new ObjectId(text);
        // The digits may be those of a double or of a decimal, and this is above neither.
        case "number" ->
            value instanceof Long ? value : (Object) Math.nextDown(Double.parseDouble(text));
        default -> text;
      };
    } catch (DateTimeException | IllegalArgumentException otherType) {
      throw Failure.config(
          null,
          "the cursor \"%s\" had another type when it was saved; refresh the stream"
              .formatted(name));
    }
  }
}
