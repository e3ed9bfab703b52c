package dev.headwater.sync.capture.postgres;

import static java.util.stream.Collectors.joining;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.jdbc.Sessions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The publication through which the server sends changes. Ours lists only tables that have a
 * replica identity, since the application could not update any other.
 *
 * @param isOurs false if the user has named it, so that it may serve others too
 */
record Publication(Sessions sessions, String name, boolean isOurs) {
  private static final String OPTIONS =
      "publish = 'insert, update, delete, truncate', publish_via_partition_root = true";

  /** Its id, which a publication of the same name that is made later does not have. */
  @Nullable String id() {
    List<String> ids = sessions.texts("SELECT oid FROM pg_publication WHERE pubname = ?", name);
    return ids.isEmpty() ? null : ids.get(0);
  }

  List<Finding> check(List<Relation> tables) {
    List<Finding> findings = new ArrayList<>();
    if (id() == null) {
      if (!isOurs
          || isReadOnly()
          || !owns(tables)
          || !sessions.holds("SELECT has_database_privilege(current_database(), 'CREATE')")) {
        String reason = isOurs ? ", and only an owner of the tables who may write can make it" : "";
        findings.add(
            Finding.error(
                "the publication " + name + " does not exist" + reason, create(tables) + ";"));
      }
      return findings;
    }
    List<Relation> missing = missing(tables);
    if (!missing.isEmpty() && !(mayChange() && owns(missing))) {
      findings.add(
          Finding.error(
              "the publication " + name + " lacks " + names(missing), add(missing) + ";"));
    }
    if (!sessions.holds(
        """
        SELECT pubinsert AND pubupdate AND pubdelete AND pubtruncate AND (pubviaroot OR NOT ?)
        FROM pg_publication WHERE pubname = ?""",
        tables.stream().anyMatch(Relation::partitioned),
        name)) {
      findings.add(
          Finding.error(
              "the publication " + name + " leaves out some changes, or names partitions",
              "ALTER PUBLICATION %s SET (%s);".formatted(quoted(), OPTIONS)));
    }
    for (Relation table : filtered(tables)) {
      findings.add(
          Finding.error(
              "the publication %s has only some rows or columns of %s"
                  .formatted(name, table.table().id()),
              "ALTER PUBLICATION %s DROP TABLE %s; %s;"
                  .formatted(quoted(), table.target(), add(List.of(table)))));
    }
    return findings;
  }

  /** Makes it list these tables and no others, as far as it is ours to change. */
  void publish(List<Relation> tables) {
    if (id() == null) {
      sessions.execute(create(tables));
    } else if (mayChange()) {
      List<Relation> missing = missing(tables);
      if (!missing.isEmpty()) {
        sessions.execute(add(missing));
      }
      for (String stale :
          sessions.texts(
              """
              SELECT r.prrelid::regclass FROM pg_publication_rel r JOIN pg_publication p ON p.oid = r.prpubid
              WHERE p.pubname = ? AND r.prrelid <> ALL (?::oid[])""",
              name,
              oids(tables))) {
        sessions.execute("ALTER PUBLICATION " + quoted() + " DROP TABLE ONLY " + stale);
      }
    }
  }

  /** Returns whether there was one that is ours to drop. */
  boolean drop() {
    boolean drops = mayChange();
    if (drops) {
      sessions.execute("DROP PUBLICATION " + quoted());
    }
    return drops;
  }

  private boolean mayChange() {
    return isOurs
        && !isReadOnly()
        && sessions.holds(
            "SELECT pg_has_role(pubowner, 'USAGE') FROM pg_publication WHERE pubname = ?", name);
  }

  private boolean isReadOnly() {
    return sessions.holds("SELECT current_setting('transaction_read_only')::boolean");
  }

  private boolean owns(List<Relation> tables) {
    return sessions.holds(
        "SELECT bool_and(pg_has_role(relowner, 'USAGE')) FROM pg_class WHERE oid = ANY (?::oid[])",
        oids(tables));
  }

  private List<Relation> missing(List<Relation> tables) {
    Set<StreamId> published =
        Set.copyOf(
            sessions.query(
                "SELECT schemaname, tablename FROM pg_publication_tables WHERE pubname = ?",
                row -> Sql.id(row.getString(1), row.getString(2)),
                name));
    return tables.stream().filter(table -> !published.contains(table.table().id())).toList();
  }

  /** Servers before 15 have neither of the two columns. */
  private List<Relation> filtered(List<Relation> tables) {
    List<Long> oids =
        sessions.query(
            """
            SELECT r.prrelid FROM pg_publication_rel r JOIN pg_publication p ON p.oid = r.prpubid
            WHERE p.pubname = ? AND coalesce(to_jsonb(r) ->> 'prqual', to_jsonb(r) ->> 'prattrs') IS NOT NULL""",
            row -> row.getLong(1),
            name);
    return tables.stream().filter(table -> oids.contains(table.oid())).toList();
  }

  private String create(List<Relation> tables) {
    return "CREATE PUBLICATION %s FOR TABLE %s WITH (publish_via_partition_root = true)"
        .formatted(quoted(), targets(tables));
  }

  private String add(List<Relation> tables) {
    return "ALTER PUBLICATION " + quoted() + " ADD TABLE " + targets(tables);
  }

  /** The name may be a keyword, or begin with a digit. */
  private String quoted() {
    return sessions.texts("SELECT quote_ident(?)", name).get(0);
  }

  private static String targets(List<Relation> tables) {
    return tables.stream().map(Relation::target).collect(joining(", "));
  }

  private static String names(List<Relation> tables) {
    return tables.stream().map(table -> table.table().id().toString()).collect(joining(", "));
  }

  private static Object oids(List<Relation> tables) {
    return tables.stream().map(Relation::oid).toArray(Long[]::new);
  }
}
