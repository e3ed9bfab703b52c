package dev.headwater.sync.sql.postgres;

import java.util.ArrayList;
import java.util.List;

/**
 * A user's view, with all that it takes to make it again. PostgreSQL retypes no column under one.
 */
final class PostgresView {
  // PostgreSQL lets views form a circle, in which the depth would rise for ever.
  private static final String DEPENDENTS =
      """
      WITH RECURSIVE reads AS (
        SELECT DISTINCT ev_class AS reader, refobjid, refobjsubid FROM pg_depend
        JOIN pg_rewrite ON classid = 'pg_rewrite'::regclass AND objid = pg_rewrite.oid
        WHERE rulename = '_RETURN' AND refclassid = 'pg_class'::regclass AND refobjid <> ev_class),
      found AS (
        SELECT reader, 1 AS depth FROM reads
        JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
        WHERE refobjid = to_regclass(?) AND attname = ANY(?)
        UNION SELECT reads.reader, depth + 1 FROM found JOIN reads ON refobjid = found.reader
        WHERE depth < 100)
      SELECT oid::regclass::text, CASE relkind WHEN 'm' THEN 'MATERIALIZED VIEW' ELSE 'VIEW' END
      FROM found JOIN pg_class ON oid = reader GROUP BY oid, relkind ORDER BY max(depth) DESC, oid DESC""";

  private static final String WITH_VIEW =
      "WITH v AS (SELECT *, oid::regclass::text AS name, ?::text AS kind FROM pg_class WHERE oid = ?::regclass) ";

  private static final String DEFINITION =
      """
      SELECT statement FROM v, LATERAL (
        SELECT 1, concat('CREATE ', kind, ' ', name, ' WITH (' || array_to_string(reloptions, ', ') || ')',
          (SELECT ' TABLESPACE ' || quote_ident(spcname) FROM pg_tablespace WHERE oid = reltablespace),
          ' AS ', rtrim(pg_get_viewdef(v.oid), ';'), CASE relkind WHEN 'm' THEN ' WITH NO DATA' END)
        UNION ALL SELECT 2, format('ALTER %s %s OWNER TO %s', kind, name, relowner::regrole)
        UNION ALL SELECT 3, pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = v.oid
        UNION ALL SELECT 3, pg_get_triggerdef(oid) FROM pg_trigger WHERE tgrelid = v.oid
        UNION ALL SELECT 3, pg_get_ruledef(oid) FROM pg_rewrite WHERE ev_class = v.oid AND rulename <> '_RETURN'
        UNION ALL SELECT 3, format('ALTER VIEW %s ALTER %I SET DEFAULT %s', name, attname, pg_get_expr(adbin, adrelid))
          FROM pg_attrdef JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum WHERE adrelid = v.oid
        UNION ALL SELECT 3, format('COMMENT ON %s %s IS %L', kind, name, obj_description(v.oid, 'pg_class'))
        UNION ALL SELECT 3, format('COMMENT ON COLUMN %s.%I IS %L', name, attname, description)
          FROM pg_description JOIN pg_attribute ON attrelid = objoid AND attnum = objsubid WHERE objoid = v.oid
        UNION ALL SELECT 4, 'REFRESH MATERIALIZED VIEW ' || name WHERE relkind = 'm' AND relispopulated
      ) steps (step, statement) ORDER BY step""";

  private static final String PRIVILEGES =
      """
      FROM v, LATERAL (
        SELECT '' AS columns, coalesce(relacl, acldefault('r', relowner)) AS list
        UNION ALL SELECT format('(%I)', attname), attacl FROM pg_attribute WHERE attrelid = v.oid) lists,
      aclexplode(list), coalesce(nullif(grantee::regrole::text, '-'), 'PUBLIC') AS holder""";
  private static final String GRANTS =
      """
      SELECT format('GRANT %s %s ON %s TO %s%s', privilege_type, columns, name, holder,
        CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
      """
          + PRIVILEGES;
  private static final String REVOCATIONS =
      "SELECT DISTINCT format('REVOKE ALL ON %s FROM %s', name, holder) " + PRIVILEGES;

  private final Postgres database;
  private final String name;
  private final String kind;
  private final List<String> definition;
  private final List<String> grants;

  private PostgresView(Postgres database, String name, String kind) {
    this.database = database;
    this.name = name;
    this.kind = kind;
    definition = statements(DEFINITION);
    grants = statements(GRANTS);
  }

  /** Drops the views that read these columns, and those on them, each before what it reads. */
  static List<PostgresView> dropOver(Postgres database, String table, List<String> columns) {
    List<PostgresView> views = new ArrayList<>();
    database
        .pairs(DEPENDENTS, database.table(table), columns)
        .forEach((name, kind) -> views.add(new PostgresView(database, name, kind)));
    views.forEach(view -> view.run(List.of("DROP " + view.kind + " " + view.name)));
    return views;
  }

  void restore() {
    run(definition);
    // Default privileges may give the new view more than the old one had.
    run(statements(REVOCATIONS));
    run(grants);
  }

  private List<String> statements(String query) {
    return database.texts(WITH_VIEW + query, kind, name);
  }

  private void run(List<String> statements) {
    for (String sql : statements) {
      database.executeForNewType(sql, "the view " + name + " cannot be made anew over it");
    }
  }
}
