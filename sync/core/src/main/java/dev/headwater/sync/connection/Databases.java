package dev.headwater.sync.connection;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Tells the kind of a database from its address. */
public final class Databases {
  /** The forms of an address. No error quotes the one given, since it may hold a password. */
  public static final String FORMS =
      "a DuckDB file such as shop.duckdb, or postgresql://user@host/database";

  private static final Pattern POSTGRES_URL = Pattern.compile("(?is)postgres(ql)?://.*");
  // Another database's URL, a login, libpq's keywords, or a folder.
  private static final Pattern NOT_A_FILE =
      Pattern.compile("(?is)^\\s*[\\w+]{2,}:|^:memory:|://|:.*@|(password|host|dbname)\\s*=|/\\z");

  private Databases() {}

  /**
   * Empty if the address has neither form.
   *
   * @param locate says where a file's path leads
   */
  public static Optional<Endpoint> at(String address, UnaryOperator<String> locate) {
    if (POSTGRES_URL.matcher(address).matches()) {
      return Optional.of(Endpoint.of("postgresql").with("url", address));
    }
    return address.isBlank() || NOT_A_FILE.matcher(address).find()
        ? Optional.empty()
        : Optional.of(Endpoint.of("duckdb").with("file", locate.apply(address)));
  }
}
