package dev.headwater.sync.sql.postgres;

import dev.headwater.failure.Failure;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.Fence;
import dev.headwater.sync.tokens.Seal;
import dev.headwater.sync.tokens.TokenStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps tokens encrypted in a table, for one run. It writes only over what that run first read or
 * last wrote, so a run that was cut off cannot bring back a token that its successor has spent.
 *
 * <p>A run writes what is already there before it spends a token. That write is refused once a
 * successor has read the row. A new token is still taken, since nothing else could bring it back.
 */
public final class PostgresTokenStore implements TokenStore {
  private static final String TABLE = "_headwater_tokens";

  /** The revision counts the changes of the text. It is 0 while there is no row. */
  private record Row(long revision, @Nullable String text) {}

  private final PostgresAddress address;
  private final @Nullable String schema;
  private final @Nullable Seal seal;
  private final @Nullable Fence fence;
  private final Map<String, Row> known = new HashMap<>();

  /** A connection that rotates no token needs neither the key nor the table. */
  public PostgresTokenStore(
      PostgresAddress address,
      @Nullable String schema,
      @Nullable Seal seal,
      @Nullable Fence fence) {
    this.address = address;
    this.schema = schema;
    this.seal = seal;
    this.fence = fence;
  }

  @Override
  public synchronized Optional<String> read(String connection) {
    try (Database database = address.open(schema)) {
      Row row = stored(database, connection);
      if (known.putIfAbsent(connection, row) == null && row.text() != null && fence != null) {
        database.execute(
            "UPDATE %s SET last_reader = greatest(last_reader, ?) WHERE connection = ?"
                .formatted(database.table(TABLE)),
            fence.place(),
            connection);
      }
      return Optional.ofNullable(row.text());
    }
  }

  @Override
  public synchronized void write(String connection, String text) {
    String sealed = seal().close(text, connection);
    try (Database database = address.open(schema)) {
      createTableIfMissing(database);
      Row before = known.computeIfAbsent(connection, unread -> stored(database, connection));
      Row after = new Row(before.revision() + (text.equals(before.text()) ? 0 : 1), text);
      String swap =
          """
          INSERT INTO %s AS stored VALUES (?, ?, ?) ON CONFLICT (connection)
          DO UPDATE SET revision = excluded.revision, sealed = excluded.sealed
          WHERE stored.revision = ?
            AND (excluded.revision > stored.revision OR stored.last_reader <= ?)
          RETURNING connection"""
              .formatted(database.table(TABLE));
      long place = fence == null ? Long.MAX_VALUE : fence.place();
      if (database
          .texts(swap, connection, after.revision(), sealed, before.revision(), place)
          .isEmpty()) {
        throw new Failure(
            Failure.Kind.TRANSIENT_ERROR,
            null,
            "another sync of %s has taken over its tokens".formatted(connection));
      }
      known.put(connection, after);
    }
  }

  private Row stored(Database database, String connection) {
    if (!hasTable(database)) {
      return new Row(0, null);
    }
    List<Row> rows =
        database.query(
            "SELECT revision, sealed FROM " + database.table(TABLE) + " WHERE connection = ?",
            row -> new Row(row.getLong(1), open(row.getString(2), connection)),
            connection);
    return rows.isEmpty() ? new Row(0, null) : rows.get(0);
  }

  private String open(String sealed, String connection) {
    if (Seal.isNewer(sealed)) {
      throw Failure.config(
          null,
          "the stored tokens of %s were written by a newer Headwater; upgrade Headwater"
              .formatted(connection));
    }
    return seal()
        .open(sealed, connection)
        .orElseThrow(
            () ->
                Failure.config(
                    null,
                    "%s does not open the stored tokens of %s; set it to the key that they were stored with, or delete their row from %s in %s and supply a new token"
                        .formatted(KEY_VARIABLE, connection, TABLE, address)));
  }

  private Seal seal() {
    if (seal == null) {
      throw Failure.config(
          null,
          "the token store in %s needs a key; give every worker the same one in %s, and if there is none yet, %s"
              .formatted(address, KEY_VARIABLE, Seal.MAKE_A_KEY));
    }
    return seal;
  }

  private static boolean hasTable(Database database) {
    return database.number("SELECT count(to_regclass(?))", database.table(TABLE)) > 0;
  }

  private static void createTableIfMissing(Database database) {
    if (!hasTable(database)) {
      database.transaction(
          () -> {
            database.lockSchema();
            database.createSchemaIfMissing(database.schema());
            database.execute(
                """
                CREATE TABLE IF NOT EXISTS %s (
                  connection TEXT PRIMARY KEY, revision BIGINT NOT NULL, sealed TEXT NOT NULL,
                  last_reader BIGINT NOT NULL DEFAULT 0)"""
                    .formatted(database.table(TABLE)));
          });
    }
  }
}
