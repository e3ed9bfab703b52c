package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A database of MySQL's or MariaDB's as a source. */
public final class MysqlDatabase implements SourceDatabase {
  private static final String LOG_FILE = "_ab_cdc_log_file";
  private static final String LOG_POSITION = "_ab_cdc_log_pos";
  private static final int ROWS_IN_MEMORY = 16;

  private final Progress progress;
  private final Ticker ticker;
  private final MysqlServer server;
  private final Sessions sessions;
  private final Catalog catalog;
  private final Map<Table, Relation> relations = new ConcurrentHashMap<>();
  private volatile String anyLogFile = "";

  public MysqlDatabase(
      Settings settings, Map<String, String> environment, Progress progress, Ticker ticker) {
    this.progress = progress;
    this.ticker = ticker;
    this.server = new MysqlServer(settings, environment);
    this.sessions = new Sessions(server::connect, server::explain);
    this.catalog = new Catalog(sessions, settings);
  }

  @Override
  public Set<StreamId> tableIds() {
    return catalog.tableIds();
  }

  @Override
  public List<Table> describe(Collection<StreamId> ids) {
    List<Relation> found = catalog.describe(ids);
    found.forEach(relation -> relations.put(relation.table(), relation));
    return found.stream().map(Relation::table).toList();
  }

  @Override
  public List<Finding> check(List<Table> tables, List<Table> logged, @Nullable Position saved) {
    return setup().check(tables, logged);
  }

  @Override
  public @Nullable List<String> keyAfter(Table table, @Nullable List<String> after, int rows) {
    Keys keys = new Keys(relationOf(table));
    List<List<String>> found = sessions.query(keys.selectAfter(after, rows), keys::read);
    return found.isEmpty() ? null : found.get(0);
  }

  @Override
  public void read(Table table, KeyRange range, Consumer<Map<String, @Nullable Object>> rows) {
    readWhere(table, new Keys(relationOf(table)).within(range), rows);
  }

  @Override
  public void readFrom(
      Table table, Column cursor, Object lowest, Consumer<Map<String, @Nullable Object>> rows) {
    readWhere(table, compare(table, cursor, ">=", lowest), rows);
  }

  @Override
  public @Nullable Object highest(Table table, Column cursor, @Nullable Object limit) {
    Relation relation = relationOf(table);
    String name = Sql.name(cursor.name());
    ValueType type = relation.typeOf(cursor.name());
    String query =
        "SELECT %s FROM (SELECT MAX(%s) AS %s FROM %s WHERE %s) AS highest"
            .formatted(
                relation.selection(cursor.name()),
                name,
                name,
                Sql.name(relation.name()),
                limit == null ? "TRUE" : compare(table, cursor, "<=", limit));
    return sessions
        .query(query, row -> Optional.ofNullable(row.getBytes(1)))
        .get(0)
        .map(type.ofQuery())
        .orElse(null);
  }

  @Override
  public ChangeLog openLog(@Nullable Position saved, List<Table> tables) {
    Setup setup = setup();
    Binlogs binlogs = new Binlogs(sessions, setup.variables());
    Tables logged =
        new Tables(
            setup.variables(), setup.database(), tables.stream().map(this::relationOf).toList());
    ChangeLog log =
        new MysqlLog(server, binlogs, new Visibility(setup, progress, ticker), logged, saved);
    anyLogFile = Bookmark.of(log.start()).place().file();
    return log;
  }

  @Override
  public List<Column> placeFields() {
    return List.of(
        Column.of(LOG_FILE, FieldType.STRING), Column.of(LOG_POSITION, FieldType.INTEGER));
  }

  @Override
  public void putPlace(long order, Map<String, @Nullable Object> row) {
    Place place = Place.of(order, anyLogFile);
    row.put(LOG_FILE, place.file());
    row.put(LOG_POSITION, place.offset());
  }

  @Override
  public void close() {
    sessions.close();
  }

  private Setup setup() {
    return new Setup(sessions, Variables.of(sessions), server.login().database());
  }

  /** A failure leaves the statement open, since closing it would read all the other rows. */
  private void readWhere(
      Table table, String condition, Consumer<Map<String, @Nullable Object>> rows) {
    Relation relation = relationOf(table);
    sessions.with(
        session -> {
          Statement statement = session.createStatement();
          statement.setEscapeProcessing(false);
          statement.setFetchSize(ROWS_IN_MEMORY);
          ResultSet result = statement.executeQuery(relation.select(condition));
          while (result.next()) {
            rows.accept(relation.row(result));
          }
          statement.close();
          return true;
        });
  }

  private String compare(Table table, Column cursor, String operator, Object value) {
    String text = value instanceof Boolean flag ? (flag ? "1" : "0") : value.toString();
    String literal =
        switch (cursor.type()) {
          case STRING -> Sql.text("utf8mb4", text.getBytes(UTF_8));
          default -> {
            String printed = text.replace('T', ' ').replace("Z", "");
            yield relationOf(table).typeOf(cursor.name()).literal().apply(printed.getBytes(UTF_8));
          }
        };
    return Sql.name(cursor.name()) + " " + operator + " " + literal;
  }

  private Relation relationOf(Table table) {
    return requireNonNull(relations.get(table));
  }
}
