package dev.headwater.sync.sql.duckdb;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.DatabaseAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An embedded database. */
public record DuckDbFile(Path file) implements DatabaseAddress {
  private static final Pattern OTHER_FORMAT =
      Pattern.compile(
          "(?i)[.](parquet|parq|pq|[ct]sv|psv|tab|txt|(nd|geo)?jsonl?|xlsx?|ods|xml|html?|ya?ml|avro|orc"
              + "|arrows?|feather|ipc|sql|sqlite3?|gz|zstd?|bz2|xz|lz4|zip|tar)\\s*$");
  // Standard output, host:port, user@host, and a URL's scheme alone.
  private static final Pattern NO_FILE =
      Pattern.compile("(?i)-|.*[:@].*(?<![.]duckdb|[.]db)|postgres(ql)?");

  public DuckDbFile {
    DuckDbLibrary.preload();
  }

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
      throw new Failure(
          SyncError.INVALID_ADDRESS,
          null,
          "the destination takes a DuckDB file such as shop.duckdb, or postgresql://user@host/database");
    } else if (OTHER_FORMAT.matcher(file.toString()).find()) {
      throw new Failure(
          SyncError.INVALID_ADDRESS,
          location,
          "the destination makes a DuckDB database, which this name would disguise; sync to a file such as shop.duckdb, and export with DuckDB's COPY");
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
