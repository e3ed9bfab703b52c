package dev.headwater.sync.sql.tables;

import static dev.headwater.sync.sql.database.Database.literal;
import static dev.headwater.sync.sql.database.Database.quote;
import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.DeclaredFields;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table for each list in step with a stream's typed table, within one normalization. Their
 * rows come from the typed table's own lists, so they follow it in every mode and need no raw row.
 */
final class ChildTables {
  /** How many lists deep the tables go. */
  static final int MAX_DEPTH = 3;

  private static final String TOUCHED = "_headwater_touched";
  private static final String IS_TOUCHED =
      "_airbyte_unique_key IN (SELECT _airbyte_unique_key FROM " + TOUCHED + ")";

  private final Database database;
  private final StreamTables tables;
  private final StreamLayout layout;
  private final Alterations alterations;
  private final Consumer<Warning> warnings;
  private final boolean isOn;
  private final boolean refillsAll;
  private final boolean replacesByKey;

  /**
   * Begins when the typed table has its shape, and still lacks the new rows.
   *
   * @param everyRowChanges whether that is so for a reason that the stream's position does not show
   */
  ChildTables(
      StreamTables tables,
      Alterations alterations,
      boolean everyRowChanges,
      Consumer<Warning> warnings) {
    this.database = tables.database();
    this.tables = tables;
    this.layout = tables.stream().layout();
    this.alterations = alterations;
    this.warnings = warnings;
    StreamPosition position = tables.stream().position();
    isOn = layout.shape().nested() == TableOptions.Nested.TABLES;
    refillsAll =
        everyRowChanges || position.normalizedRow() < Math.max(1, position.refreshedFrom());
    replacesByKey = isOn && !refillsAll && hasNewRows() && layout.mode() == Mode.DEDUPLICATE;
  }

  /** Takes out the items of the rows that new ones may replace or delete. */
  void makeWay() {
    if (!replacesByKey) {
      return;
    }
    database.execute(
        "CREATE TEMPORARY TABLE %s AS SELECT DISTINCT _airbyte_unique_key FROM (%s) keyed"
            .formatted(TOUCHED, tables.keysIn(tables.raw(), tables.isNew())));
    database.analyze(TOUCHED);
    List<String> children = new ArrayList<>(tables.names().children());
    children.retainAll(database.tables());
    for (String child : children) {
      database.prepareToReplaceRows(child);
      database.execute(
          "DELETE FROM %s WHERE _airbyte_ab_id IN (SELECT _airbyte_ab_id FROM %s WHERE %s)"
              .formatted(database.table(child), tables.typed(), IS_TOUCHED));
    }
  }

  /**
   * Adds the items of the typed table's new rows, and returns the tables that there then are.
   *
   * @param built the typed table's layout before this normalization
   * @param changed its columns that were filled anew in the old rows too
   */
  ChildFill.Filled follow(
      ConfiguredStream stream,
      @Nullable StreamLayout built,
      List<StreamLayout.Column> changed,
      ChildNames names) {
    ChildFill.Filled filled =
        isOn ? fill(stream.declared(), built, changed, names) : ChildFill.Filled.NONE;
    if (replacesByKey) {
      database.execute("DROP TABLE " + TOUCHED);
    }
    List<ChildTable> all = new ArrayList<>(filled.tables());
    for (ChildTable old : tables.stream().children()) {
      if (all.stream().noneMatch(child -> child.name().equals(old.name()))
          && dropOrEmpty(database, old)) {
        all.add(old.emptied());
        if (old.layout() != null) {
          String stays =
              " is now empty and gets no more rows; it stays, since views, indexes or grants depend on it";
          warnings.accept(new Warning(old.name() + stays));
        }
      }
    }
    return new ChildFill.Filled(List.copyOf(all), filled.misfits());
  }

  private ChildFill.Filled fill(
      DeclaredFields declared,
      @Nullable StreamLayout built,
      List<StreamLayout.Column> changed,
      ChildNames names) {
    ChildFill fill = new ChildFill(tables, alterations, built, names);
    ChildColumns columns = new ChildColumns(database.dialect(), layout);
    ColumnPlacement placement = ColumnPlacement.of(layout, database.dialect());
    boolean keyChanged = changed.stream().anyMatch(columns.key()::containsValue);
    for (StreamLayout.Column column : layout.columns()) {
      if (ChildFill.mayBeList(column)) {
        ListItems.Lists recent =
            hasNewRows()
                ? listsIn(column, placement, columns, replacesByKey ? IS_TOUCHED : tables.isNew())
                : null;
        if (refillsAll
            || keyChanged
            || changed.contains(column)
            || !fill.add(column, declared, recent)) {
          fill.replace(column, declared, listsIn(column, placement, columns, "TRUE"));
        }
      }
    }
    return fill.finish(warnings);
  }

  private ListItems.Lists listsIn(
      StreamLayout.Column column,
      ColumnPlacement placement,
      ChildColumns columns,
      String condition) {
    List<String> places = new ArrayList<>();
    if (placement.columns().contains(column)) {
      places.add(quote(column.name()));
    }
    if (placement.overflows()) {
      places.add(
          TableNames.OVERFLOW
              + column.path().stream().map(step -> " -> " + literal(step)).collect(joining()));
    }
    List<String> place = new ArrayList<>(List.of("_airbyte_ab_id", "_airbyte_emitted_at"));
    StringBuilder selected = new StringBuilder(String.join(", ", place));
    for (Map.Entry<String, StreamLayout.Column> part : columns.key().entrySet()) {
      place.add(part.getKey());
      selected.append(", %s AS %s".formatted(quote(part.getValue().name()), quote(part.getKey())));
    }
    return new ListItems.Lists(
        "SELECT %s, CAST(coalesce(%s) AS TEXT) AS _airbyte_data FROM %s WHERE %s"
            .formatted(selected, String.join(", ", places), tables.typed(), condition),
        place);
  }

  /** Leaves no row in the stream's child tables. The next normalization makes them anew. */
  static StoredStream clear(StreamTables tables) {
    List<ChildTable> emptied = new ArrayList<>();
    for (ChildTable child : tables.stream().children()) {
      dropOrEmpty(tables.database(), child);
      emptied.add(child.emptied());
    }
    return tables.stream().withChildren(emptied);
  }

  /** Returns whether the table stays, since something of the user's depends on it. */
  private static boolean dropOrEmpty(Database database, ChildTable child) {
    if (!database.tables().contains(child.name())) {
      return false;
    } else if (!database.alterations().hasDependents(child.name())) {
      database.drop(child.name());
      return false;
    }
    database.prepareToReplaceRows(child.name());
    database.execute("DELETE FROM " + database.table(child.name()));
    return true;
  }

  private boolean hasNewRows() {
    StreamPosition position = tables.stream().position();
    return position.normalizedRow() < position.lastRow();
  }
}
