package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.catalog.FieldType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table with what it takes to read its rows. Definitions and types are in its columns' order. */
record Relation(
    Table table, List<Definition> definitions, List<ValueType> types, List<Parent> parents) {
  String name() {
    return table.id().name();
  }

  /** Returns -1 if there is no such column. The server ignores case in these names. */
  int indexOf(String column) {
    for (int i = 0; i < definitions.size(); i++) {
      if (definitions.get(i).name().equalsIgnoreCase(column)) {
        return i;
      }
    }
    return -1;
  }

  List<String> columnNames() {
    return definitions.stream().map(Definition::name).toList();
  }

  ValueType typeOf(String column) {
    return types.get(indexOf(column));
  }

  String selection(String column) {
    return typeOf(column).selection().formatted(Sql.name(column));
  }

  /** It names each column, since a star leaves out the invisible ones. */
  String select(String condition) {
    String columns = columnNames().stream().map(this::selection).collect(joining(", "));
    return "SELECT %s FROM %s WHERE %s".formatted(columns, Sql.name(name()), condition);
  }

  Map<String, @Nullable Object> row(ResultSet result) throws SQLException {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    for (int i = 0; i < types.size(); i++) {
      byte[] value = bytesOf(result, i);
      row.put(
          definitions.get(i).name(), value == null ? null : types.get(i).ofQuery().apply(value));
    }
    return row;
  }

  /** The driver gives JSON only as text. */
  private byte @Nullable [] bytesOf(ResultSet result, int column) throws SQLException {
    if (types.get(column).field() != FieldType.ANY) {
      return result.getBytes(column + 1);
    }
    String text = result.getString(column + 1);
    return text == null ? null : text.getBytes(UTF_8);
  }
}
