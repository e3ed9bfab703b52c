package dev.headwater.sync.capture.postgres;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.value.Decimal;
import dev.headwater.value.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds what each of the server's types becomes. One that is not named here is text. */
final class Types {
  private static final ValueType TEXT = ValueType.of(FieldType.STRING, text -> text);

  private final Sessions sessions;
  private final Map<List<Long>, ValueType> known = new ConcurrentHashMap<>();

  private record Definition(
      String builtIn, long base, int baseModifier, long element, char delimiter) {}

  Types(Sessions sessions) {
    this.sessions = sessions;
  }

  ValueType of(long oid, int modifier) {
    List<Long> key = List.of(oid, (long) modifier);
    ValueType type = known.get(key);
    if (type == null) {
      type = find(oid, modifier);
      known.put(key, type);
    }
    return type;
  }

  private ValueType find(long oid, int modifier) {
    Definition type =
        sessions
            .query(
                """
                SELECT CASE WHEN typnamespace = 'pg_catalog'::regnamespace THEN typname ELSE '' END,
                  typbasetype, typtypmod,
                  CASE WHEN typoutput = 'array_out'::regproc THEN typelem ELSE 0 END, typdelim
                FROM pg_type WHERE oid = ?::oid""",
                row ->
                    new Definition(
                        row.getString(1),
                        row.getLong(2),
                        row.getInt(3),
                        row.getLong(4),
                        row.getString(5).charAt(0)),
                oid)
            .get(0);
    if (type.base() != 0) {
      return of(type.base(), type.baseModifier());
    } else if (type.element() != 0) {
      ValueType item = of(type.element(), modifier);
      return new ValueType(
          FieldType.ARRAY, item.field(), text -> ArrayText.parse(text, type.delimiter(), item));
    }
    return builtIn(type.builtIn(), modifier);
  }

  private ValueType builtIn(String name, int modifier) {
    return switch (name) {
      case "bool" -> ValueType.of(FieldType.BOOLEAN, text -> text.equals("t"));
      case "int2", "int4", "int8", "oid" -> ValueType.of(FieldType.INTEGER, Long::valueOf);
      case "float4", "float8" -> ValueType.of(FieldType.DOUBLE, Types::number);
      case "numeric" -> ValueType.of(numeric(modifier), Types::number);
      case "money" -> money();
      case "date" -> ValueType.of(FieldType.DATE, text -> text);
      case "time" -> ValueType.of(FieldType.TIME_WITHOUT_TIMEZONE, text -> text);
      case "timetz" -> ValueType.of(FieldType.TIME_WITH_TIMEZONE, Types::withOffsetMinutes);
      case "timestamp" -> ValueType.of(FieldType.TIMESTAMP_WITHOUT_TIMEZONE, Types::withT);
      case "timestamptz" ->
          ValueType.of(FieldType.TIMESTAMP_WITH_TIMEZONE, text -> withT(text).replace("+00", "Z"));
      case "bytea" -> ValueType.of(FieldType.STRING, Types::base64);
      case "json", "jsonb" -> ValueType.of(FieldType.ANY, Types::json);
      default -> TEXT;
    };
  }

  /** The modifier is 4 more than 16 bits of precision and 11 of scale, which has a sign. */
  private static FieldType numeric(int modifier) {
    int packed = modifier - 4;
    return packed < 0
        ? FieldType.BIG_NUMBER
        : Column.decimal(packed >> 16, ((packed & 0x7ff) ^ 1024) - 1024);
  }

  /** The server's locale decides the symbols and the scale. */
  private ValueType money() {
    int scale = Integer.parseInt(sessions.texts("SELECT scale(1::money::numeric)").get(0));
    return ValueType.of(
        FieldType.BIG_NUMBER,
        text -> {
          BigDecimal amount = new BigDecimal(new BigInteger(text.replaceAll("\\D", "")), scale);
          boolean negative = text.contains("-") || text.contains("(");
          return new Decimal((negative ? amount.negate() : amount).toPlainString());
        });
  }

  /** JSON has no number for NaN and the infinities, so they stay words. */
  private static Object number(String text) {
    return Character.isDigit(text.charAt(text.length() - 1)) ? new Decimal(text) : text;
  }

  private static String withOffsetMinutes(String time) {
    return time.charAt(time.length() - 3) == ':' ? time : time + ":00";
  }

  private static String withT(String timestamp) {
    int space = timestamp.indexOf(' ');
    return space < 0
        ? timestamp
        : timestamp.substring(0, space) + 'T' + timestamp.substring(space + 1);
  }

  private static String base64(String hex) {
    return Base64.getEncoder().encodeToString(HexFormat.of().parseHex(hex, 2, hex.length()));
  }

  private static @Nullable Object json(String text) {
    try {
      return Json.parse(text);
    } catch (JsonProcessingException tooDeep) {
      return text;
    }
  }
}
