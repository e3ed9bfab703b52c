package dev.headwater.sync.sql;

import dev.headwater.sync.database.Address;
import dev.headwater.sync.database.Database;
import dev.headwater.sync.store.RunHistory;
import dev.headwater.sync.store.RunRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The runs in a database. A null schema stands for all of them. */
record SqlHistory(Address address, @Nullable String schema) implements RunHistory {
  @Override
  public List<RunRecord> read(@Nullable String connection, int limit) {
    try (Database database = address.openToRead(schema)) {
      return History.read(database, schema, connection, limit);
    }
  }

  @Override
  public String forget(String connection) {
    return Connections.forget(address, schema, connection);
  }
}
