package dev.headwater.sync.sql.database;

import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.time.Ticker;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One session with a database, for one thread at a time. It is never reopened: the session holds
 * the connection's lock, so whoever loses the lock can no longer commit.
 */
public abstract class Database implements AutoCloseable {
  // Long enough for a server to notice that the holder of a lock was killed.
  private static final Duration PATIENCE = Duration.ofSeconds(4);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);

  private final Connection connection;
  private final String name;
  private final Dialect dialect;
  private boolean rehearsing;
  private boolean lost;
  private @Nullable String rawSchema;

  protected Database(Connection connection, String name, Dialect dialect) {
    this.connection = connection;
    this.name = name;
    this.dialect = dialect;
  }

  /** Reads one row of a result. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Rows on their way into a raw table. */
  public interface RawRows {
    void writeTo(RowWriter writer) throws SQLException;
  }

  /** Takes one raw row at a time. */
  public interface RowWriter {
    /** The time is in milliseconds since 1970, and the data is a JSON object in UTF-8. */
    void write(UUID id, long emittedAt, byte[] data) throws SQLException;
  }

  public final Dialect dialect() {
    return dialect;
  }

  /** The schema that holds the tables. */
  public abstract String schema();

  /** The schema that holds the raw and bookkeeping tables. */
  public final String rawSchema() {
    return rawSchema == null ? schema() : rawSchema;
  }

  /** Says where they are. It moves nothing. */
  public final void keepRawIn(String schema) {
    rawSchema = schema;
  }

  public final String schemaOf(String table) {
    return TableNames.isInternal(table) ? rawSchema() : schema();
  }

  /** A schema's name as the database has it. */
  public String spell(String schema) {
    return schema;
  }

  /** Puts a table into another schema. */
  public abstract void move(String table, String schema);

  /** A table of any schema, as SQL names it. */
  public abstract String table(String schema, String table);

  /** Takes a connection's lock until this session ends, or fails as {@code BUSY}. */
  public void lock(String connectionName) {
    awaitLock(() -> tryLock(connectionName), "another sync of " + connectionName + " is running");
  }

  protected abstract boolean tryLock(String connectionName);

  /** Tries for a few seconds, and then throws with the reason. */
  protected static void awaitLock(BooleanSupplier attempt, String reason) {
    for (long left = PATIENCE.dividedBy(BETWEEN_TRIES); !attempt.getAsBoolean(); left--) {
      if (left == 0) {
        throw new Failure(SyncError.BUSY, null, reason);
      }
      Ticker.SYSTEM.sleep(BETWEEN_TRIES);
    }
  }

  /** Whether a sync of the connection is running. It takes no lock. */
  public abstract boolean isLocked(String connectionName);

  /** Keeps other connections from making and claiming tables until this transaction ends. */
  public abstract void lockSchema();

  /** Adds rows to a raw table in bulk. */
  public abstract void append(String table, RawRows rows);

  /** Makes a table hold the rows of another with the same columns, which is then gone. */
  public final void replace(String table, String staging) {
    if (canBeSwapped(table)) {
      drop(table);
      execute("ALTER TABLE " + table(staging) + " RENAME TO " + quote(table));
    } else {
      prepareToReplaceRows(table);
      execute("DELETE FROM " + table(table));
      merge(table, staging);
    }
  }

  /** Adds to a table the rows of another with the same columns, which is then gone. */
  public final void merge(String table, String staging) {
    execute("INSERT INTO " + table(table) + " SELECT * FROM " + table(staging));
    drop(staging);
  }

  /** Makes an empty table, in place of any that has its name. */
  public final void create(String table, List<Alterations.Column> columns) {
    drop(table);
    execute(
        "CREATE TABLE "
            + table(table)
            + columns.stream()
                .map(Alterations.Column::definition)
                .collect(joining(", ", " (", ")")));
  }

  /** The table stays in its schema. */
  public void rename(String table, String name) {
    execute("ALTER TABLE " + table(table) + " RENAME TO " + quote(name));
  }

  /** The table may be missing. */
  public final void drop(String table) {
    execute("DROP TABLE IF EXISTS " + table(table));
  }

  /** Whether another table could take this one's name with nothing of the user's lost. */
  protected abstract boolean canBeSwapped(String table);

  /** Begins to change the shape of tables. */
  public abstract Alterations alterations();

  /** Lets a few rows be found by a column without a scan, where that takes an index. */
  public void index(String table, String column, String method) {}

  /** Lets a table's rows be changed although the database publishes it. It may be missing. */
  public void identifyRows(String table) {}

  /** The same by a unique column, for a table whose whole rows a subscriber cannot compare. */
  public void identifyRows(String table, String column) {}

  /** Lets a transaction delete rows and insert others in their place. The table may be missing. */
  public void prepareToReplaceRows(String table) {
    identifyRows(table);
  }

  /** Tells the planner about a table that has just changed much. */
  public void analyze(String qualifiedTable) {}

  public final String table(String table) {
    return table(schemaOf(table), table);
  }

  /** The names of the tables and views that {@link #table(String)} finds, whatever their case. */
  public final Set<String> tables() {
    Set<String> names = tablesIn(schema());
    if (!rawSchema().equals(schema())) {
      names.removeIf(TableNames::isInternal);
      tablesIn(rawSchema()).stream().filter(TableNames::isInternal).forEach(names::add);
    }
    return names;
  }

  public final Set<String> tablesIn(String schema) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(
        texts(
            "SELECT table_name FROM information_schema.tables"
                + " WHERE table_catalog = current_database() AND table_schema = ?",
            schema));
    return names;
  }

  /** The schemas that have a table of this name. */
  public final List<String> schemasWith(String table) {
    return texts(
        "SELECT table_schema FROM information_schema.tables"
            + " WHERE table_catalog = current_database() AND table_name = ? ORDER BY 1",
        table);
  }

  /** Creating one that exists would take a privilege that the user may lack. */
  public final void createSchemaIfMissing(String schema) {
    if (!hasSchema(schema)) {
      execute("CREATE SCHEMA " + quote(schema));
    }
  }

  protected abstract boolean hasSchema(String schema);

  /** Commits all that the work does, or none of it. */
  public final void transaction(Runnable work) {
    inTransaction(
        () -> {
          work.run();
          return true;
        });
  }

  /** A {@link #transaction} that has a result. */
  public final <T> T inTransaction(Supplier<T> work) {
    if (rehearsing) {
      return work.get();
    }
    execute("BEGIN");
    try {
      T result = work.get();
      execute("COMMIT");
      return result;
    } catch (RuntimeException | Error failed) {
      try {
        execute("ROLLBACK");
      } catch (Failure alreadyOver) {
        failed.addSuppressed(alreadyOver);
      }
      throw failed;
    }
  }

  /** Does the work and takes it back, with every transaction inside it. */
  public final <T> T andRollBack(Supplier<T> work) {
    execute("BEGIN");
    rehearsing = true;
    try {
      return work.get();
    } finally {
      rehearsing = false;
      if (!isLost()) {
        execute("ROLLBACK");
      }
    }
  }

  /** Runs a statement. Each value is bound to a question mark, and a list is an array of texts. */
  public final void execute(String sql, @Nullable Object... values) {
    query(sql, row -> row, values);
  }

  public final <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... values) {
    // Without values, a question mark may be an operator in the definition of a user's view.
    try (Statement statement =
        values.length == 0 ? connection.createStatement() : connection.prepareStatement(sql)) {
      List<T> results = new ArrayList<>();
      if (run(statement, sql, values)) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          results.add(reader.read(rows));
        }
      }
      return results;
    } catch (SQLException failed) {
      throw failure(failed);
    }
  }

  public final List<String> texts(String sql, @Nullable Object... values) {
    return query(sql, row -> row.getString(1), values);
  }

  /** The rows of a query of two columns, by the first. */
  public final Map<String, String> pairs(String sql, @Nullable Object... values) {
    Map<String, String> pairs = new LinkedHashMap<>();
    query(sql, row -> pairs.put(row.getString(1), row.getString(2)), values);
    return pairs;
  }

  public final long number(String sql, @Nullable Object... values) {
    return query(sql, row -> row.getLong(1), values).get(0);
  }

  /** How many rows are in what may follow {@code FROM}. */
  public final long count(String rows) {
    return number("SELECT count(*) FROM " + rows);
  }

  /** Runs a statement whose refusal only the user can cure, and rewords the database's reason. */
  public final void executeOrExplain(
      String sql, SyncError code, UnaryOperator<String> explanation) {
    try {
      execute(sql);
    } catch (Failure refused) {
      throw lost ? refused : new Failure(code, null, explanation.apply(refused.reason()));
    }
  }

  /** Adds a row that has a value for each of the table's columns, in their order. */
  public final void insert(String table, @Nullable Object... values) {
    execute(
        "INSERT INTO %s VALUES (?%s)".formatted(table(table), ", ?".repeat(values.length - 1)),
        values);
  }

  /** Whether a query has any row. */
  public final boolean exists(String sql, @Nullable Object... values) {
    return number("SELECT count(*) WHERE EXISTS (" + sql + ")", values) > 0;
  }

  /** Whether the session has ended, so that nothing more can be done or recorded. */
  public final boolean isLost() {
    return lost;
  }

  public static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  /** A text that is part of a generated expression, such as a pattern or a field's name. */
  public static String literal(String text) {
    return "'" + storable(text).replace("'", "''") + "'";
  }

  public static String literals(List<String> texts) {
    return texts.stream().map(Database::literal).collect(joining(", "));
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException unclean) {
      // Every commit is durable already, and the database rolls back the rest.
    }
  }

  @Override
  public final String toString() {
    return name;
  }

  protected final Connection connection() {
    return connection;
  }

  protected final Failure failure(SQLException cause) {
    // 08 is SQL's class of connection errors, and 57P a PostgreSQL that is ending the session.
    lost |= String.valueOf(cause.getSQLState()).matches("08.*|57P.*");
    return lost
        ? new Failure(
            SyncError.CONNECTION_LOST,
            null,
            "lost the connection to %s (%s); the next sync resumes from the last commit"
                .formatted(name, reason(cause)))
        : Failure.system(null, name + ": " + reason(cause));
  }

  /** A driver's message on one line, without the SQL or the row that it goes on to quote. */
  public static String reason(SQLException cause) {
    return String.valueOf(cause.getMessage())
        .replaceFirst("(?s)^.*pending query result\\s*Error: ", "")
        .replaceFirst(
            "(?s)\\s*(\\n\\s*(LINE \\d|Position:|Where:|Hint:|Stack Trace:)|Input: \").*", "")
        .replaceAll("\\s+", " ");
  }

  /** Returns whether there is a result. */
  private boolean run(Statement statement, String sql, @Nullable Object[] values)
      throws SQLException {
    if (values.length == 0) {
      statement.setEscapeProcessing(false);
      return statement.execute(sql);
    }
    PreparedStatement prepared = (PreparedStatement) statement;
    for (int i = 0; i < values.length; i++) {
      prepared.setObject(i + 1, toJdbc(values[i]));
    }
    return prepared.execute();
  }

  private @Nullable Object toJdbc(@Nullable Object value) throws SQLException {
    if (value == null || value instanceof Number) {
      return value;
    } else if (value instanceof Instant instant) {
      return instant.truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
    } else if (value instanceof List<?> list) {
      return connection.createArrayOf("text", list.stream().map(Database::storable).toArray());
    }
    return storable(value);
  }

  /** PostgreSQL's text cannot hold U+0000, nor can either database's SQL. */
  private static String storable(Object text) {
    return text.toString().replace('\0', '\uFFFF');
  }
}
