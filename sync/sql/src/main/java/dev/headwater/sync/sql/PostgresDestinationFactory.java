package dev.headwater.sync.sql;

import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.sql.database.DatabaseAddress;
import dev.headwater.sync.sql.postgres.PostgresAddress;
import java.util.Map;
import java.util.Set;

/** Loads the PostgreSQL database that the setting {@code url} names, in libpq's form. */
public final class PostgresDestinationFactory extends SqlDestinationFactory {
  @Override
  public String kind() {
    return "postgresql";
  }

  /** A URL without a password is how messages name the database. */
  @Override
  public Set<String> secretSettings(Endpoint endpoint) {
    boolean hasPassword = endpoint.text("url").matches("(?s).*(://.*:.*@|password=).*");
    return hasPassword ? Set.of("url") : Set.of();
  }

  @Override
  protected DatabaseAddress address(Endpoint endpoint, Map<String, String> environment) {
    return new PostgresAddress(endpoint.text("url"), environment);
  }
}
