package dev.headwater.sync.sql;

import dev.headwater.sync.sql.postgres.PostgresAddress;
import java.util.Map;
import java.util.Properties;

/**
 * Where a URL in libpq's form leads, for a module that opens its own sessions.
 *
 * @param server the {@code host:port} that answered and is of the wanted kind
 * @param properties for the JDBC driver, with the password
 */
public record PostgresLogin(String server, String database, Properties properties) {
  /** Connects once, and fails as a destination at this URL would. */
  public static PostgresLogin find(String url, Map<String, String> environment) {
    PostgresAddress address = new PostgresAddress(url, environment);
    return new PostgresLogin(address.findServer(), address.database(), address.driverProperties());
  }

  /** Leaves out the password. */
  @Override
  public String toString() {
    return "postgresql://" + properties.getProperty("user") + "@" + server + "/" + database;
  }
}
