package dev.headwater.sync.sql.tables;

import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.Dialect;
import dev.headwater.sync.store.StreamLayout;
import java.util.ArrayList;
import java.util.List;

/** How {@code _airbyte_unique_key} is spelled. */
final class UniqueKey {
  /** How the unique key of a record without a key begins. */
  static final String NO_KEY = "no key: ";

  private static final String HAS_FRACTION = "[0-9][.eE][0-9+-]";

  private UniqueKey() {}

  /** One text for the parts of a key, which is null if they all are. */
  static String join(List<String> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    return "CASE WHEN coalesce(%s) IS NOT NULL THEN %s END"
        .formatted(
            String.join(", ", parts),
            parts.stream()
                .map("coalesce(CAST(to_json(%s) AS TEXT), 'null')"::formatted)
                .collect(joining(" || ',' || ")));
  }

  /** Gives 10.5, 10.50 and 1.05e1 one spelling, where the condition says that they are numbers. */
  static String byValue(Dialect dialect, String text, String isNumber) {
    return """
        CASE WHEN %2$s AND %3$s THEN CASE WHEN %4$s THEN regexp_replace(
            coalesce(CASE WHEN %5$s THEN CAST(%6$s AS TEXT) END, %1$s), '([.][0-9]*[1-9])0+$|[.]0+$', '\\1')
          ELSE %1$s END ELSE %1$s END"""
        .formatted(
            text,
            dialect.matches(text, HAS_FRACTION),
            dialect.matches(text, Dialect.NUMBER),
            isNumber,
            dialect.matches(text, "[eE]"),
            dialect.convert(FieldType.BIG_NUMBER, text));
  }

  /**
   * Respells the keys of tables of the first revision, in which a number's text could vary. A row
   * whose raw one was pruned has only its old key to go by.
   */
  static void respell(StreamTables tables) {
    Database database = tables.database();
    Dialect dialect = database.dialect();
    StreamLayout layout = tables.stream().layout();
    String isSuspect =
        "%s AND _airbyte_unique_key NOT LIKE '%s%%'"
            .formatted(dialect.matches("_airbyte_unique_key", HAS_FRACTION), NO_KEY);
    List<String> names = new ArrayList<>(tables.names().normalized(layout));
    if (database.tables().contains(tables.names().keys())) {
      names.add(tables.names().keys());
    }
    for (String name : names) {
      String table = database.table(name);
      String suspects = "SELECT _airbyte_ab_id FROM " + table + " WHERE " + isSuspect;
      if (!database.exists(suspects)) {
        continue;
      }
      String fresh = tables.keysIn(tables.raw(), "_airbyte_ab_id IN (" + suspects + ")");
      database.execute(
          """
          UPDATE %1$s AS stale SET _airbyte_unique_key = respelled.spelling FROM (
            SELECT _airbyte_ab_id, coalesce(fresh._airbyte_unique_key, kept.spelling) AS spelling
            FROM (SELECT _airbyte_ab_id, %2$s AS spelling FROM %1$s WHERE %3$s) kept
            LEFT JOIN (%4$s) fresh USING (_airbyte_ab_id)) respelled
          WHERE stale._airbyte_ab_id = respelled._airbyte_ab_id
            AND stale._airbyte_unique_key <> respelled.spelling"""
              .formatted(table, fromOldKey(dialect, layout), isSuspect, fresh));
    }
  }

  private static String fromOldKey(Dialect dialect, StreamLayout layout) {
    List<String> parts = new ArrayList<>();
    for (List<String> path : layout.key()) {
      String text =
          layout.key().size() == 1
              ? "_airbyte_unique_key"
              : "(CAST('[' || _airbyte_unique_key || ']' AS JSON) ->> " + parts.size() + ")";
      boolean numeric = layout.columnAt(path).filter(TypedRows::isNumeric).isPresent();
      parts.add(numeric ? byValue(dialect, text, "TRUE") : text);
    }
    return join(parts);
  }
}
