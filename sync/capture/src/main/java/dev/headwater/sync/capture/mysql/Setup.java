package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.jdbc.Sessions;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds what a server lacks, and the statement that gives it that. */
record Setup(Sessions sessions, Variables variables, String database) {
  private static final Duration ENOUGH_RETENTION = Duration.ofDays(3);
  private static final Set<Integer> DENIED = Set.of(1142, 1143, 1227);
  private static final Pattern REPLICATION_GRANT =
      Pattern.compile(
          "GRANT (.*, ?)?(ALL PRIVILEGES|REPLICATION (SLAVE|REPLICA))(,.*)? ON \\*\\.\\* ");

  List<Finding> check(List<Table> tables, List<Table> logged) {
    List<Finding> findings = new ArrayList<>();
    for (Table table : tables) {
      String name = Sql.name(database) + "." + Sql.name(table.id().name());
      // The driver fails on a result that has a vector.
      if (!mayRun("SELECT 1 FROM (SELECT * FROM " + name + " LIMIT 0) AS probe")) {
        findings.add(
            Finding.error("the user may not read all of " + table.id(), grant("SELECT", name)));
      }
    }
    if (!logged.isEmpty()) {
      checkSettings(findings);
      checkRetention(findings);
      checkAccess(findings);
    }
    return findings;
  }

  /** Whether {@link Visibility} can tell when a commit has ended. */
  boolean showsCommits() {
    return variables.isMariaDb()
        || variables.is("gtid_mode", "ON")
        || mayRun("SELECT 1 FROM information_schema.INNODB_METRICS LIMIT 1");
  }

  private void checkSettings(List<Finding> findings) {
    if (!variables.is("log_bin", "ON")) {
      findings.add(
          Finding.error(
              "the server writes no binlog",
              "put log_bin under [mysqld] in its option file, and restart it"));
    }
    require("binlog_format", "ROW", findings);
    require("binlog_row_image", "FULL", findings);
    require("binlog_row_value_options", "", findings);
    if ((variables.is("log_replica_updates", "OFF") || variables.is("log_slave_updates", "OFF"))
        && (variables.is("read_only", "ON") || replicates())) {
      findings.add(
          Finding.error(
              "the server is a replica or read-only, and leaves what it replicates out of its binlog",
              "put log_slave_updates under [mysqld] in its option file, and restart it"));
    }
  }

  /** MariaDB's own statement for this takes a further privilege. */
  private boolean replicates() {
    if (variables.isMariaDb()) {
      return sessions
          .query("SHOW GLOBAL STATUS LIKE 'Slaves_running'", row -> row.getLong(2) > 0)
          .contains(true);
    }
    String query = variables.isMysqlFrom(8, 2) ? "SHOW REPLICA STATUS" : "SHOW SLAVE STATUS";
    return mayRun(query) && !sessions.texts(query).isEmpty();
  }

  private void require(String name, String value, List<Finding> findings) {
    if (!variables.get(name).isEmpty() && !variables.is(name, value)) {
      findings.add(
          Finding.error(
              name + " is " + variables.get(name),
              set(name, "'" + value + "'") + " (a session that is open keeps the old value)"));
    }
  }

  private void checkRetention(List<Finding> findings) {
    String name = "binlog_expire_logs_seconds";
    long seconds = Long.parseLong("0" + variables.get(name));
    if (seconds > 0
        && seconds < ENOUGH_RETENTION.toSeconds()
        && !variables.is("binlog_expire_logs_auto_purge", "OFF")) {
      findings.add(
          Finding.warning(
              "the binlog is kept for only %s seconds, and a sync that pauses for longer must be refreshed"
                  .formatted(seconds),
              set(name, String.valueOf(Duration.ofDays(7).toSeconds()))));
    }
  }

  private void checkAccess(List<Finding> findings) {
    if (sessions.texts("SHOW GRANTS").stream()
        .noneMatch(grant -> REPLICATION_GRANT.matcher(grant).lookingAt())) {
      findings.add(
          Finding.error("the user may not read the binlog", grant("REPLICATION SLAVE", "*.*")));
    }
    if (!mayRun(variables.statusQuery())) {
      findings.add(
          Finding.error(
              "the user may not ask where the binlog stands", grant("REPLICATION CLIENT", "*.*")));
    } else if (sessions
        .query(variables.statusQuery(), row -> isLeftOut(row.getString(3), row.getString(4)))
        .contains(true)) {
      findings.add(
          Finding.error(
              "binlog-do-db or binlog-ignore-db keeps " + database + " out of the binlog",
              "take those out of the server's option file, and restart it"));
    }
    if (!showsCommits()) {
      findings.add(
          Finding.warning(
              "the user cannot see commits that are under way, so a snapshot may miss one that takes more than a second",
              grant("PROCESS", "*.*")));
    }
  }

  private boolean isLeftOut(String only, String ignored) {
    return only.isEmpty() ? namesDatabase(ignored) : !namesDatabase(only);
  }

  private boolean namesDatabase(String list) {
    return List.of(variables.fold(list).split(",", -1)).contains(variables.fold(database));
  }

  private String set(String name, String value) {
    return variables.isMariaDb()
        ? "SET GLOBAL %s = %s; and put the same in the server's option file".formatted(name, value)
        : "SET PERSIST %s = %s;".formatted(name, value);
  }

  private String grant(String privilege, String target) {
    String account = Sql.account(sessions.texts("SELECT CURRENT_USER()").get(0));
    return "GRANT %s ON %s TO %s;".formatted(privilege, target, account);
  }

  private boolean mayRun(String query) {
    return sessions.with(
        session -> {
          try (Statement statement = session.createStatement()) {
            return statement.execute(query);
          } catch (SQLException failed) {
            if (DENIED.contains(failed.getErrorCode())) {
              return false;
            }
            throw failed;
          }
        });
  }
}
