package dev.headwater.sync.sql.tables;

import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamPosition;
import java.util.List;
import java.util.function.Consumer;

/** Gives a stream's typed tables its layout, and the raw rows that they lack. */
final class Normalization {
  private final Database database;
  private final Alterations alterations;
  private final RowIds ids;
  private final List<String> cursorFormats;
  private final Consumer<String> warnings;
  private StoredStream stream;
  private List<StreamLayout.Column> changed = List.of();
  private boolean settlesEveryKey;

  Normalization(
      Database database,
      StoredStream stream,
      RowIds ids,
      List<String> cursorFormats,
      Consumer<String> warnings) {
    this.database = database;
    this.alterations = database.alterations();
    this.stream = stream;
    this.ids = ids;
    this.cursorFormats = cursorFormats;
    this.warnings = warnings;
  }

  /** Returns how many values did not fit their columns. */
  long run() {
    stream.tables().normalized(stream.built()).forEach(database::prepareToReplaceRows);
    TypedTables typed = new TypedTables(database, alterations, stream);
    StreamLayout built = stream.built();
    if (built == null || !typed.keepRowsOf(built)) {
      rebuild(typed);
    } else {
      reshape(typed, built);
    }
    StreamPosition position = stream.position();
    boolean hasWork =
        position.normalizedRow() < position.lastRow() || !changed.isEmpty() || settlesEveryKey;
    long misfits = hasWork ? addNewRows() : 0;
    alterations.finish();
    stream = stream.at(position.normalizedTo(position.lastRow()));
    return misfits;
  }

  /** The stream as its tables now have it. */
  StoredStream stream() {
    return stream;
  }

  private void rebuild(TypedTables typed) {
    StreamLayout built = typed.createAnew();
    if (built.keepsHistory()) {
      warnings.accept(
          "%s gets no more rows in this mode; it stays, since views, indexes or grants depend on it"
              .formatted(stream.tables().history()));
    }
    stream = stream.withBuilt(built).at(stream.position().normalizedTo(0));
  }

  /** Changes the tables' columns, and empties them if their rows are superseded. */
  private void reshape(TypedTables typed, StreamLayout built) {
    StreamPosition position = stream.position();
    changed = typed.alterFrom(built);
    if (stream.mode() != Mode.DEDUPLICATE && position.normalizedRow() < position.refreshedFrom()) {
      database.execute("DELETE FROM " + database.table(stream.tables().typed()));
    } else if (!changed.isEmpty()) {
      typed.refill(
          changed,
          new TypedRows(database.dialect(), stream.layout())
              .query(raw(), "NOT " + ids.after(position.normalizedRow())));
    }
    if (stream.mode() == Mode.DEDUPLICATE && built.revision() < stream.layout().revision()) {
      UniqueKey.respell(database, stream);
      settlesEveryKey = true;
    }
    stream = stream.withBuilt(stream.layout().keepingHistory(built.keepsHistory()));
  }

  private long addNewRows() {
    List<String> tables = stream.tables().normalized(stream.layout());
    String first = tables.get(tables.size() - 1);
    TypedRows rows = new TypedRows(database.dialect(), stream.layout());
    long normalized = stream.position().normalizedRow();
    database.execute(
        "INSERT INTO %s (%s) %s"
            .formatted(
                database.table(first), rows.columns(), rows.query(raw(), ids.after(normalized))));
    if (normalized == 0) {
      database.analyze(database.table(first));
    }
    long misfits =
        new NormalizationCheck(database, stream, ids, database.table(first), warnings).run(changed);
    if (stream.mode() == Mode.DEDUPLICATE) {
      new Deduplication(database, stream, ids, cursorFormats).run(settlesEveryKey);
      tables.forEach(table -> database.index(table, "_airbyte_unique_key", "hash"));
    }
    if (stream.mode() != Mode.OVERWRITE) {
      database.index(stream.tables().raw(), "_airbyte_ab_id", "btree");
      database.index(first, "_airbyte_ab_id", "btree");
    }
    return misfits;
  }

  private String raw() {
    return database.table(stream.tables().raw());
  }
}
