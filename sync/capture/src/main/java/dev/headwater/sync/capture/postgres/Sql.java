package dev.headwater.sync.capture.postgres;

import static java.util.stream.Collectors.joining;

import dev.headwater.protocol.StreamId;
import java.util.List;

/** Spells names and values in statements. {@code COPY} takes no parameters. */
final class Sql {
  static final String USUAL_SCHEMA = "public";

  private Sql() {}

  static StreamId id(String schema, String table) {
    return new StreamId(schema.equals(USUAL_SCHEMA) ? "" : schema, table);
  }

  static String schemaOf(StreamId id) {
    return id.namespace().isEmpty() ? USUAL_SCHEMA : id.namespace();
  }

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String names(List<String> names) {
    return names.stream().map(Sql::name).collect(joining(", "));
  }

  static String table(StreamId id) {
    return name(schemaOf(id)) + "." + name(id.name());
  }

  /** The text has no type, so it takes that of the column beside it. */
  static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** Compares a key as a whole, which its index can answer. */
  static String compare(List<String> key, String operator, List<String> values) {
    return "(%s) %s (%s)"
        .formatted(names(key), operator, values.stream().map(Sql::literal).collect(joining(", ")));
  }
}
