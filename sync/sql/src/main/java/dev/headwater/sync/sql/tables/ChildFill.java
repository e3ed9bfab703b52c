package dev.headwater.sync.sql.tables;

import dev.headwater.document.Documents;
import dev.headwater.sync.catalog.DeclaredFields;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Shape;
import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.RowLimit;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.sql.tables.ListItems.Lists;
import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.Inference;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamLayout.Column;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills the table of each list of a typed table, and those of the lists within its items. */
final class ChildFill {
  // A schema that refers to itself could ask for thousands.
  private static final int MAX_TABLES = 250;

  private final Database database;
  private final StreamTables tables;
  private final Alterations alterations;
  private final ChildColumns columns;
  private final ChildColumns oldColumns;
  private final ChildNames names;
  private final Set<String> existing;
  private final Map<List<List<String>>, ChildTable> known = new HashMap<>();
  private final List<ChildTable> filled = new ArrayList<>();
  private final List<Warning> found = new ArrayList<>();
  private long misfits;

  /** The child tables of a stream, and how many values did not fit their columns. */
  record Filled(List<ChildTable> tables, long misfits) {
    static final Filled NONE = new Filled(List.of(), 0);
  }

  /** The table that has a list's column, and what the schema says of that table's fields. */
  private record Parent(
      String name, List<List<String>> lists, DeclaredFields fields, Shape shape) {}

  ChildFill(
      StreamTables tables,
      Alterations alterations,
      @Nullable StreamLayout built,
      ChildNames names) {
    this.database = tables.database();
    this.tables = tables;
    this.alterations = alterations;
    this.names = names;
    columns = new ChildColumns(database.dialect(), tables.stream().layout());
    oldColumns = built == null ? columns : new ChildColumns(database.dialect(), built);
    existing = database.tables();
    tables.stream().children().forEach(child -> known.put(child.lists(), child));
  }

  static boolean mayBeList(Column column) {
    return column.type() == FieldType.ARRAY || column.type() == FieldType.ANY;
  }

  /**
   * Adds the items of new rows, of which there may be none. Returns false if a table is missing or
   * needs other columns, so that {@link #replace} must follow.
   */
  boolean add(Column list, DeclaredFields record, @Nullable Lists recent) {
    int tablesBefore = filled.size();
    int warningsBefore = found.size();
    long misfitsBefore = misfits;
    if (fill(root(record), list, recent, false)) {
      return true;
    }
    filled.subList(tablesBefore, filled.size()).clear();
    found.subList(warningsBefore, found.size()).clear();
    misfits = misfitsBefore;
    return false;
  }

  void replace(Column list, DeclaredFields record, Lists all) {
    fill(root(record), list, all, true);
  }

  Filled finish(Consumer<Warning> warnings) {
    found.stream().distinct().forEach(warnings);
    return new Filled(filled, misfits);
  }

  private Parent root(DeclaredFields record) {
    return new Parent(tables.names().typed(), List.of(), record, tables.stream().layout().shape());
  }

  private boolean fill(Parent parent, Column list, @Nullable Lists source, boolean replaces) {
    List<List<String>> path =
        Stream.concat(parent.lists().stream(), Stream.of(list.path())).toList();
    ChildTable before = known.get(path);
    StreamLayout old = before == null ? null : before.layout();
    if (before != null && old == null && !replaces) {
      // The table was emptied, so the older rows may have lists too.
      return false;
    }
    // A field that may hold anything gets a table with its first list.
    if (old == null
        && list.type() != FieldType.ARRAY
        && (source == null || !database.exists(source.found()))) {
      return true;
    } else if (before == null && known.size() >= MAX_TABLES) {
      found.add(
          new Warning(
              "a stream has at most %s child tables, so further lists stay JSON"
                  .formatted(MAX_TABLES)));
      return true;
    }
    DeclaredFields fields = parent.fields().items(list.path());
    Shape shape = parent.shape().within(list.path());
    ListItems items = source == null ? null : new ListItems(database, source, path.size());
    StreamLayout layout = inferred(columns.declared(fields, shape, old), items);
    boolean fits =
        before != null
            && old != null
            && existing.contains(before.name())
            && oldColumns.inSql(path.size(), old).equals(columns.inSql(path.size(), layout));
    boolean goesOn = fits || replaces;
    if (goesOn) {
      String name =
          before == null
              ? names.choose(parent.name() + "__" + list.name(), path, found::add)
              : before.name();
      ChildTable child = new ChildTable(name, path, layout);
      known.putIfAbsent(path, child);
      filled.add(child);
      if (!fits) {
        create(child, layout, old);
      } else if (replaces) {
        database.prepareToReplaceRows(name);
        database.execute("DELETE FROM " + database.table(name));
      }
      if (items != null) {
        insert(items, name, layout, replaces);
      }
      Parent inner = new Parent(name, path, fields, shape);
      for (Column column : layout.columns()) {
        if (goesOn && mayBeList(column) && path.size() < ChildTables.MAX_DEPTH) {
          goesOn =
              fill(inner, column, items == null ? null : items.listsAt(column.path()), replaces);
        }
      }
    }
    if (items != null) {
      items.drop();
    }
    return goesOn;
  }

  private StreamLayout inferred(StreamLayout declared, @Nullable ListItems items) {
    if (items == null || !declared.shape().infers()) {
      return declared;
    }
    Inference inference = new Inference(declared.columns(), declared.shape());
    items.forEach(inference::see);
    if (!inference.leftOut().isEmpty()) {
      found.add(
          new Warning(
              "a table has at most %s inferred columns, so further fields of a list's items are only in that list: %s"
                  .formatted(Inference.MAX_COLUMNS, Warning.firstOf(inference.leftOut()))));
    }
    return declared.withColumns(inference.columns(columns.reserved()));
  }

  private void create(ChildTable child, StreamLayout layout, @Nullable StreamLayout old) {
    List<String> obsolete =
        old == null
            ? List.of()
            : oldColumns.inSql(child.depth(), old).stream().map(Alterations.Column::name).toList();
    database.identifyRows(child.name());
    alterations.recreate(child.name(), columns.inSql(child.depth(), layout), obsolete);
    ColumnPlacement placement = columns.placementOf(layout);
    RowLimit limit = placement.limit();
    if (limit != null) {
      database.execute(
          "ALTER TABLE "
              + database.table(child.name())
              + " "
              + limit.withoutCompression(placement.columns()));
    }
  }

  private void insert(ListItems items, String name, StreamLayout layout, boolean replaces) {
    items.insertInto(name, layout);
    database.index(name, "_airbyte_ab_id", "btree");
    if (replaces) {
      database.analyze(database.table(name));
    }
    String rows = database.table(name) + " WHERE " + (replaces ? "TRUE" : tables.isNew());
    String whole = "; " + tables.names().typed() + " has the whole lists";
    long unfit = items.countUnfit(layout);
    misfits += unfit;
    warn("the item is no object in ", unfit, " of " + name + whole);
    Map<String, Long> nulled = new TreeMap<>();
    Map<String, Long> rounded = new TreeMap<>();
    database
        .pairs(
            "SELECT CAST(_airbyte_meta AS TEXT), count(*) FROM "
                + rows
                + " AND _airbyte_meta IS NOT NULL GROUP BY 1")
        .forEach(
            (meta, count) ->
                Values.objectOrEmpty(Documents.parseJson(meta, name, 1).value())
                    .forEach(
                        (column, kind) ->
                            (TypedRows.MISFIT.equals(kind) ? nulled : rounded)
                                .merge(column, Long.valueOf(count), Long::sum)));
    for (Column column : layout.columns()) {
      String start = "\"%s\" of %s is ".formatted(column.name(), name);
      long count = nulled.getOrDefault(column.name(), 0L);
      misfits += count;
      warn(
          start + "null in ",
          count,
          " where its value does not fit the type " + column.type() + whole);
      warn(
          start + "rounded to 9 decimal places in ",
          rounded.getOrDefault(column.name(), 0L),
          whole);
    }
    if (columns.placementOf(layout).overflows()) {
      warn(
          name + " is too wide for PostgreSQL, so in ",
          database.count(rows + " AND " + TableNames.OVERFLOW + " IS NOT NULL"),
          " the fields that did not fit are in the JSON column " + TableNames.OVERFLOW);
    }
  }

  private void warn(String start, long rows, String end) {
    if (rows > 0) {
      found.add(new Warning(start, rows, end));
    }
  }
}
