package dev.headwater.sync.plan;

import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.DeclaredFields;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.Shape;
import dev.headwater.sync.store.ColumnNames;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamLayout.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a stream differs from when it was last synced.
 *
 * @param layout what its tables become if the differences are accepted
 * @param harmless the differences that need no consent, in words
 * @param breaking those that do
 */
record SchemaDrift(StreamLayout layout, List<String> harmless, List<String> breaking) {
  /** The layout is null for a stream that is new. */
  static SchemaDrift between(
      @Nullable StreamLayout before, ConfiguredStream stream, List<String> reserved) {
    List<String> harmless = new ArrayList<>();
    List<String> breaking = new ArrayList<>();
    Shape shape = stream.shape();
    boolean keepsColumns = before != null && before.shape().equals(shape);
    DeclaredFields declared = stream.declared();
    DeclaredFields offered = DeclaredFields.of(stream.offered().schema(), shape);
    Map<List<String>, FieldType> fields = declared.columns();
    // The empty path is for a list's items. A record is an object, whatever its schema says.
    fields.remove(List.<String>of());
    List<Column> kept = new ArrayList<>();
    for (Column old : before != null && keepsColumns ? before.columns() : List.<Column>of()) {
      boolean isWanted = fields.remove(old.path()) != null;
      Column column = old;
      if (isWanted || !old.inferred()) {
        Column now =
            redeclared(old, declared.typeAt(old.path()), offered.typeAt(old.path()), shape);
        column = stream.isSampled() ? resampled(old, now, declared.typeAt(old.path())) : now;
      }
      compare(old, column, harmless, breaking);
      kept.add(column);
    }
    List<Column> added = new ArrayList<>();
    fields.forEach((path, type) -> added.add(Column.declared(path, type, offered.typeAt(path))));
    if (keepsColumns) {
      added.forEach(column -> harmless.add("the field \"%s\" is new".formatted(column.field())));
    } else if (before != null) {
      breaking.add(
          String.join(", ", shape.changesFrom(before.shape())) + ", which rebuilds the tables");
    }
    List<Column> columns = ColumnNames.append(kept, added, shape, reserved);
    if (before != null) {
      if (!before.key().equals(stream.key())) {
        breaking.add(changed("key", show(before.key()), show(stream.key())));
      }
      if (!before.cursor().equals(stream.cursor())) {
        breaking.add(
            changed("cursor", show(List.of(before.cursor())), show(List.of(stream.cursor()))));
      }
      if (before.mode() != stream.mode()) {
        // Overwriting would drop the rows that earlier syncs have gathered.
        (stream.mode() == Mode.OVERWRITE ? breaking : harmless)
            .add(changed("mode", before.mode(), stream.mode()));
      }
    }
    return new SchemaDrift(
        new StreamLayout(stream.mode(), stream.key(), stream.cursor(), columns, shape),
        List.copyOf(harmless),
        List.copyOf(breaking));
  }

  private static Column redeclared(
      Column old, @Nullable FieldType declared, @Nullable FieldType offered, Shape shape) {
    FieldType type = declared == null ? old.type() : shape.typeOf(old.path(), declared);
    return new Column(old.path(), old.name(), type, offered, declared == null, Set.of());
  }

  /** What one sample lacks may still be in the source, so only a catalog can narrow a column. */
  private static Column resampled(Column old, Column now, @Nullable FieldType declared) {
    if (declared == null) {
      return old;
    }
    FieldType offered = now.offered() == null ? old.offered() : now.offered();
    if (offered != null && old.offered() != null) {
      offered = FieldType.union(old.offered(), offered);
    }
    FieldType type =
        declared == now.offered() ? FieldType.union(old.type(), now.type()) : now.type();
    return new Column(old.path(), old.name(), type, offered, false, Set.of());
  }

  private static void compare(
      Column old, Column now, List<String> harmless, List<String> breaking) {
    String field = "field \"" + old.field() + "\"";
    if ((now.retired() && !old.retired()) || (now.offered() == null && old.offered() != null)) {
      breaking.add("the " + field + " was removed");
    } else if (now.type() != old.type()) {
      (now.type().includes(old.type()) || old.fits().contains(now.type()) ? harmless : breaking)
          .add(changed(field, old.type(), now.type()));
    } else if (now.offered() != null && old.offered() != null && now.offered() != old.offered()) {
      (now.offered().includes(old.offered()) ? harmless : breaking)
          .add(changed(field, old.offered(), now.offered()) + " in the source");
    }
  }

  private static String changed(String what, Object from, Object to) {
    return "the %s changed from %s to %s".formatted(what, from, to);
  }

  private static String show(List<List<String>> paths) {
    String shown = paths.stream().map(path -> String.join(".", path)).collect(joining(", "));
    return shown.isEmpty() ? "none" : shown;
  }
}
