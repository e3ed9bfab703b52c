package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.value.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds what each of the server's types becomes. Each has one way from its value to JSON. */
final class Types {
  private static final String ITSELF = "%s";
  private static final String PRINTED = "CAST(%s AS BINARY)";
  private static final String AS_NUMBER = "CAST(%s + 0 AS BINARY)";
  // A FLOAT itself is printed with six digits, which is too few to tell it from its neighbours.
  private static final String AS_DOUBLE = "CAST(%s + 0e0 AS BINARY)";
  private static final Set<ColumnType> STRINGS =
      Set.of(
          ColumnType.STRING,
          ColumnType.VARCHAR,
          ColumnType.BLOB,
          ColumnType.GEOMETRY,
          ColumnType.VECTOR);

  private final Charsets charsets;

  Types(Sessions sessions) {
    this.charsets = new Charsets(sessions);
  }

  ValueType of(Definition column) {
    ValueType type = byKind(column);
    if (isReadableInLog(column)) {
      return type;
    }
    return new ValueType(
        type.field(), type.selection(), type.ofQuery(), type.literal(), Set.of(), type.ofLog());
  }

  /** The catalog prints a label's emoji as a question mark. */
  private static boolean isReadableInLog(Definition column) {
    if (column.labels().isEmpty()) {
      return !column.hasRareStorage();
    }
    return !column.type().contains("?")
        || !column.characterSet().matches("utf8mb4|utf16.*|utf32|gb18030|binary");
  }

  private ValueType byKind(Definition column) {
    return switch (column.kind()) {
      case "tinyint" -> integer(column, ColumnType.TINY, 8);
      case "smallint" -> integer(column, ColumnType.SHORT, 16);
      case "mediumint" -> integer(column, ColumnType.INT24, 24);
      case "int" -> integer(column, ColumnType.LONG, 32);
      case "bigint" -> integer(column, ColumnType.LONGLONG, 64);
      case "bit" -> bits(column.precision());
      case "year" ->
          whole(FieldType.INTEGER, ColumnType.YEAR, year -> year == 0 ? 0L : 1900 + year);
      case "decimal" -> decimal(column);
      case "float" ->
          floating(ColumnType.FLOAT, number -> NumberOutput.toString((float) number, true));
      case "double" -> floating(ColumnType.DOUBLE, number -> NumberOutput.toString(number, true));
      case "date" -> time(FieldType.DATE, ColumnType.DATE, text -> text);
      // It is a length of time, which may be negative or longer than a day.
      case "time" -> time(FieldType.STRING, ColumnType.TIME_V2, text -> text);
      case "datetime" ->
          time(FieldType.TIMESTAMP_WITHOUT_TIMEZONE, ColumnType.DATETIME_V2, Types::withT);
      case "timestamp" ->
          time(
              FieldType.TIMESTAMP_WITH_TIMEZONE,
              ColumnType.TIMESTAMP_V2,
              text -> withT(text) + "Z");
      case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" ->
          text(column, STRINGS, bytes -> decoder(column).apply((byte[]) bytes));
      case "enum" -> enumeration(column);
      case "set" -> set(column);
      case "json" -> json();
      case "binary" -> padded(ITSELF, (int) column.bytes(), Base64.getEncoder()::encodeToString);
      case "vector" -> padded(PRINTED, 0, Base64.getEncoder()::encodeToString);
      case "uuid" -> padded(PRINTED, 16, Addresses::uuid);
      case "inet4" -> padded(PRINTED, 4, Addresses::version4);
      case "inet6" -> padded(PRINTED, 16, Addresses::version6);
      default ->
          column.kind().matches("varbinary|.*blob|geom.*|(multi)?(point|linestring|polygon)")
              ? padded(ITSELF, 0, Base64.getEncoder()::encodeToString)
              : unknown();
    };
  }

  private static ValueType integer(Definition column, ColumnType stored, int bits) {
    if (!column.type().contains("unsigned")) {
      return whole(FieldType.INTEGER, stored, value -> (value << (64 - bits)) >> (64 - bits));
    }
    return whole(bits < 64 ? FieldType.INTEGER : FieldType.BIG_INTEGER, stored, Types::unsigned);
  }

  private static ValueType bits(int count) {
    if (count > 1) {
      FieldType field = count < 64 ? FieldType.INTEGER : FieldType.BIG_INTEGER;
      return whole(field, ColumnType.BIT, Types::unsigned);
    }
    return new ValueType(
        FieldType.BOOLEAN,
        AS_NUMBER,
        digits -> digits[0] != '0',
        Sql::number,
        Set.of(ColumnType.BIT),
        bit -> (Long) bit != 0);
  }

  private static ValueType whole(FieldType field, ColumnType stored, LongFunction<Object> ofLog) {
    return new ValueType(
        field,
        stored == ColumnType.BIT ? AS_NUMBER : PRINTED,
        digits -> exact(new BigDecimal(new String(digits, UTF_8))),
        Sql::number,
        Set.of(stored),
        value -> ofLog.apply((Long) value));
  }

  private static ValueType decimal(Definition column) {
    return new ValueType(
        Column.decimal(column.precision(), column.scale()),
        PRINTED,
        digits -> exact(new BigDecimal(new String(digits, UTF_8))),
        digits -> new BigDecimal(new String(digits, UTF_8)).toPlainString(),
        Set.of(ColumnType.NEWDECIMAL),
        value -> exact((BigDecimal) value));
  }

  /** Adding zero takes the sign from a negative zero, as it does in the query. */
  private static ValueType floating(ColumnType stored, DoubleFunction<String> print) {
    return new ValueType(
        FieldType.DOUBLE,
        AS_DOUBLE,
        digits -> new Decimal(print.apply(Double.parseDouble(new String(digits, UTF_8)))),
        digits -> {
          double number = Double.parseDouble(new String(digits, UTF_8));
          double held = stored == ColumnType.FLOAT ? (float) number : number;
          return String.format(Locale.ROOT, "%.17e", new BigDecimal(held));
        },
        Set.of(stored),
        value -> new Decimal(print.apply((Double) value + 0.0)));
  }

  private static ValueType time(FieldType field, ColumnType stored, UnaryOperator<String> spell) {
    return new ValueType(
        field,
        PRINTED,
        text -> spell.apply(new String(text, UTF_8)),
        text -> Sql.text("utf8mb4", text),
        Set.of(stored),
        text -> spell.apply((String) text));
  }

  private ValueType enumeration(Definition column) {
    List<String> labels = column.labels();
    return text(
        column,
        Set.of(ColumnType.ENUM),
        value -> {
          int number = ((Long) value).intValue();
          // A label that is still unknown comes after an ALTER, for which the table is read anew.
          return number == 0 || number > labels.size() ? "" : labels.get(number - 1);
        });
  }

  private ValueType set(Definition column) {
    List<String> labels = column.labels();
    return text(
        column,
        Set.of(ColumnType.SET),
        members -> {
          StringJoiner text = new StringJoiner(",");
          for (int i = 0; i < labels.size(); i++) {
            // The server prints no comma after a first member that is empty.
            if (((Long) members & (1L << i)) != 0 && text.length() + labels.get(i).length() > 0) {
              text.add(labels.get(i));
            }
          }
          return text.toString();
        });
  }

  private ValueType text(
      Definition column, Set<ColumnType> stored, Function<Object, @Nullable Object> ofLog) {
    return new ValueType(
        FieldType.STRING,
        ITSELF,
        decoder(column)::apply,
        bytes -> Sql.text(column.characterSet(), bytes),
        stored,
        ofLog);
  }

  private static ValueType json() {
    return new ValueType(
        FieldType.ANY,
        ITSELF,
        text -> JsonValues.ofText(new String(text, UTF_8)),
        text -> Sql.text("utf8mb4", text),
        Set.of(ColumnType.JSON),
        stored -> JsonValues.ofStored((byte[]) stored));
  }

  /** The binlog leaves out the zeros at the end of a value whose length is fixed. */
  private static ValueType padded(String selection, int length, Function<byte[], String> print) {
    return new ValueType(
        FieldType.STRING,
        selection,
        print::apply,
        Sql::binary,
        STRINGS,
        value -> {
          byte[] bytes = (byte[]) value;
          return print.apply(bytes.length < length ? Arrays.copyOf(bytes, length) : bytes);
        });
  }

  private static ValueType unknown() {
    return new ValueType(
        FieldType.STRING,
        "CONVERT(%s USING utf8mb4)",
        text -> new String(text, UTF_8),
        text -> Sql.text("utf8mb4", text),
        Set.of(),
        value -> value);
  }

  private Function<byte[], String> decoder(Definition column) {
    return charsets.decoder(column.characterSet());
  }

  private static Object unsigned(long bits) {
    return bits < 0 ? new BigInteger(Long.toUnsignedString(bits)) : (Object) bits;
  }

  private static Object exact(BigDecimal number) {
    if (number.scale() > 0) {
      return new Decimal(number.toPlainString());
    }
    BigInteger whole = number.toBigInteger();
    return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
  }

  private static String withT(String timestamp) {
    return timestamp.replace(' ', 'T');
  }
}
