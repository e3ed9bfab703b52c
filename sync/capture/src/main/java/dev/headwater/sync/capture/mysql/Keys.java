package dev.headwater.sync.capture.mysql;

import static java.util.stream.Collectors.joining;

import dev.headwater.sync.capture.database.KeyRange;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The SQL for ranges of a table's key. Each part of a key is saved as its bytes in hex. */
record Keys(Relation relation) {
  String selectAfter(@Nullable List<String> after, int rows) {
    return "SELECT %s FROM %s WHERE %s ORDER BY %s LIMIT 1 OFFSET %s"
        .formatted(
            names().stream().map(this::selection).collect(joining(", ")),
            Sql.name(relation.name()),
            within(new KeyRange(after, null)),
            names().stream().map(Sql::name).collect(joining(", ")),
            rows - 1);
  }

  List<String> read(ResultSet row) throws SQLException {
    List<String> key = new ArrayList<>();
    for (int i = 1; i <= names().size(); i++) {
      key.add(HexFormat.of().formatHex(row.getBytes(i)));
    }
    return key;
  }

  String within(KeyRange range) {
    List<String> conditions = new ArrayList<>(List.of("TRUE"));
    if (range.after() != null) {
      conditions.add(compare(range.after(), 0, ">", ">"));
    }
    if (range.upTo() != null) {
      conditions.add(compare(range.upTo(), 0, "<", "<="));
    }
    return String.join(" AND ", conditions);
  }

  /** It is spelled out part by part, since a comparison of rows does not use the index. */
  private String compare(List<String> key, int part, String operator, String lastOperator) {
    String column = names().get(part);
    byte[] value = HexFormat.of().parseHex(key.get(part));
    if (part == names().size() - 1) {
      return compare(column, lastOperator, value);
    }
    return "(%s OR %s AND %s)"
        .formatted(
            compare(column, operator, value),
            compare(column, "=", value),
            compare(key, part + 1, operator, lastOperator));
  }

  private String compare(String column, String operator, byte[] value) {
    Definition definition = definitionOf(column);
    if (definition.kind().equals("enum")) {
      int number = Integer.parseInt(Sql.number(value));
      return among(column, definition.labels().size(), operator, number);
    } else if (definition.kind().equals("set")) {
      return selectionAsNumber(column) + " " + operator + " " + Sql.number(value);
    }
    return Sql.name(column) + " " + operator + " " + relation.typeOf(column).literal().apply(value);
  }

  /** An index on an ENUM serves only equality. */
  private static String among(String column, int labels, String operator, int number) {
    IntStream numbers =
        switch (operator) {
          case ">" -> IntStream.rangeClosed(number + 1, labels);
          case "<" -> IntStream.range(0, number);
          case "<=" -> IntStream.rangeClosed(0, number);
          default -> IntStream.of(number);
        };
    String list = numbers.mapToObj(String::valueOf).collect(joining(", "));
    return list.isEmpty() ? "FALSE" : Sql.name(column) + " IN (" + list + ")";
  }

  /** Labels are sorted by their numbers. */
  private String selection(String column) {
    return definitionOf(column).labels().isEmpty()
        ? relation.selection(column)
        : "CAST(" + selectionAsNumber(column) + " AS BINARY)";
  }

  private static String selectionAsNumber(String column) {
    return "CAST(" + Sql.name(column) + " AS UNSIGNED)";
  }

  private Definition definitionOf(String column) {
    return relation.definitions().get(relation.indexOf(column));
  }

  private List<String> names() {
    return relation.table().key();
  }
}
