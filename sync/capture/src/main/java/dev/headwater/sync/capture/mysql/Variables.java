package dev.headwater.sync.capture.mysql;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.sync.capture.jdbc.Sessions;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server's global settings that bear on its binlog. */
record Variables(Map<String, String> values) {
  private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)");

  static Variables of(Sessions sessions) {
    Map<String, String> values = new HashMap<>();
    sessions
        .query(
            """
            SHOW GLOBAL VARIABLES WHERE Variable_name IN ('version', 'server_uuid', 'server_id', 'log_bin',
              'binlog_format', 'binlog_row_image', 'binlog_row_value_options', 'binlog_expire_logs_seconds',
              'binlog_expire_logs_auto_purge', 'gtid_mode', 'lower_case_table_names',
              'innodb_native_foreign_keys', 'log_replica_updates', 'log_slave_updates', 'read_only')""",
            row -> Map.entry(row.getString(1), requireNonNullElse(row.getString(2), "")))
        .forEach(variable -> values.put(variable.getKey(), variable.getValue()));
    return new Variables(values);
  }

  /** Empty if this server has no such setting. */
  String get(String name) {
    return values.getOrDefault(name, "");
  }

  boolean is(String name, String value) {
    return get(name).equalsIgnoreCase(value);
  }

  boolean isMariaDb() {
    return get("version").contains("MariaDB");
  }

  /** MariaDB has no UUID. */
  String identity() {
    return values.getOrDefault("server_uuid", "server_id " + get("server_id"));
  }

  boolean isMysqlFrom(int major, int minor) {
    Matcher version = VERSION.matcher(get("version"));
    return !isMariaDb()
        && version.lookingAt()
        && Integer.parseInt(version.group(1)) * 100 + Integer.parseInt(version.group(2))
            >= major * 100 + minor;
  }

  String statusQuery() {
    return isMysqlFrom(8, 2) ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS";
  }

  /** A table's or a database's name, in the form by which the server compares it. */
  String fold(String name) {
    return is("lower_case_table_names", "0") ? name : name.toLowerCase(Locale.ROOT);
  }
}
