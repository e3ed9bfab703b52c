package dev.headwater.sync.sql.postgres;

import java.util.List;
import java.util.Map;

/** Users' policies and triggers. PostgreSQL retypes no column that one of them names. */
final class PostgresPoliciesAndTriggers {
  private static final String DEPENDENTS =
      """
      WITH users AS (
        SELECT classid, objid FROM pg_depend JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
        WHERE refclassid = 'pg_class'::regclass AND refobjid = to_regclass(?) AND attname = ANY(?)),
      dependents (catalog, id, name, definition) AS (
        SELECT tableoid, oid, format('POLICY %I ON %s', polname, polrelid::regclass),
          concat(format('CREATE POLICY %I ON %s', polname, polrelid::regclass),
            CASE WHEN NOT polpermissive THEN ' AS RESTRICTIVE' END,
            ' FOR ', CASE polcmd WHEN 'r' THEN 'SELECT' WHEN 'a' THEN 'INSERT' WHEN 'w' THEN 'UPDATE'
              WHEN 'd' THEN 'DELETE' ELSE 'ALL' END,
            ' TO ', CASE polroles WHEN '{0}' THEN 'PUBLIC' ELSE array_to_string(polroles::regrole[], ', ') END,
            ' USING (' || pg_get_expr(polqual, polrelid) || ')',
            ' WITH CHECK (' || pg_get_expr(polwithcheck, polrelid) || ')')
        FROM pg_policy
        UNION ALL SELECT tableoid, oid, format('TRIGGER %I ON %s', tgname, tgrelid::regclass),
          format('%s; ALTER TABLE %s %s TRIGGER %I', pg_get_triggerdef(oid), tgrelid::regclass,
            CASE tgenabled WHEN 'D' THEN 'DISABLE' WHEN 'R' THEN 'ENABLE REPLICA'
              WHEN 'A' THEN 'ENABLE ALWAYS' ELSE 'ENABLE' END, tgname)
        FROM pg_trigger WHERE NOT tgisinternal)
      SELECT name, format('%s; COMMENT ON %s IS %L', definition, name,
        (SELECT description FROM pg_description WHERE classoid = catalog AND objoid = id))
      FROM dependents WHERE (catalog, id) IN (SELECT * FROM users)""";

  private PostgresPoliciesAndTriggers() {}

  /** Drops those that name these columns, makes the change, and makes them again. */
  static void setAsideFor(Postgres database, String table, List<String> columns, Runnable change) {
    Map<String, String> definitions = database.pairs(DEPENDENTS, database.table(table), columns);
    definitions.keySet().forEach(name -> run(database, name, "DROP " + name));
    change.run();
    definitions.forEach((name, definition) -> run(database, name, definition));
  }

  private static void run(Postgres database, String name, String sql) {
    database.executeForNewType(sql, "the " + name + " cannot be made anew over it");
  }
}
