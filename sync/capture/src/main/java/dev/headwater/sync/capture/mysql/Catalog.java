package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.database.Part;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.jdbc.Sessions;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks the information schema about the session's database. */
final class Catalog {
  private static final String TABLES =
      """
      SELECT TABLE_NAME, TABLE_TYPE, ENGINE,
        ENGINE IN (SELECT ENGINE FROM information_schema.ENGINES WHERE TRANSACTIONS = 'YES')
      FROM information_schema.TABLES
      WHERE TABLE_SCHEMA = DATABASE() AND TABLE_TYPE NOT IN ('SEQUENCE', 'TEMPORARY')""";
  private static final String COLUMNS =
      """
      SELECT TABLE_NAME, COLUMN_NAME, DATA_TYPE, COLUMN_TYPE, CHARACTER_SET_NAME, CHARACTER_OCTET_LENGTH,
        NUMERIC_PRECISION, NUMERIC_SCALE, GENERATION_EXPRESSION, IS_NULLABLE, COLUMN_DEFAULT
      FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = DATABASE() ORDER BY ORDINAL_POSITION""";
  private static final String UNIQUE_INDEXES =
      """
      SELECT TABLE_NAME, INDEX_NAME, COLUMN_NAME FROM information_schema.STATISTICS
      WHERE TABLE_SCHEMA = DATABASE() AND NON_UNIQUE = 0
      ORDER BY INDEX_NAME <> 'PRIMARY', INDEX_NAME, SEQ_IN_INDEX""";

  // The copies that gh-ost and pt-online-schema-change make of a table, and drop again.
  private static final Pattern SHADOW = Pattern.compile("_+(.+?)(_\\d{14})?_(gho|ghc|del|new|old)");

  private final Sessions sessions;
  private final Settings settings;
  private final Types types;
  private volatile @Nullable Cascades knownCascades;

  private record Entry(String name, String type, String engine, boolean transactional) {}

  private record IndexPart(String index, String column) {}

  Catalog(Sessions sessions, Settings settings) {
    this.sessions = sessions;
    this.settings = settings;
    this.types = new Types(sessions);
  }

  /** Foreign keys take a query for each table, so they are looked up only as often as this. */
  Set<StreamId> tableIds() {
    knownCascades = null;
    Set<String> names =
        entries().stream()
            .filter(entry -> settings.offersViews() || !entry.type().endsWith("VIEW"))
            .map(Entry::name)
            .collect(toSet());
    return names.stream()
        .filter(name -> settings.tables().contains(name) || !isShadow(name, names))
        .map(StreamId::of)
        .collect(toSet());
  }

  List<Relation> describe(Collection<StreamId> ids) {
    Set<StreamId> wanted = Set.copyOf(ids);
    Map<String, List<Definition>> columns = byTable(COLUMNS, Catalog::definition);
    Map<String, List<IndexPart>> indexes =
        byTable(UNIQUE_INDEXES, row -> new IndexPart(text(row, 2), text(row, 3)));
    Cascades cascades = cascades();
    Map<String, List<String>> readable =
        cascades.byTable().isEmpty() ? Map.of() : readable(columns);
    List<Relation> relations = new ArrayList<>();
    for (Entry entry : entries()) {
      List<Definition> definitions = columns.get(entry.name());
      if (definitions != null && wanted.contains(idOf(entry))) {
        List<String> key = keyOf(definitions, indexes.getOrDefault(entry.name(), List.of()));
        String cascading = cascades.whyUnlogged(entry.name(), readable);
        List<Parent> parents = cascades.parentsOf(entry.name(), readable);
        relations.add(relation(entry, definitions, key, cascading, parents));
      }
    }
    return relations;
  }

  private Cascades cascades() {
    Cascades cascades = knownCascades;
    if (cascades == null) {
      cascades = settings.readsLog() ? Cascades.of(sessions) : Cascades.NONE;
      knownCascades = cascades;
    }
    return cascades;
  }

  private static Map<String, List<String>> readable(Map<String, List<Definition>> columns) {
    Map<String, List<String>> names = new HashMap<>();
    columns.forEach(
        (table, definitions) -> {
          if (definitions.stream().noneMatch(Definition::hasRareStorage)) {
            names.put(table, definitions.stream().map(Definition::name).toList());
          }
        });
    return names;
  }

  private static boolean isShadow(String name, Set<String> names) {
    Matcher shadow = SHADOW.matcher(name);
    return shadow.matches() && names.contains(shadow.group(1));
  }

  private Relation relation(
      Entry entry,
      List<Definition> definitions,
      List<String> key,
      @Nullable String cascading,
      List<Parent> parents) {
    String unlogged = whyUnlogged(entry, key);
    List<Column> columns = new ArrayList<>();
    List<ValueType> valueTypes = new ArrayList<>();
    for (Definition definition : definitions) {
      ValueType type = types.of(definition);
      valueTypes.add(type);
      columns.add(new Column(definition.name(), type.field(), null, definition.part()));
      if (unlogged == null && type.stored().isEmpty()) {
        unlogged =
            "the binlog's values for its column %s, of the type %s, cannot be read exactly"
                .formatted(definition.name(), definition.type());
      }
    }
    // Whatever replaces a table is a statement in the binlog, so the table itself is no part.
    List<Part> storage = parents.stream().map(Parent::part).toList();
    Table table =
        new Table(idOf(entry), columns, key, unlogged == null ? cascading : unlogged, storage);
    return new Relation(table, definitions, valueTypes, parents);
  }

  private static @Nullable String whyUnlogged(Entry entry, List<String> key) {
    if (entry.type().endsWith("VIEW")) {
      return "it is a view";
    } else if (entry.type().equals("SYSTEM VERSIONED")) {
      return "it is system-versioned";
    } else if (!entry.transactional()) {
      return "its engine, " + entry.engine() + ", has no transactions";
    }
    return key.isEmpty() ? "it has no primary key" : null;
  }

  /** Without a primary key, a unique index serves if none of its columns may be null. */
  private static List<String> keyOf(List<Definition> definitions, List<IndexPart> parts) {
    Set<String> required =
        definitions.stream().filter(one -> !one.nullable()).map(Definition::name).collect(toSet());
    Map<String, List<String>> indexes = new LinkedHashMap<>();
    for (IndexPart part : parts) {
      indexes.computeIfAbsent(part.index(), index -> new ArrayList<>()).add(part.column());
    }
    return indexes.values().stream().filter(required::containsAll).findFirst().orElse(List.of());
  }

  private List<Entry> entries() {
    return sessions.query(
        TABLES, row -> new Entry(text(row, 1), text(row, 2), text(row, 3), row.getBoolean(4)));
  }

  private <T> Map<String, List<T>> byTable(String query, Sessions.RowReader<T> reader) {
    Map<String, List<T>> tables = new HashMap<>();
    for (Map.Entry<String, T> row :
        sessions.query(query, row -> Map.entry(text(row, 1), reader.read(row)))) {
      tables.computeIfAbsent(row.getKey(), name -> new ArrayList<>()).add(row.getValue());
    }
    return tables;
  }

  /** MariaDB prints a default of null as a word. */
  private static Definition definition(ResultSet row) throws SQLException {
    boolean nullable = text(row, 10).equals("YES");
    boolean hasDefault = row.getBytes(11) != null && !text(row, 11).equals("NULL");
    String expression = text(row, 9);
    return new Definition(
        text(row, 2),
        text(row, 3),
        text(row, 4),
        text(row, 5).isEmpty() ? "binary" : text(row, 5),
        row.getLong(6),
        row.getInt(7),
        row.getInt(8),
        expression,
        nullable,
        nullable && !hasDefault && expression.isEmpty());
  }

  /** Some versions give these as BLOBs. */
  private static String text(ResultSet row, int column) throws SQLException {
    byte[] bytes = row.getBytes(column);
    return bytes == null ? "" : new String(bytes, UTF_8);
  }

  private static StreamId idOf(Entry entry) {
    return StreamId.of(entry.name());
  }
}
