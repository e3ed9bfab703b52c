package dev.headwater.sync.cli;

import dev.headwater.failure.Failure;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.store.Identifiers;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the flags that name a destination into its endpoint. */
final class Destinations {
  private static final Pattern POSTGRES_URL = Pattern.compile("(?is)postgres(ql)?://.*");
  // Another database's URL, a login, libpq's keywords, or a folder.
  private static final Pattern NOT_A_FILE =
      Pattern.compile("(?is)^\\s*[\\w+]{2,}:|^:memory:|://|:.*@|(password|host|dbname)\\s*=|/\\z");

  private Destinations() {}

  /** Reads {@code --to}. No error quotes it, since it may hold a password. */
  static Endpoint database(String to, @Nullable String schema) {
    if (POSTGRES_URL.matcher(to).matches()) {
      return inSchema(Endpoint.of("postgresql").with("url", to), schema);
    } else if (to.isBlank() || NOT_A_FILE.matcher(to).find()) {
      throw Failure.config(
          null, "--to takes a DuckDB file such as shop.duckdb, or postgresql://user@host/database");
    }
    return inSchema(Endpoint.of("duckdb").with("file", to), schema);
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
