package dev.headwater.sync.tokens;

import java.util.Map;
import java.util.Optional;

/** Keeps one secret text for each connection. What goes wrong is thrown as a {@code Failure}. */
public interface TokenStore {
  /** The variable that holds the address of a store which several machines share. */
  String ADDRESS_VARIABLE = "HEADWATER_TOKEN_STORE";

  /** The variable that names that store's schema. By default it is the database's own. */
  String SCHEMA_VARIABLE = "HEADWATER_TOKEN_SCHEMA";

  /** The variable that holds the key with which that store encrypts. */
  String KEY_VARIABLE = "HEADWATER_TOKEN_KEY";

  Optional<String> read(String connection);

  /** Replaces the text in one step, and returns once that is durable. */
  void write(String connection, String text);

  /** Opens the store at an address. It is found as a service. */
  interface Factory {
    TokenStore open(String address, Map<String, String> environment);
  }
}
