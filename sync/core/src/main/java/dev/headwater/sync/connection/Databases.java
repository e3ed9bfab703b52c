package dev.headwater.sync.connection;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Tells the kind of a database from its address. */
public final class Databases {
  /** The forms of an address. No error quotes the one given, since it may hold a password. */
  public static final String FORMS =
      "a DuckDB file such as shop.duckdb, or postgresql://user@host/database";

  /** The forms of a source's address. */
  public static final String SOURCE_FORMS =
      "a URL such as postgresql://user@host/shop, mysql://user@host/shop or mongodb://host/shop";

  /** The kind of every source that is a database. */
  public static final String SOURCE_KIND = "database";

  /** A regular expression for how the URL of any database begins. */
  public static final String SCHEME = "(postgres(ql)?|mysql|mariadb|mongodb(\\+srv)?)://";

  private static final Pattern SOURCE_URL = Pattern.compile("(?is)" + SCHEME + ".*");
  private static final Pattern POSTGRES_URL = Pattern.compile("(?is)postgres(ql)?://.*");
  // Another database's URL, a login, libpq's keywords, or a folder.
  private static final Pattern NOT_A_FILE =
      Pattern.compile("(?is)^\\s*[\\w+]{2,}:|^:memory:|://|:.*@|(password|host|dbname)\\s*=|/\\z");

  private Databases() {}

  /** The database at this address as a source. Empty if the address has none of the forms. */
  public static Optional<Endpoint> source(String address) {
    return SOURCE_URL.matcher(address).matches()
        ? Optional.of(Endpoint.of(SOURCE_KIND).with("url", address))
        : Optional.empty();
  }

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
