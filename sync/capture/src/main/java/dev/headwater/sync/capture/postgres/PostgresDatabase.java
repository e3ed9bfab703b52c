package dev.headwater.sync.capture.postgres;

import static java.util.Objects.requireNonNull;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.database.KeyRange;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.database.SourceDatabase;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.progress.Progress;
import dev.headwater.time.Ticker;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL database as a source. */
public final class PostgresDatabase implements SourceDatabase {
  private static final String LSN = "_ab_cdc_lsn";

  private final Settings settings;
  private final Progress progress;
  private final Ticker ticker;
  private final Server server;
  private final Sessions sessions;
  private final Catalog catalog;
  private final Map<Table, Relation> relations = new ConcurrentHashMap<>();
  private volatile String publication;

  public PostgresDatabase(
      Settings settings, Map<String, String> environment, Progress progress, Ticker ticker) {
    this.settings = settings;
    this.progress = progress;
    this.ticker = ticker;
    this.server = new Server(settings, environment);
    this.sessions = new Sessions(server::connect, server::explain);
    this.catalog = new Catalog(sessions);
    this.publication = replication(null).publication().name();
  }

  @Override
  public Set<StreamId> tableIds() {
    return catalog.tableIds(settings.offersViews());
  }

  @Override
  public List<Table> describe(Collection<StreamId> ids) {
    List<Relation> found = catalog.describe(ids, publication);
    found.forEach(relation -> relations.put(relation.table(), relation));
    return found.stream().map(Relation::table).toList();
  }

  @Override
  public List<Finding> check(List<Table> tables, List<Table> logged, @Nullable Position saved) {
    Replication replication = replication(saved);
    return new Setup(sessions, replication.slot(), replication.publication())
        .check(relationsOf(tables), relationsOf(logged));
  }

  @Override
  public @Nullable List<String> keyAfter(Table table, @Nullable List<String> after, int rows) {
    String query =
        "SELECT %1$s FROM %2$s WHERE %3$s ORDER BY %1$s OFFSET %4$s LIMIT 1"
            .formatted(
                Sql.names(table.key()),
                relationOf(table).target(),
                within(table, new KeyRange(after, null)),
                rows - 1);
    List<String> key = new ArrayList<>();
    copy(query, texts -> texts.forEach(text -> key.add(requireNonNull(text))));
    return key.isEmpty() ? null : key;
  }

  @Override
  public void read(Table table, KeyRange range, Consumer<Map<String, @Nullable Object>> rows) {
    readWhere(table, within(table, range), rows);
  }

  @Override
  public void readFrom(
      Table table, Column cursor, Object lowest, Consumer<Map<String, @Nullable Object>> rows) {
    readWhere(table, compare(cursor, ">=", lowest), rows);
  }

  @Override
  public @Nullable Object highest(Table table, Column cursor, @Nullable Object limit) {
    Relation relation = relationOf(table);
    String name = Sql.name(cursor.name());
    String condition = limit == null ? name + " IS NOT NULL" : compare(cursor, "<=", limit);
    List<@Nullable String> found = new ArrayList<>();
    copy(
        "SELECT %1$s FROM %2$s WHERE %3$s ORDER BY %1$s DESC LIMIT 1"
            .formatted(name, relation.target(), condition),
        found::addAll);
    ValueType type = relation.types().get(table.columns().indexOf(cursor));
    return found.isEmpty() ? null : type.parse(found.get(0));
  }

  @Override
  public ChangeLog openLog(@Nullable Position saved, List<Table> tables) {
    Replication replication = replication(saved);
    publication = replication.publication().name();
    List<Relation> logged = relationsOf(tables);
    if (saved != null) {
      replication.resume(saved, logged);
    }
    Position start = saved == null ? replication.begin(logged) : saved;
    return new PostgresLog(server, replication, start, logged, ticker);
  }

  @Override
  public List<Column> placeFields() {
    return List.of(Column.of(LSN, FieldType.INTEGER));
  }

  @Override
  public void putPlace(long order, Map<String, @Nullable Object> row) {
    row.put(LSN, order);
  }

  @Override
  public List<String> release(@Nullable Position saved) {
    Replication replication = replication(saved);
    new Ownership(replication, settings.slot() != null).require(saved);
    return replication.drop();
  }

  @Override
  public void close() {
    sessions.close();
  }

  private Replication replication(@Nullable Position saved) {
    return Replication.of(sessions, settings, server.login().database(), saved, progress, ticker);
  }

  private void readWhere(
      Table table, String condition, Consumer<Map<String, @Nullable Object>> rows) {
    Relation relation = relationOf(table);
    sessions.with(
        session -> {
          try {
            return CopyText.read(
                session, relation.select(condition), texts -> rows.accept(relation.row(texts)));
          } catch (SQLException failed) {
            // The server names no table when it cannot send a value, as one of another encoding.
            throw String.valueOf(failed.getSQLState()).startsWith("22")
                ? new SQLException(
                    "reading " + table.id() + ": " + failed.getMessage(), failed.getSQLState())
                : failed;
          }
        });
  }

  private void copy(String query, Consumer<List<@Nullable String>> rows) {
    sessions.with(session -> CopyText.read(session, query, rows));
  }

  private static String within(Table table, KeyRange range) {
    List<String> conditions = new ArrayList<>(List.of("TRUE"));
    if (range.after() != null) {
      conditions.add(Sql.compare(table.key(), ">", range.after()));
    }
    if (range.upTo() != null) {
      conditions.add(Sql.compare(table.key(), "<=", range.upTo()));
    }
    return String.join(" AND ", conditions);
  }

  private static String compare(Column column, String operator, Object value) {
    return Sql.compare(List.of(column.name()), operator, List.of(value.toString()));
  }

  private Relation relationOf(Table table) {
    return requireNonNull(relations.get(table));
  }

  private List<Relation> relationsOf(List<Table> tables) {
    return tables.stream().map(this::relationOf).toList();
  }
}
