package dev.headwater.sync.sql.tables;

import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gives a stream's typed tables its layout, and the raw rows that they lack. */
final class Normalization {
  private final Database database;
  private final ConfiguredStream configured;
  private final ChildNames childNames;
  private final CursorOrder order;
  private final Consumer<Warning> warnings;
  private StreamTables tables;
  private List<StreamLayout.Column> changed = List.of();
  private boolean settlesEveryKey;

  Normalization(
      StreamTables tables,
      ConfiguredStream configured,
      ChildNames childNames,
      CursorOrder order,
      Consumer<Warning> warnings) {
    this.configured = configured;
    this.childNames = childNames;
    this.database = tables.database();
    this.tables = tables;
    this.order = order;
    this.warnings = warnings;
  }

  /** Returns how many values did not fit their columns. */
  long run() {
    tables = InferredColumns.addTo(tables, warnings);
    StreamLayout built = stream().built();
    tables.names().normalized(built).forEach(database::prepareToReplaceRows);
    Alterations alterations = database.alterations();
    TypedTables typed = new TypedTables(tables, alterations);
    StoredStream shaped =
        built != null && typed.keepRowsOf(built) ? reshape(typed, built) : rebuild(typed);
    tables = new StreamTables(database, shaped, tables.ids());
    StreamPosition position = shaped.position();
    boolean hasWork =
        position.normalizedRow() < position.lastRow() || !changed.isEmpty() || settlesEveryKey;
    ChildTables children = new ChildTables(tables, alterations, settlesEveryKey, warnings);
    children.makeWay();
    long misfits = hasWork ? addNewRows() : 0;
    ChildFill.Filled filled = children.follow(configured, built, changed, childNames);
    tables = new StreamTables(database, stream().withChildren(filled.tables()), tables.ids());
    alterations.finish();
    return misfits + filled.misfits();
  }

  /** The stream with the layout that its tables now have. */
  StoredStream stream() {
    return tables.stream();
  }

  private StoredStream rebuild(TypedTables typed) {
    warnOfExpiredVersions();
    if (!tables.names().versioned()) {
      database.drop(tables.names().keys());
    }
    StreamLayout built = typed.createAnew();
    if (built.keepsHistory()) {
      String stays =
          " gets no more rows in this mode; it stays, since views, indexes or grants depend on it";
      warnings.accept(new Warning(tables.names().history() + stays));
    }
    return stream()
        .withChildren(childrenThatKeepTheirNames())
        .withBuilt(built)
        .at(stream().position().normalizedTo(0));
  }

  /** A refresh brings the current rows back, but not their earlier versions. */
  private void warnOfExpiredVersions() {
    boolean expires = configured.tables().expireRaw() != null || stream().upkeep().expiredRow() > 0;
    if (expires
        && stream().mode() == Mode.DEDUPLICATE
        && tables.names().normalized(stream().built()).contains(tables.names().history())) {
      long lost = ConnectionTables.rowsWithoutRaw(database, stream());
      if (lost > 0) {
        warnings.accept(
            new Warning("the history is rebuilt without ", lost, " whose raw rows have expired"));
      }
    }
  }

  /** After a change of names, a child table on which nothing is built is made under its new one. */
  private List<ChildTable> childrenThatKeepTheirNames() {
    StreamLayout built = stream().built();
    if (built == null || built.shape().names() == stream().layout().shape().names()) {
      return stream().children();
    }
    List<ChildTable> kept = new ArrayList<>();
    for (ChildTable child : stream().children()) {
      if (database.alterations().hasDependents(child.name())) {
        kept.add(child);
      } else {
        database.drop(child.name());
      }
    }
    return kept;
  }

  /** Changes the tables' columns, and empties them if their rows are superseded. */
  private StoredStream reshape(TypedTables typed, StreamLayout built) {
    StoredStream stream = stream();
    StreamPosition position = stream.position();
    changed = typed.alterFrom(built);
    if (stream.mode() != Mode.DEDUPLICATE && position.normalizedRow() < position.refreshedFrom()) {
      database.execute("DELETE FROM " + tables.typed());
    } else if (!changed.isEmpty()) {
      typed.refill(changed);
      if (Expiry.hasTakenRawRows(stream)) {
        String names = changed.stream().map(StreamLayout.Column::name).collect(joining(", "));
        warnings.accept(
            new Warning("rows whose raw rows have expired get no further values in " + names));
      }
    }
    if (stream.mode() == Mode.DEDUPLICATE && built.revision() < stream.layout().revision()) {
      UniqueKey.respell(tables);
      settlesEveryKey = true;
    }
    return stream.withBuilt(stream.layout().keepingHistory(built.keepsHistory()));
  }

  private long addNewRows() {
    StoredStream stream = stream();
    List<String> names = tables.names().normalized(stream.layout());
    String first = names.get(names.size() - 1);
    String target = tables.keepsOnlyKeys() ? tables.history() : database.table(first);
    TypedRows rows = new TypedRows(database.dialect(), stream.layout());
    String query = rows.query(tables.raw(), tables.isNew());
    if (tables.keepsOnlyKeys()) {
      new LatestVersions(database, tables).begin(query);
    } else {
      database.execute("INSERT INTO %s (%s) %s".formatted(target, rows.columns(), query));
    }
    if (stream.position().normalizedRow() == 0) {
      database.analyze(target);
    }
    long misfits = new NormalizationCheck(database, tables, target, warnings).run(changed);
    if (stream.mode() == Mode.DEDUPLICATE) {
      new Deduplication(tables, order, settlesEveryKey).run();
      names.forEach(name -> database.index(name, "_airbyte_unique_key", "hash"));
    }
    if (stream.mode() != Mode.OVERWRITE) {
      database.index(tables.names().raw(), "_airbyte_ab_id", "btree");
      database.index(first, "_airbyte_ab_id", "btree");
    }
    return misfits;
  }
}
