package dev.headwater.sync.capture.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.PostgresLogin;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.postgresql.Driver;

/** The way to one database, for our own sessions and for Debezium's. */
final class Server {
  /**
   * Every session prints values in the same way. As in pg_dump, none has a timeout, since it may
   * have to wait for the destination. A statement that waits ends when its client has gone, so a
   * stopped run makes no slot afterwards. Older servers lack some of these settings.
   */
  static final String SETTINGS =
      """
      SET TimeZone = 'UTC'; SET IntervalStyle = 'iso_8601'; SET bytea_output = 'hex'; SET extra_float_digits = 3;
      SELECT set_config(name, '0', false) FROM pg_settings WHERE name IN ('statement_timeout', 'lock_timeout',
        'transaction_timeout', 'idle_session_timeout', 'idle_in_transaction_session_timeout');
      SELECT set_config(name, '1s', false) FROM pg_settings
      WHERE name = 'client_connection_check_interval' AND version() LIKE '%linux%'""";

  // A policy would hide rows from the snapshot alone, and a mark need not wait for a standby.
  private static final String OWN_SETTINGS =
      "SET row_security = off; SET synchronous_commit = local; SET default_transaction_isolation = 'read committed'";

  private final PostgresLogin login;

  Server(Settings settings, Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>(environment);
    if (settings.password() != null) {
      variables.put("PGPASSWORD", settings.password());
    }
    try {
      login = PostgresLogin.find(settings.url(), variables);
    } catch (Failure refused) {
      throw new Failure(
          refused.code() == SyncError.CANNOT_CONNECT
              ? SyncError.SOURCE_UNREACHABLE
              : Failure.Kind.CONFIG_ERROR,
          null,
          refused.reason().replace("the destination", "the source"));
    }
  }

  PostgresLogin login() {
    return login;
  }

  Connection connect() throws SQLException {
    Properties properties = (Properties) login.properties().clone();
    properties.setProperty("binaryTransfer", "false");
    String url =
        "jdbc:postgresql://" + login.server() + "/" + URLEncoder.encode(login.database(), UTF_8);
    Connection session = requireNonNull(new Driver().connect(url, properties));
    try (Statement statement = session.createStatement()) {
      statement.execute(SETTINGS + "; " + OWN_SETTINGS);
    }
    return session;
  }

  /** Goes by the server's own error, wherever that is among the causes. */
  Failure explain(Throwable thrown) {
    Throwable telling = thrown;
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return Failure.outOfMemory();
      } else if (cause instanceof SQLException || !(telling instanceof SQLException)) {
        telling = cause;
      }
    }
    String state = telling instanceof SQLException error ? String.valueOf(error.getSQLState()) : "";
    String reason =
        String.valueOf(telling.getMessage())
            .replaceFirst("\\b(ERROR|FATAL): ", "")
            .replaceFirst("\\s+(Position|Where): (?s).*", "")
            .replaceAll("\\s*\\n\\s*", "; ");
    if (state.matches("08...|57P0[1235]|53300")) {
      return new Failure(
          SyncError.SOURCE_UNREACHABLE, null, "the session with " + login + " ended: " + reason);
    } else if (state.equals("55000") && reason.contains("replication slot")) {
      return new Failure(SyncError.LOG_GAP, null, reason);
    }
    return new Failure(
        state.matches("42...|28...") ? Failure.Kind.CONFIG_ERROR : Failure.Kind.SYSTEM_ERROR,
        null,
        login + ": " + reason);
  }
}
