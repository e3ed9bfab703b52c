package dev.headwater.sync.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a database is. Its {@code toString} holds no password. */
public interface Address {
  /**
   * Reads the value of {@code --to}. No error quotes it, since it may hold a password.
   *
   * @param paths turns a file's name into a path
   */
  static Address parse(String text, Map<String, String> environment, Function<String, Path> paths) {
    if (text.matches("(?is)postgres(ql)?://.*")) {
      return new PostgresAddress(text, environment);
    }
    if (text.isBlank()
        || text.endsWith("/")
        || Pattern.compile("(?is)^\\s*[\\w+]{2,}:|^:memory:|://|:.*@|(password|host|dbname)\\s*=")
            .matcher(text)
            .find()) {
      throw neitherFileNorUrl();
    }
    return new DuckDbFile(paths.apply(text));
  }

  private static Failure neitherFileNorUrl() {
    return Failure.config(
        null, "--to takes a DuckDB file such as shop.duckdb, or postgresql://user@host/database");
  }

  /** Where a connection that loads no tables of ours keeps its state and history. */
  static Address inStateFolder(Path folder, String connection) {
    return new DuckDbFile(folder.resolve(URLEncoder.encode(connection, UTF_8) + ".duckdb"));
  }

  /** Whether opening makes no new file. Throws if the address could never be opened. */
  default boolean exists() {
    return true;
  }

  /**
   * Connects. A DuckDB file is made if it is missing.
   *
   * @param schema null for the database's own
   */
  Database open(@Nullable String schema);

  /** Connects in order to look only. */
  default Database openToRead(@Nullable String schema) {
    return open(schema);
  }

  /** An embedded database. */
  record DuckDbFile(Path file) implements Address {
    private static final Pattern OTHER_FORMAT =
        Pattern.compile(
            "(?i)[.](parquet|parq|pq|[ct]sv|psv|tab|txt|(nd|geo)?jsonl?|xlsx?|ods|xml|html?|ya?ml|avro|orc"
                + "|arrows?|feather|ipc|sql|sqlite3?|gz|zstd?|bz2|xz|lz4|zip|tar)\\s*$");
    // Standard output, host:port, user@host, and a URL's scheme alone.
    private static final Pattern NO_FILE =
        Pattern.compile("(?i)-|.*[:@].*(?<![.]duckdb|[.]db)|postgres(ql)?");

    @Override
    public boolean exists() {
      Location location = Location.of(file.toString());
      Path folder = file.toAbsolutePath().getParent();
      // The driver would take the rest for options, and make a file of another name.
      if (file.toAbsolutePath().toString().contains(";")) {
        throw Failure.config(location, "DuckDB cannot open a path that holds a semicolon");
      } else if (Files.exists(file)) {
        return true;
      } else if (folder == null || !Files.isDirectory(folder)) {
        throw Failure.config(location, "the database's folder does not exist");
      } else if (NO_FILE.matcher(String.valueOf(file.getFileName())).matches()) {
        throw neitherFileNorUrl();
      } else if (OTHER_FORMAT.matcher(file.toString()).find()) {
        throw Failure.config(
            location,
            "--to makes a DuckDB database, which this name would disguise; sync to a file such as shop.duckdb, and export with DuckDB's COPY");
      }
      return false;
    }

    @Override
    public Database open(@Nullable String schema) {
      exists();
      return DuckDb.open(file, schema, false);
    }

    @Override
    public Database openToRead(@Nullable String schema) {
      if (!Files.exists(file) || !exists()) {
        throw Failure.config(Location.of(file.toString()), "there is no such database");
      }
      return DuckDb.open(file, schema, true);
    }

    @Override
    public String toString() {
      return file.toString();
    }
  }
}
