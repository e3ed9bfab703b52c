package dev.headwater.sync.sql;

import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.database.Address;
import java.nio.file.Path;
import java.util.Map;

/** Loads the DuckDB database that the setting {@code file} names. */
public final class DuckDbDestinationFactory extends SqlDestinationFactory {
  @Override
  public String kind() {
    return "duckdb";
  }

  @Override
  Address address(Endpoint endpoint, Map<String, String> environment) {
    return new Address.DuckDbFile(Path.of(endpoint.text("file")));
  }
}
