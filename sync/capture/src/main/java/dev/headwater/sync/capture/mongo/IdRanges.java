package dev.headwater.sync.capture.mongo;

import dev.headwater.sync.capture.database.KeyRange;
import dev.headwater.sync.capture.database.Table;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import org.bson.BsonDocument;
import org.bson.BsonMaxKey;
import org.bson.ByteBuf;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.jspecify.annotations.Nullable;

/**
 * Reads a collection between bounds of its {@code _id} index. A comparison in a filter would match
 * only values of one type. The server's bounds take in the lower key and leave out the upper one,
 * which parts a collection just as well.
 */
record IdRanges(Reads reads, Table table) {
  @Nullable List<String> keyAfter(@Nullable List<String> after, int rows) {
    if (table.key().isEmpty()) {
      return null;
    }
    BsonDocument key =
        reads.first(
            find(new KeyRange(after, null))
                .append("skip", rows)
                .append("projection", new Document("_id", 1)));
    if (key == null || key.get("_id") instanceof BsonMaxKey) {
      return null;
    }
    ByteBuf bytes = new RawBsonDocument(key, new BsonDocumentCodec()).getByteBuffer();
    return List.of(Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.array(), bytes.limit())));
  }

  void read(KeyRange range, Consumer<BsonDocument> documents) {
    if (range.after() == null || range.upTo() != null) {
      reads.each(find(range), documents);
      return;
    }
    // An index's open end stops short of the highest value, and a clustered collection's does not.
    reads.each(
        find(range),
        document -> {
          if (!(document.get("_id") instanceof BsonMaxKey)) {
            documents.accept(document);
          }
        });
    BsonDocument highest = reads.withId(table.id().name(), new BsonMaxKey());
    if (highest != null) {
      documents.accept(highest);
    }
  }

  private Document find(KeyRange range) {
    Document find = Reads.find(table.id().name());
    if (!table.key().isEmpty()) {
      find.append("hint", new Document("_id", 1));
    }
    if (range.after() != null) {
      find.append("min", boundOf(range.after()));
    }
    if (range.upTo() != null) {
      find.append("max", boundOf(range.upTo()));
    }
    return find;
  }

  private static BsonDocument boundOf(List<String> key) {
    return new RawBsonDocument(Base64.getDecoder().decode(key.get(0)));
  }
}
