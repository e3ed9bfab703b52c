package dev.headwater.sync.capture.mongo;

import static java.util.Objects.requireNonNull;

import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.value.Decimal;
import dev.headwater.value.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBinarySubType;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.jspecify.annotations.Nullable;

/** Turns BSON into JSON values. What a value becomes never depends on the sample. */
final class Documents {
  private static final BsonDocumentCodec CODEC = new BsonDocumentCodec();

  private Documents() {}

  /** Every field, and the key if the collection has one. */
  static Map<String, @Nullable Object> row(BsonDocument document, Table table) {
    BsonDocument fields = decoded(document);
    Map<String, @Nullable Object> row = objectOf(fields);
    if (!table.key().isEmpty()) {
      row.put(DocumentKey.FIELD, DocumentKey.of(requireNonNull(fields.get("_id"))));
    }
    return row;
  }

  /** A raw document would be parsed again for each question. */
  static BsonDocument decoded(BsonDocument document) {
    return document instanceof RawBsonDocument raw ? raw.decode(CODEC) : document;
  }

  static FieldType typeOf(BsonType type) {
    return switch (type) {
      case BOOLEAN -> FieldType.BOOLEAN;
      case INT32, INT64 -> FieldType.INTEGER;
      case DOUBLE -> FieldType.DOUBLE;
      case DECIMAL128 -> FieldType.BIG_NUMBER;
      case DATE_TIME -> FieldType.TIMESTAMP_WITH_TIMEZONE;
      case STRING, SYMBOL, OBJECT_ID, BINARY, REGULAR_EXPRESSION, JAVASCRIPT -> FieldType.STRING;
      case DOCUMENT, TIMESTAMP, JAVASCRIPT_WITH_SCOPE, DB_POINTER, MIN_KEY, MAX_KEY ->
          FieldType.OBJECT;
      case ARRAY -> FieldType.ARRAY;
      case NULL, UNDEFINED, END_OF_DOCUMENT -> FieldType.ANY;
    };
  }

  static @Nullable Object valueOf(BsonValue value) {
    return switch (value.getBsonType()) {
      case NULL, UNDEFINED, END_OF_DOCUMENT -> null;
      case BOOLEAN -> value.asBoolean().getValue();
      case INT32, INT64 -> value.asNumber().longValue();
      case DOUBLE -> number(Double.toString(value.asDouble().getValue()));
      case DECIMAL128 -> number(value.asDecimal128().getValue().toString());
      case DATE_TIME -> Instant.ofEpochMilli(value.asDateTime().getValue()).toString();
      case STRING -> value.asString().getValue();
      case SYMBOL -> value.asSymbol().getSymbol();
      case OBJECT_ID -> value.asObjectId().getValue().toHexString();
      case BINARY -> textOf(value.asBinary());
      case REGULAR_EXPRESSION ->
          "/"
              + value.asRegularExpression().getPattern()
              + "/"
              + value.asRegularExpression().getOptions();
      case JAVASCRIPT -> value.asJavaScript().getCode();
      case DOCUMENT -> objectOf(value.asDocument());
      case ARRAY -> listOf(value.asArray());
      case TIMESTAMP ->
          pair(
              "t",
              Integer.toUnsignedLong(value.asTimestamp().getTime()),
              "i",
              Integer.toUnsignedLong(value.asTimestamp().getInc()));
      case JAVASCRIPT_WITH_SCOPE ->
          pair(
              "$code",
              value.asJavaScriptWithScope().getCode(),
              "$scope",
              objectOf(value.asJavaScriptWithScope().getScope()));
      case DB_POINTER ->
          pair(
              "$ref",
              value.asDBPointer().getNamespace(),
              "$id",
              value.asDBPointer().getId().toHexString());
      case MIN_KEY -> Values.objectOf("$minKey", 1L);
      case MAX_KEY -> Values.objectOf("$maxKey", 1L);
    };
  }

  private static Map<String, @Nullable Object> objectOf(BsonDocument document) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    document.forEach((name, value) -> object.put(name, valueOf(value)));
    return object;
  }

  private static List<@Nullable Object> listOf(BsonArray array) {
    List<@Nullable Object> list = new ArrayList<>();
    array.forEach(item -> list.add(valueOf(item)));
    return list;
  }

  private static Map<String, @Nullable Object> pair(
      String name, Object value, String otherName, Object other) {
    Map<String, @Nullable Object> object = Values.objectOf(name, value);
    object.put(otherName, other);
    return object;
  }

  /** JSON has no number for NaN and the infinities, so they stay words. */
  private static Object number(String text) {
    return Character.isDigit(text.charAt(text.length() - 1)) ? new Decimal(text) : text;
  }

  /** The older subtype of UUIDs stays bytes, since each driver had its own order for them. */
  private static String textOf(BsonBinary binary) {
    return binary.getType() == BsonBinarySubType.UUID_STANDARD.getValue()
            && binary.getData().length == 16
        ? binary.asUuid().toString()
        : Base64.getEncoder().encodeToString(binary.getData());
  }
}
