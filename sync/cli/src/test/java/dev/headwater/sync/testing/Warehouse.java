package dev.headwater.sync.testing;

import dev.headwater.testkit.PostgresServer;
import dev.headwater.time.Ticker;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBConnection;

/** A new, empty database, and the commands that work on it. */
public final class Warehouse {
  public static final Map<String, String> ENVIRONMENT =
      Map.of("PGPASSWORD", PostgresServer.PASSWORD);

  private final Engine engine;
  private final String name;

  public Warehouse(Engine engine, Path folder) {
    this.engine = engine;
    name =
        engine == Engine.POSTGRES
            ? PostgresServer.get().createDatabase(folder)
            : folder.resolve(UUID.randomUUID() + ".duckdb").toString();
  }

  /** The value of {@code --to}. */
  public String address() {
    return engine == Engine.POSTGRES ? PostgresServer.get().url(name) : name;
  }

  public Result sync(ScriptedSource source, Object... options) {
    return sync(source.options(), options);
  }

  public Result sync(List<?> source, Object... options) {
    List<Object> arguments = new ArrayList<>(List.of("sync", "--to", address()));
    arguments.addAll(source);
    arguments.addAll(List.of(options));
    return Result.of(ENVIRONMENT, arguments);
  }

  public Result syncOn(Ticker ticker, ScriptedSource source) {
    List<Object> arguments = new ArrayList<>(List.of("sync", "--to", address()));
    arguments.addAll(source.options());
    return Result.of(ENVIRONMENT, arguments, ticker);
  }

  public Result runs(Object... options) {
    List<Object> arguments = new ArrayList<>(List.of("runs", "--to", address()));
    arguments.addAll(List.of(options));
    return Result.of(ENVIRONMENT, arguments);
  }

  /** Runs SQL in a session of its own. Each row is its values with spaces between them. */
  public List<String> rows(String sql) {
    try (Connection connection =
            engine == Engine.POSTGRES ? PostgresServer.get().connect(name) : connectToDuckDb();
        Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = 'UTC'");
      List<String> rows = new ArrayList<>();
      if (statement.execute(sql)) {
        try (ResultSet result = statement.getResultSet()) {
          while (result.next()) {
            List<String> values = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
              values.add(result.getString(i));
            }
            rows.add(String.join(" ", values));
          }
        }
      }
      return rows;
    } catch (SQLException failed) {
      throw new AssertionError(failed);
    }
  }

  /** DuckDB shares a file with a running sync only if the settings are the same. */
  private Connection connectToDuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("preserve_insertion_order", "false");
    return DuckDBConnection.newConnection("jdbc:duckdb:" + name, false, null, settings);
  }

  /** Every row of every table in every schema, as one text. */
  public String everything() {
    List<String> queries =
        rows(
            """
            SELECT 'SELECT CAST(t AS TEXT) FROM "' || table_schema || '"."' || table_name || '" t'
            FROM information_schema.tables WHERE table_schema NOT IN ('pg_catalog', 'information_schema')""");
    return String.join("\n", rows(String.join(" UNION ALL ", queries)));
  }

  /** The tables that syncs made for streams. */
  public List<String> tables() {
    return rows(
        "SELECT table_name FROM information_schema.tables"
            + " WHERE table_schema = current_schema() AND table_name NOT LIKE '_headwater%'");
  }

  /** The types of a table's columns, in words that are the same for both databases. */
  public Map<String, String> types(String table) {
    Map<String, String> types = new HashMap<>();
    for (String column :
        rows(
            "SELECT lower(data_type), '|', column_name FROM information_schema.columns WHERE table_name = '%s'"
                .formatted(table))) {
      String[] parts = column.split(" \\| ", 2);
      types.put(
          parts[1],
          switch (parts[0].replaceFirst("\\(.*", "")) {
            case "bigint" -> "integer";
            case "numeric", "decimal" -> "decimal";
            case "double precision" -> "double";
            case "varchar" -> "text";
            case "jsonb" -> "json";
            case "timestamp with time zone" -> "instant";
            case "timestamp without time zone" -> "timestamp";
            default -> parts[0];
          });
    }
    return types;
  }

  /** A table's columns for fields, in order. */
  public List<String> columns(String table) {
    return rows(
        """
        SELECT column_name FROM information_schema.columns
        WHERE table_name = '%s' AND column_name NOT LIKE '_airbyte%%' ORDER BY ordinal_position"""
            .formatted(table));
  }
}
