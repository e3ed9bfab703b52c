package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.jdbc.Sessions;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The foreign keys that change rows without a trace in the binlog. InnoDB carries them out by
 * itself, except in MySQL from 9.6 on.
 */
record Cascades(Map<String, List<ForeignKey>> byTable) {
  static final Cascades NONE = new Cascades(Map.of());

  private static final String CHILDREN =
      """
      SELECT DISTINCT TABLE_NAME FROM information_schema.KEY_COLUMN_USAGE
      WHERE TABLE_SCHEMA = DATABASE() AND REFERENCED_TABLE_NAME IS NOT NULL""";
  // The sync's check names a table that the user may not read.
  private static final Set<Integer> DENIED_OR_GONE = Set.of(1142, 1146);

  /** MariaDB's information schema shows no key's rules to a user who may only read. */
  static Cascades of(Sessions sessions) {
    if (Variables.of(sessions).is("innodb_native_foreign_keys", "OFF")) {
      return NONE;
    }
    Map<String, List<ForeignKey>> byTable = new HashMap<>();
    for (String table : sessions.texts(CHILDREN)) {
      byTable.put(table, ForeignKey.in(definitionOf(table, sessions)));
    }
    return new Cascades(byTable);
  }

  /**
   * A parent's key seldom changes, so its children are read anew when one does. Its rows may be
   * deleted all the time, and then no snapshot of a child would ever hold.
   *
   * @param readable the columns of each table whose rows can be read in the binlog
   */
  @Nullable String whyUnlogged(String table, Map<String, List<String>> readable) {
    for (ForeignKey key : keysOf(table)) {
      if (key.followsDeletes() || parentOf(key, readable) == null) {
        return "the binlog leaves out what its foreign key %s does when a row of %s %s"
            .formatted(key.name(), key.parent(), key.followsDeletes() ? "is deleted" : "changes");
      }
    }
    return null;
  }

  List<Parent> parentsOf(String table, Map<String, List<String>> readable) {
    List<Parent> parents = new ArrayList<>();
    for (ForeignKey key : keysOf(table)) {
      Parent parent = parentOf(key, readable);
      if (parent != null) {
        parents.add(parent);
      }
    }
    return parents;
  }

  /** Null unless the binlog shows each change to the columns that the key refers to. */
  private @Nullable Parent parentOf(ForeignKey key, Map<String, List<String>> readable) {
    List<String> columns = readable.getOrDefault(key.parent(), List.of());
    List<Integer> cells = key.referenced().stream().map(columns::indexOf).toList();
    boolean isChained =
        keysOf(key.parent()).stream()
            .flatMap(above -> above.columns().stream())
            .anyMatch(key.referenced()::contains);
    return isChained || cells.contains(-1) ? null : new Parent(key.parent(), cells);
  }

  private List<ForeignKey> keysOf(String table) {
    return byTable.getOrDefault(table, List.of());
  }

  private static String definitionOf(String table, Sessions sessions) {
    return sessions.with(
        session -> {
          try (Statement statement = session.createStatement();
              ResultSet row = statement.executeQuery("SHOW CREATE TABLE " + Sql.name(table))) {
            return row.next() ? row.getString(2) : "";
          } catch (SQLException failed) {
            if (DENIED_OR_GONE.contains(failed.getErrorCode())) {
              return "";
            }
            throw failed;
          }
        });
  }
}
