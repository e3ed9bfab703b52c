package dev.headwater.sync.sql.postgres;

import static dev.headwater.sync.sql.database.Database.quote;

import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Alterations;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Grants, indexes and views belong to a table and not to its name, so such a table must stay. */
final class PostgresAlterations implements Alterations {
  private final Postgres database;
  private final Deque<PostgresView> setAside = new ArrayDeque<>();

  PostgresAlterations(Postgres database) {
    this.database = database;
  }

  @Override
  public boolean hasDependents(String table) {
    String dependents =
        """
        SELECT FROM pg_class t WHERE oid = to_regclass(?) AND (
          relacl IS NOT NULL OR relrowsecurity OR pg_get_userbyid(relowner) <> current_user
          OR EXISTS (SELECT FROM pg_attribute WHERE attrelid = t.oid AND attacl IS NOT NULL)
          OR EXISTS (SELECT FROM pg_description WHERE objoid = t.oid)
          OR EXISTS (
            SELECT FROM pg_depend WHERE refobjid = t.oid AND deptype IN ('n', 'a')
              AND NOT EXISTS (SELECT FROM pg_class WHERE oid = objid AND starts_with(relname, ?))
              AND NOT EXISTS (SELECT FROM pg_constraint WHERE oid = objid AND contype = 'n')))""";
    return database.exists(dependents, database.table(table), Postgres.INDEX)
        || database.isPublished(table);
  }

  @Override
  public void recreate(String table, List<Column> columns, List<String> obsolete) {
    if (!hasDependents(table)) {
      database.create(table, columns);
      return;
    }
    database.execute("DELETE FROM " + database.table(table));
    Map<String, String> others = typesIn(table);
    Map<Column, String> retyped = new LinkedHashMap<>();
    List<String> changes = new ArrayList<>();
    for (Column column : columns) {
      String type = others.remove(column.name());
      if (type == null) {
        changes.add("ADD COLUMN " + column.definition());
      } else if (!type.equals(internalName(column))) {
        retyped.put(column, "NULL");
      }
    }
    for (String name : obsolete) {
      if (others.remove(name) != null) {
        database.executeOrExplain(
            altering(table, List.of("DROP COLUMN " + quote(name))),
            SyncError.TYPE_CHANGE_BLOCKED,
            reason ->
                "the new choices leave %s without the column %s, which is in use (%s); drop what uses it, and sync again"
                    .formatted(table, quote(name), reason));
      }
    }
    others.keySet().stream()
        .filter(name -> name.startsWith("_airbyte_"))
        .forEach(name -> changes.add("ALTER COLUMN " + quote(name) + " DROP NOT NULL"));
    if (!changes.isEmpty()) {
      database.execute(altering(table, changes));
    }
    retype(table, retyped);
  }

  @Override
  public void retype(String table, Map<Column, String> values) {
    Map<String, String> types = typesIn(table);
    List<String> changes = new ArrayList<>();
    List<String> changed = new ArrayList<>();
    values.forEach(
        (column, value) -> {
          String name = quote(column.name());
          if (internalName(column).equals(types.get(column.name()))) {
            database.execute("UPDATE " + database.table(table) + " SET " + name + " = " + value);
          } else {
            changes.add("ALTER COLUMN " + name + " TYPE " + column.type() + " USING " + value);
            changed.add(column.name());
          }
        });
    if (!changed.isEmpty()) {
      PostgresView.dropOver(database, table, changed).forEach(setAside::push);
      PostgresPoliciesAndTriggers.setAsideFor(
          database,
          table,
          changed,
          () -> database.executeForNewType(altering(table, changes), "PostgreSQL refuses that"));
    }
  }

  @Override
  public void finish() {
    setAside.forEach(PostgresView::restore);
  }

  private String altering(String table, List<String> changes) {
    return "ALTER TABLE " + database.table(table) + " " + String.join(", ", changes);
  }

  private Map<String, String> typesIn(String table) {
    return database.pairs(
        """
        SELECT attname, upper(typname) FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
        WHERE attrelid = to_regclass(?) AND attnum > 0""",
        database.table(table));
  }

  private static String internalName(Column column) {
    return switch (column.type()) {
      case "BIGINT" -> "INT8";
      case "INTEGER" -> "INT4";
      case "DOUBLE PRECISION" -> "FLOAT8";
      case "BOOLEAN" -> "BOOL";
      default -> column.type();
    };
  }
}
