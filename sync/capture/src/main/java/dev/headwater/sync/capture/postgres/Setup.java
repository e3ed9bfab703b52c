package dev.headwater.sync.capture.postgres;

import static java.util.stream.Collectors.joining;

import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.jdbc.Sessions;
import java.util.ArrayList;
import java.util.List;

/** Finds what a server lacks for a sync. */
record Setup(Sessions sessions, Slot slot, Publication publication) {
  private static final int OLDEST_VERSION = 13;

  List<Finding> check(List<Relation> tables, List<Relation> logged) {
    String user = sessions.texts("SELECT quote_ident(current_user)").get(0);
    List<Finding> findings = new ArrayList<>(checkReading(tables, user));
    if (logged.isEmpty()) {
      return findings;
    } else if (Integer.parseInt(setting("server_version_num")) < OLDEST_VERSION * 10_000) {
      findings.add(
          Finding.error(
              "the log is read from PostgreSQL " + OLDEST_VERSION + " and later",
              "upgrade the server, or read its tables by a cursor"));
    } else if (sessions.holds("SELECT pg_is_in_recovery()")) {
      findings.add(
          Finding.error(
              "this server is a standby", "name the primary, or read the tables by a cursor"));
    } else {
      checkServer(user, findings);
      checkIdentities(logged, findings);
      findings.addAll(publication.check(logged));
      checkSlots(findings);
    }
    return findings;
  }

  private List<Finding> checkReading(List<Relation> tables, String user) {
    Object oids = tables.stream().map(Relation::oid).toArray(Long[]::new);
    List<Finding> findings = new ArrayList<>();
    String schemas =
        listed(
            "DISTINCT relnamespace::regnamespace",
            "NOT has_schema_privilege(relnamespace, 'USAGE')",
            oids);
    if (!schemas.isEmpty()) {
      findings.add(
          Finding.error(
              user + " may not use the schema " + schemas,
              "GRANT USAGE ON SCHEMA %s TO %s;".formatted(schemas, user)));
    }
    String unreadable = listed("oid::regclass", "NOT has_table_privilege(oid, 'SELECT')", oids);
    if (!unreadable.isEmpty()) {
      findings.add(
          Finding.error(
              user + " may not read " + unreadable,
              "GRANT SELECT ON %s TO %s;".formatted(unreadable, user)));
    }
    String hidden = listed("oid::regclass", "row_security_active(oid)", oids);
    if (!hidden.isEmpty()) {
      findings.add(
          Finding.error(
              "row security may hide rows of " + hidden + " from " + user,
              "ALTER ROLE " + user + " BYPASSRLS;"));
    }
    return findings;
  }

  private void checkServer(String user, List<Finding> findings) {
    // Debezium puts the name into a URL as it is, and would open another database or none.
    if (sessions.holds("SELECT current_database() ~ '[+%?/]'")) {
      findings.add(
          Finding.error(
              "the log cannot be read of a database whose name has +, %, ? or /",
              "rename the database, or read its tables by a cursor"));
    }
    if (!setting("wal_level").equals("logical")) {
      findings.add(
          Finding.error(
              "wal_level is " + setting("wal_level"),
              "ALTER SYSTEM SET wal_level = logical; and restart the server"));
    }
    // Amazon's servers give the privilege through a role.
    if (!sessions.holds(
        """
        SELECT (rolname = current_user AND (rolreplication OR rolsuper))
          OR (rolname = 'rds_replication' AND pg_has_role(oid, 'USAGE')) FROM pg_roles""")) {
      findings.add(
          Finding.error(user + " may not read the log", "ALTER ROLE " + user + " REPLICATION;"));
    }
    if (setting("max_wal_senders").equals("0")) {
      findings.add(
          Finding.error(
              "max_wal_senders is 0",
              "ALTER SYSTEM SET max_wal_senders = 10; and restart the server"));
    }
    if (setting("max_slot_wal_keep_size").equals("-1")) {
      findings.add(
          Finding.warning(
              "max_slot_wal_keep_size is unlimited, so a sync that stays stopped can fill the server's disk",
              "ALTER SYSTEM SET max_slot_wal_keep_size = '20GB'; SELECT pg_reload_conf();"));
    }
  }

  /** A partition's own identity decides what the log has of its old rows. */
  private void checkIdentities(List<Relation> logged, List<Finding> findings) {
    Object holders =
        logged.stream().flatMap(table -> table.holders().stream()).toArray(Long[]::new);
    for (String table :
        sessions.texts(
            """
            SELECT oid::regclass FROM pg_class c WHERE oid = ANY (?::oid[]) AND (relreplident = 'n'
              OR (relreplident = 'i' AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid
                AND indisreplident AND indisvalid AND (indisprimary OR NOT c.relispartition))))
            ORDER BY relname""",
            holders)) {
      findings.add(
          Finding.error(
              table + " has no replica identity that names its key",
              "ALTER TABLE " + table + " REPLICA IDENTITY DEFAULT;"));
    }
    for (String table :
        sessions.texts(
            """
            SELECT oid::regclass FROM pg_class c WHERE oid = ANY (?::oid[]) AND relreplident = 'f'
              AND current_setting('server_version_num')::int >= 180000
              AND EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attgenerated <> '' AND NOT attisdropped)
              AND NOT EXISTS (SELECT FROM pg_publication p WHERE pubname = ? AND to_jsonb(p) ->> 'pubgencols' = 's')
            ORDER BY relname""",
            holders,
            publication.name())) {
      findings.add(
          Finding.error(
              table
                  + " has a generated column and a full replica identity, so the server would refuse its updates once it is published",
              "ALTER TABLE " + table + " REPLICA IDENTITY DEFAULT;"));
    }
  }

  private void checkSlots(List<Finding> findings) {
    Slot.Status own = slot.status();
    int limit = Integer.parseInt(setting("max_replication_slots"));
    if (own == null && sessions.holds("SELECT count(*) >= ? FROM pg_replication_slots", limit)) {
      findings.add(
          Finding.error(
              "all " + limit + " replication slots are taken",
              "ALTER SYSTEM SET max_replication_slots = %s; and restart the server"
                  .formatted(limit + 10)));
    } else if (own != null && !own.isOurKind()) {
      findings.add(
          Finding.error(
              "the replication slot " + slot.name() + " serves another database or plug-in",
              "choose another \"slot\""));
    }
    for (String other : slot.idleOthers()) {
      findings.add(
          Finding.warning(
              "the slot "
                  + other
                  + " keeps the log too, for another connection or for one that has gone",
              "if it has gone, " + Slot.dropStatement(other)));
    }
  }

  private String listed(String what, String condition, Object oids) {
    String query = "SELECT %s FROM pg_class WHERE oid = ANY (?::oid[]) AND %s";
    return sessions.texts(query.formatted(what, condition), oids).stream()
        .sorted()
        .collect(joining(", "));
  }

  private String setting(String name) {
    return sessions.texts("SELECT current_setting(?)", name).get(0);
  }
}
