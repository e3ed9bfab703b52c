package dev.headwater.sync.sql;

import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.sql.database.DatabaseAddress;
import dev.headwater.sync.sql.duckdb.DuckDbFile;
import java.nio.file.Path;
import java.util.Map;

/** Loads the DuckDB database that the setting {@code file} names. */
public final class DuckDbDestinationFactory extends SqlDestinationFactory {
  @Override
  public String kind() {
    return "duckdb";
  }

  @Override
  protected DatabaseAddress address(Endpoint endpoint, Map<String, String> environment) {
    return new DuckDbFile(Path.of(endpoint.text("file")));
  }
}
