package dev.headwater.sync.cli;

import dev.headwater.failure.Failure;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.store.Identifiers;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Turns the flags that name a destination into its endpoint. */
final class Destinations {
  private Destinations() {}

  /** Reads {@code --to}. No error quotes it, since it may hold a password. */
  static Endpoint database(String to, @Nullable String schema) {
    return inSchema(
        Databases.at(to, file -> file)
            .orElseThrow(() -> Failure.config(null, "--to takes " + Databases.FORMS)),
        schema);
  }

  /** Reads {@code --state-dir}, which is all that the history of a command needs. */
  static Endpoint stateFolder(Path folder, @Nullable String schema) {
    return inSchema(Endpoint.of("command").with("state_dir", folder.toString()), schema);
  }

  private static Endpoint inSchema(Endpoint endpoint, @Nullable String schema) {
    if (schema != null && !Identifiers.isValid(schema)) {
      throw Failure.config(
          null, "--schema takes a name of 1 to " + Identifiers.MAX_BYTES + " bytes");
    }
    return endpoint.with("schema", schema);
  }
}
