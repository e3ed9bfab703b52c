package dev.headwater.sync.sql;

import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.DestinationFactory;
import dev.headwater.sync.sql.database.DatabaseAddress;
import dev.headwater.sync.sql.store.SqlHistory;
import dev.headwater.sync.sql.store.SqlStore;
import dev.headwater.sync.store.RunHistory;
import java.util.Map;

/**
 * Makes destinations that load a database, so a further kind needs only its address, {@code
 * Database} and {@code Dialect}. Besides the address, their settings are {@code schema}, by default
 * the database's own, {@code raw_schema}, and {@code normalize}, which is false to fill only raw
 * tables.
 */
public abstract class SqlDestinationFactory implements DestinationFactory {
  protected abstract DatabaseAddress address(Endpoint endpoint, Map<String, String> environment);

  @Override
  public Destination create(Endpoint endpoint, RunContext context) {
    SqlStore store =
        new SqlStore(
            address(endpoint, context.environment()),
            endpoint.textOrNull("schema"),
            endpoint.textOrNull("raw_schema"),
            context.connection().name());
    return new SqlDestination(store, endpoint.flag("normalize", true), context.ticker());
  }

  @Override
  public RunHistory history(Endpoint endpoint, Map<String, String> environment) {
    return new SqlHistory(address(endpoint, environment), endpoint.textOrNull("schema"));
  }
}
