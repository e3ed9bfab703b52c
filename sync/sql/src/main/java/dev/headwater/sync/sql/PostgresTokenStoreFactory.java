package dev.headwater.sync.sql;

import dev.headwater.failure.Failure;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.postgres.PostgresAddress;
import dev.headwater.sync.sql.postgres.PostgresTokenStore;
import dev.headwater.sync.store.Fence;
import dev.headwater.sync.tokens.Seal;
import dev.headwater.sync.tokens.TokenStore;
import java.util.Map;

/** Opens the token store that several machines share. */
public final class PostgresTokenStoreFactory implements TokenStore.Factory {
  @Override
  public TokenStore open(String address, Map<String, String> environment) {
    if (Databases.at(address, file -> file)
        .filter(at -> at.kind().equals("postgresql"))
        .isEmpty()) {
      throw Failure.config(
          null, TokenStore.ADDRESS_VARIABLE + " takes postgresql://user@host/database");
    }
    try {
      return new PostgresTokenStore(
          new PostgresAddress(address, environment),
          environment.get(TokenStore.SCHEMA_VARIABLE),
          Seal.of(TokenStore.KEY_VARIABLE, environment),
          Fence.of(environment));
    } catch (Failure refused) {
      throw refused.code() == SyncError.INVALID_ADDRESS
          ? Failure.config(null, refused.reason().replace("the destination", "the token store"))
          : refused;
    }
  }
}
