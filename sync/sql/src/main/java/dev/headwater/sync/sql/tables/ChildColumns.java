package dev.headwater.sync.sql.tables;

import dev.headwater.sync.catalog.DeclaredFields;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.Shape;
import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Dialect;
import dev.headwater.sync.sql.database.ReservedColumns;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.ColumnNames;
import dev.headwater.sync.store.Identifiers;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamLayout.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of the child tables of a typed table that has this layout. */
record ChildColumns(Dialect dialect, StreamLayout parent) {
  /** The typed table's key columns, each by the name of its copy. */
  Map<String, Column> key() {
    Map<String, Column> copies = new LinkedHashMap<>();
    for (Column column :
        parent.key().stream().flatMap(path -> parent.columnAt(path).stream()).distinct().toList()) {
      String name =
          Identifiers.choose(
              "_parent_" + column.name(),
              column.name(),
              Identifiers.MAX_BYTES,
              free -> !copies.containsKey(free));
      copies.put(name, column);
    }
    return copies;
  }

  /** The names that an item's field cannot have. */
  List<String> reserved() {
    List<String> names = new ArrayList<>(ReservedColumns.NAMES);
    names.addAll(key().keySet());
    IntStream.rangeClosed(1, ChildTables.MAX_DEPTH)
        .mapToObj(ChildTable::indexColumn)
        .forEach(names::add);
    return names;
  }

  /**
   * The earlier columns with the types that the schema now has, and those that it adds. No change
   * needs consent, since the table is made anew from lists that stay whole.
   */
  StreamLayout declared(DeclaredFields items, Shape shape, @Nullable StreamLayout before) {
    Map<List<String>, FieldType> fields = items.columns();
    FieldType whole = items.typeAt(List.of());
    if (fields.isEmpty() ? !shape.infers() : items.allowsNoObject()) {
      fields.putIfAbsent(List.of(), whole == FieldType.OBJECT ? whole : FieldType.ANY);
    }
    List<String> reserved = reserved();
    List<Column> kept = new ArrayList<>();
    for (Column old :
        before != null && before.shape().equals(shape) ? before.columns() : List.<Column>of()) {
      if (reserved.stream().noneMatch(old.name()::equalsIgnoreCase)) {
        FieldType type = fields.remove(old.path());
        kept.add(type == null ? old : Column.declared(old.path(), type, null).named(old.name()));
      }
    }
    List<Column> added = new ArrayList<>();
    fields.forEach((path, type) -> added.add(Column.declared(path, type, null)));
    return new StreamLayout(
        Mode.APPEND, List.of(), List.of(), ColumnNames.append(kept, added, shape, reserved), shape);
  }

  /** All the columns of a table at a depth whose items have this layout. */
  List<Alterations.Column> inSql(int depth, StreamLayout items) {
    List<Alterations.Column> columns = new ArrayList<>();
    key().forEach((name, column) -> columns.add(inSql(name, column.type())));
    for (int level = 1; level <= depth; level++) {
      columns.add(new Alterations.Column(ChildTable.indexColumn(level), "BIGINT", true));
    }
    ColumnPlacement placement = placementOf(items);
    placement.columns().forEach(column -> columns.add(inSql(column.name(), column.type())));
    columns.add(new Alterations.Column("_airbyte_ab_id", "UUID", true));
    columns.add(new Alterations.Column("_airbyte_emitted_at", "TIMESTAMPTZ", true));
    columns.add(inSql("_airbyte_meta", FieldType.OBJECT));
    if (placement.overflows()) {
      columns.add(inSql(TableNames.OVERFLOW, FieldType.OBJECT));
    }
    return columns;
  }

  ColumnPlacement placementOf(StreamLayout items) {
    return ColumnPlacement.of(ListItems.readable(items), dialect);
  }

  private Alterations.Column inSql(String name, FieldType type) {
    return new Alterations.Column(name, dialect.columnType(type));
  }
}
