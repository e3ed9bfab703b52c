package dev.headwater.sync.capture.mongo;

import static java.util.stream.Collectors.joining;

import dev.headwater.value.Decimal;
import dev.headwater.value.Json;
import java.math.BigDecimal;
import java.util.Locale;
import org.bson.BsonValue;

/**
 * Spells an {@code _id} with its type. As a JSON value it cannot be the key, since "1" and 1, or an
 * ObjectId and its text, would be one. The spelling is stored, and must never change.
 */
final class DocumentKey {
  static final String FIELD = "_headwater_id";

  private static final int MAX_PLAIN_SCALE = 40;

  private DocumentKey() {}

  static String of(BsonValue id) {
    return switch (id.getBsonType()) {
      case INT32, INT64 -> Long.toString(id.asNumber().longValue());
      case DOUBLE, DECIMAL128 -> byValue(id);
      case STRING, SYMBOL, BOOLEAN, NULL -> plain(id);
      case DOCUMENT ->
          id.asDocument().entrySet().stream()
              .map(field -> Json.print(field.getKey()) + ":" + of(field.getValue()))
              .collect(joining(",", "{", "}"));
      case ARRAY -> id.asArray().stream().map(DocumentKey::of).collect(joining(",", "[", "]"));
      case BINARY -> "binary" + Byte.toUnsignedInt(id.asBinary().getType()) + "(" + plain(id) + ")";
      default -> id.getBsonType().name().toLowerCase(Locale.ROOT) + "(" + plain(id) + ")";
    };
  }

  private static String plain(BsonValue id) {
    return Json.print(Documents.valueOf(id));
  }

  /** The server takes equal numbers for one {@code _id}, whatever their types. */
  private static String byValue(BsonValue id) {
    if (!(Documents.valueOf(id) instanceof Decimal digits)) {
      return Double.toString(id.asNumber().doubleValue());
    }
    BigDecimal exact =
        (id.isDouble() ? new BigDecimal(id.asDouble().getValue()) : digits.exact())
            .stripTrailingZeros();
    return Math.abs(exact.scale()) <= MAX_PLAIN_SCALE ? exact.toPlainString() : exact.toString();
  }
}
