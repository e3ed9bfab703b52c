package dev.headwater.sync.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.DatabaseAddress;
import dev.headwater.sync.store.Fence;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** A PostgreSQL database on the first of some servers that answers and is of the wanted kind. */
public final class PostgresAddress implements DatabaseAddress {
  private static final String IS_READ_ONLY = "current_setting('transaction_read_only') = 'on'";

  private final List<String> servers;
  private final String database;
  private final Properties properties;
  private final String wanted;
  private final boolean shuffles;
  private final @Nullable Fence fence;

  public PostgresAddress(String url, Map<String, String> environment) {
    LibpqParameters parameters = new LibpqParameters(url, environment);
    properties = DriverProperties.of(parameters, environment);
    servers = serversOf(parameters, "verify-full".equals(properties.getProperty("sslmode")));
    database = parameters.get("dbname", properties.getProperty("user"));
    wanted =
        parameters.oneOf(
            "target_session_attrs",
            "any",
            "read-write",
            "read-only",
            "primary",
            "standby",
            "prefer-standby");
    shuffles = parameters.oneOf("load_balance_hosts", "disable", "random").equals("random");
    fence = Fence.of(environment);
  }

  @Override
  public Database open(@Nullable String schema) {
    return first(
        (server, kind) -> {
          Connection connection = connect(server, kind);
          return connection == null
              ? null
              : new Postgres(connection, nameOn(server), schema, fence);
        });
  }

  /** The {@code host:port} that {@link #open} would use now. */
  public String findServer() {
    return first(
        (server, kind) -> {
          try (Connection connection = connect(server, kind)) {
            return connection == null ? null : server;
          }
        });
  }

  public String database() {
    return database;
  }

  public Properties driverProperties() {
    return (Properties) properties.clone();
  }

  private interface Attempt<T> {
    /** Null if the server is of another kind. */
    @Nullable T on(String server, String kind) throws SQLException;
  }

  private <T> T first(Attempt<T> attempt) {
    List<String> order = new ArrayList<>(servers);
    if (shuffles) {
      Collections.shuffle(order);
    }
    Set<String> reasons = new LinkedHashSet<>();
    for (String kind :
        wanted.equals("prefer-standby") ? List.of("standby", "any") : List.of(wanted)) {
      for (String server : order) {
        try {
          T opened = attempt.on(server, kind);
          if (opened != null) {
            return opened;
          }
          reasons.add(server + " is not " + kind + ", which target_session_attrs asks for");
        } catch (SQLException refused) {
          reasons.add((order.size() > 1 ? server + ": " : "") + Database.reason(refused));
          // As in libpq, a server that refuses the user or lacks the database ends the search.
          if (String.valueOf(refused.getSQLState()).matches("28.*|3D000")) {
            throw unreachable(Failure.Kind.CONFIG_ERROR, reasons);
          }
        }
      }
    }
    throw unreachable(SyncError.CANNOT_CONNECT, reasons);
  }

  @Override
  public String toString() {
    return nameOn(String.join(",", servers));
  }

  private @Nullable Connection connect(String server, String kind) throws SQLException {
    String url = "jdbc:postgresql://" + server + "/" + URLEncoder.encode(database, UTF_8);
    Connection connection = new Driver().connect(url, properties);
    if (connection == null) {
      throw new SQLException("the address is not valid");
    }
    if (isOfKind(connection, kind)) {
      return connection;
    }
    connection.close();
    return null;
  }

  private static boolean isOfKind(Connection connection, String kind) throws SQLException {
    String condition =
        switch (kind) {
          case "read-write" -> "NOT " + IS_READ_ONLY;
          case "read-only" -> IS_READ_ONLY;
          case "primary" -> "NOT pg_is_in_recovery()";
          case "standby" -> "pg_is_in_recovery()";
          default -> "TRUE";
        };
    try (Statement statement = connection.createStatement();
        ResultSet found = statement.executeQuery("SELECT WHERE " + condition)) {
      return found.next();
    }
  }

  private Failure unreachable(Failure.Code code, Set<String> reasons) {
    return new Failure(code, null, "cannot connect to " + this + ": " + String.join("; ", reasons));
  }

  private String nameOn(String server) {
    return "postgresql://" + properties.getProperty("user") + "@" + server + "/" + database;
  }

  private static List<String> serversOf(LibpqParameters parameters, boolean checksName) {
    String source = parameters.has("hostaddr") ? "hostaddr" : "host";
    String hostList = parameters.get(source, "");
    if (hostList.isEmpty()) {
      throw LibpqParameters.malformed();
    } else if (checksName && !parameters.get("host", hostList).equals(hostList)) {
      throw parameters.refusal(
          "hostaddr",
          "cannot stand beside a host of another name under sslmode=verify-full; give only one of them");
    }
    String[] hosts = hostList.split(",", -1);
    String[] ports = parameters.get("port", "").split(",", -1);
    if (ports.length != 1 && ports.length != hosts.length) {
      throw parameters.refusal("port", "must give one port, or one for each host");
    }
    List<String> servers = new ArrayList<>();
    for (int i = 0; i < hosts.length; i++) {
      String port = ports[i % ports.length].strip();
      if (!hosts[i].matches("[\\w.:-]+")) {
        throw parameters.refusal(
            source, "must give host names or IP addresses; Headwater cannot use a Unix socket");
      } else if (!port.matches("[0-9]{0,5}") || Integer.parseInt("0" + port) > 65_535) {
        throw parameters.refusal("port", "must be a number up to 65535");
      }
      String host = hosts[i].contains(":") ? "[" + hosts[i] + "]" : hosts[i];
      servers.add(host + ":" + (port.isEmpty() ? "5432" : port));
    }
    return servers;
  }
}
