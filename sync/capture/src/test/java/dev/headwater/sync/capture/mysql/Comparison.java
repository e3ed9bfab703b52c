package dev.headwater.sync.capture.mysql;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the source and the destination hold one value, with none of the product's code.
 *
 * @param printing a format that makes the source print a column
 * @param meaning reads what either side has printed
 */
record Comparison(String printing, Function<String, Object> meaning) {
  private static final String TEXT = "CAST(%s AS CHAR)";
  private static final String NULL = "null";
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  static Comparison of(String type, Flavour flavour) {
    if (type.equals("bit(1)")) {
      return new Comparison("ELT(%s + 1, 'f', 't')", text -> text);
    } else if (type.matches("((tiny|small|medium|big)?int|decimal|bit|year)\\b.*")) {
      return new Comparison("CAST(%s + 0 AS CHAR)", Comparison::number);
    } else if (type.startsWith("float")) {
      return new Comparison("CAST(%s + 0e0 AS CHAR)", Float::valueOf);
    } else if (type.equals("double")) {
      return new Comparison(TEXT, Double::valueOf);
    } else if (type.matches("(date|timestamp).*")) {
      return new Comparison(TEXT, Comparison::moment);
    } else if (type.matches("(\\w*binary|\\w*blob|point|geometry|vector).*")) {
      return new Comparison("REPLACE(TO_BASE64(CAST(%s AS BINARY)), '\\n', '')", text -> text);
    }
    boolean isJson = type.equals("json") && flavour == Flavour.MYSQL;
    return new Comparison(TEXT, isJson ? Comparison::json : text -> text);
  }

  /** Each row is an id, a space and a value. */
  List<List<Object>> values(List<String> rows) {
    return rows.stream()
        .map(row -> row.split(" ", 2))
        .map(row -> List.of(row[0], row[1].equals(NULL) ? NULL : meaning.apply(row[1])))
        .toList();
  }

  private static Object number(String text) {
    return new BigDecimal(text).stripTrailingZeros();
  }

  /** A date that no calendar has is null in the destination. */
  private static Object moment(String text) {
    try {
      return text.contains(" ")
          ? LocalDateTime.parse(text.replace(' ', 'T').replace("+00", ""))
          : LocalDate.parse(text);
    } catch (DateTimeParseException impossible) {
      return NULL;
    }
  }

  private static Object json(String text) {
    try {
      return withExactNumbers(JSON.readValue(text, Object.class));
    } catch (JsonProcessingException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  private static Object withExactNumbers(@Nullable Object value) {
    if (value instanceof Map<?, ?> object) {
      Map<Object, Object> members = new HashMap<>();
      object.forEach((name, member) -> members.put(name, withExactNumbers(member)));
      return members;
    } else if (value instanceof List<?> items) {
      return items.stream().map(Comparison::withExactNumbers).toList();
    }
    return value instanceof Number ? number(value.toString()) : requireNonNullElse(value, NULL);
  }
}
