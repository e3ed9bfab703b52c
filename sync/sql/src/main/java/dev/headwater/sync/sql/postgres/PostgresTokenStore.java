package dev.headwater.sync.sql.postgres;

import dev.headwater.failure.Failure;
import dev.headwater.sync.sql.database.Database;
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
 */
public final class PostgresTokenStore implements TokenStore {
  private static final String TABLE = "_headwater_tokens";

  /** The revision counts the changes of the text. It is 0 while there is no row. */
  private record Row(long revision, @Nullable String text) {}

  private final PostgresAddress address;
  private final @Nullable String schema;
  private final @Nullable Seal seal;
  private final Map<String, Row> known = new HashMap<>();

  /** A connection that rotates no token needs neither the key nor the table. */
  public PostgresTokenStore(PostgresAddress address, @Nullable String schema, @Nullable Seal seal) {
    this.address = address;
    this.schema = schema;
    this.seal = seal;
  }

  @Override
  public synchronized Optional<String> read(String connection) {
    try (Database database = address.open(schema)) {
      Row row = stored(database, connection);
      known.putIfAbsent(connection, row);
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
          WHERE stored.revision = ? RETURNING connection"""
              .formatted(database.table(TABLE));
      if (database.texts(swap, connection, after.revision(), sealed, before.revision()).isEmpty()) {
        throw new Failure(
            Failure.Kind.TRANSIENT_ERROR,
            null,
            "another sync of %s has stored newer tokens, which the next run will use"
                .formatted(connection));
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
                  connection TEXT PRIMARY KEY, revision BIGINT NOT NULL, sealed TEXT NOT NULL)"""
                    .formatted(database.table(TABLE)));
          });
    }
  }
}
