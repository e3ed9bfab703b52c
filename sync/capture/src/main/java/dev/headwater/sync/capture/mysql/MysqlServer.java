package dev.headwater.sync.capture.mysql;

import static java.util.Objects.requireNonNullElse;

import com.github.shyiko.mysql.binlog.network.ServerException;
import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.mysql.MysqlLogin.TlsMode;
import dev.headwater.sync.failure.SyncError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;

/** The way to one database. MariaDB's driver serves both flavours. */
final class MysqlServer {
  /** How long the server waits for a reader that is busy elsewhere. */
  static final Duration WRITE_PATIENCE = Duration.ofDays(1);

  // Text comes in its column's own character set, as it does from the binlog.
  private static final String SETTINGS =
      "SET time_zone = '+00:00', sql_mode = 'ALLOW_INVALID_DATES', character_set_results = NULL, autocommit = 1, sql_select_limit = 18446744073709551615, sql_big_selects = 1, sql_quote_show_create = 1, net_write_timeout = %1$s, wait_timeout = %1$s"
          .formatted(WRITE_PATIENCE.toSeconds());
  private static final int UNREADABLE_BINLOG = 1236;
  // Too many sessions, a shutdown, and a session or a query that was ended from outside.
  private static final Set<Integer> PASSING = Set.of(1040, 1053, 1203, 1317, 1927, 3169, 4031);

  private final String url;
  private final MysqlLogin login;

  MysqlServer(Settings settings, Map<String, String> environment) {
    url = settings.url();
    String password = settings.password();
    login = MysqlLogin.parse(url, password == null ? environment.get("MYSQL_PWD") : password);
    String authorities = login.authorities();
    if (authorities != null && !Files.isRegularFile(Path.of(authorities))) {
      throw Failure.config(null, "ssl-ca names " + authorities + ", and there is no such file");
    }
  }

  MysqlLogin login() {
    return login;
  }

  /** Debezium's properties for a reader of the binlog from this place on. */
  Map<String, String> connector(String file, long offset) {
    return BinlogConnector.properties(url, login.password(), file, offset);
  }

  Connection connect() throws SQLException {
    Connection session;
    try {
      session = connect(login.tls());
    } catch (SQLException failed) {
      if (login.tls() != TlsMode.PREFERRED || !lacksTls(failed)) {
        throw failed;
      }
      session = connect(TlsMode.DISABLED);
    }
    try (Statement statement = session.createStatement()) {
      statement.execute(SETTINGS);
      statement.execute("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
    } catch (SQLException failed) {
      session.close();
      throw failed;
    }
    return session;
  }

  /** Goes by the server's own error, wherever that is among the causes. */
  Failure explain(Throwable thrown) {
    Throwable telling = thrown;
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return Failure.outOfMemory();
      } else if (cause instanceof GeneralSecurityException) {
        return Failure.config(
            null, login + ": its certificate is not trusted: " + cause.getMessage());
      } else if (!(telling instanceof SQLException || telling instanceof IOException)) {
        telling = cause;
      }
    }
    String reason = String.valueOf(telling.getMessage()).replaceFirst("^\\(conn=-?\\d+\\) ", "");
    if (telling instanceof SQLException error) {
      return lacksTls(error)
          ? Failure.config(null, login + " offers no TLS, which the ssl-mode asks for")
          : explain(error.getErrorCode(), error.getSQLState(), reason);
    } else if (telling instanceof ServerException error) {
      return explain(error.getErrorCode(), error.getSqlState(), reason);
    }
    return explain(0, telling instanceof IOException ? "08000" : null, reason);
  }

  private Failure explain(int code, @Nullable String sqlState, String reason) {
    String state = requireNonNullElse(sqlState, "");
    if (code == UNREADABLE_BINLOG) {
      // In a file that was written anew, the saved offset may fall inside an event.
      return new Failure(
          SyncError.LOG_GAP,
          null,
          "the binlog was reset or cut short, or the server cannot read it (" + reason + ")");
    } else if (reason.contains("Self signed certificates")) {
      return Failure.config(
          null, login + ": its certificate is not trusted; name its authority's file as ssl-ca");
    } else if (reason.contains("SSL hostname verification failed")) {
      return Failure.config(null, login + ": its certificate is for another host");
    } else if (reason.endsWith("(using password: NO)")) {
      return Failure.config(
          null, login + ": " + reason + "; put it in " + Settings.PASSWORD_VARIABLE);
    } else if (state.startsWith("08") || PASSING.contains(code)) {
      return new Failure(
          SyncError.SOURCE_UNREACHABLE, null, "the session with " + login + " ended: " + reason);
    }
    return new Failure(
        state.matches("42...|28...") ? Failure.Kind.CONFIG_ERROR : Failure.Kind.SYSTEM_ERROR,
        null,
        login + ": " + reason);
  }

  private static boolean lacksTls(SQLException error) {
    return String.valueOf(error.getMessage()).contains("ssl not enabled in the server");
  }

  private Connection connect(TlsMode tls) throws SQLException {
    return Driver.connect(
        Configuration.parse("jdbc:mariadb://" + login.host() + ":" + login.port()).toBuilder()
            .database(login.database())
            .user(login.user())
            .password(login.password())
            .sslMode(
                switch (tls) {
                  case DISABLED -> "disable";
                  case PREFERRED, REQUIRED -> "trust";
                  case VERIFY_CA -> "verify-ca";
                  case VERIFY_IDENTITY -> "verify-full";
                })
            .serverSslCert(login.authorities())
            .allowLocalInfile(false)
            .allowPublicKeyRetrieval(true)
            .tcpKeepAlive(true)
            .build());
  }
}
