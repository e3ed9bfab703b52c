package dev.headwater.sync.plan;

import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.store.Identifiers;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamLayout.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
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
    Map<String, FieldType> fields = stream.fields();
    Map<String, FieldType> offered = stream.offeredFields();
    List<Column> columns = new ArrayList<>();
    for (Column old : before == null ? List.<Column>of() : before.columns()) {
      FieldType type = fields.remove(old.field());
      Column column =
          new Column(
              old.field(),
              old.name(),
              type == null ? old.type() : type,
              offered.get(old.field()),
              type == null);
      compare(old, column, harmless, breaking);
      columns.add(column);
    }
    Map<String, String> names = nameColumns(fields.keySet(), columns, reserved);
    fields.forEach(
        (field, type) -> {
          String name = names.getOrDefault(field, field);
          columns.add(new Column(field, name, type, offered.get(field), false));
          if (before != null) {
            harmless.add("the field \"%s\" is new".formatted(field));
          }
        });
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
        new StreamLayout(stream.mode(), stream.key(), stream.cursor(), List.copyOf(columns)),
        List.copyOf(harmless),
        List.copyOf(breaking));
  }

  private static void compare(
      Column old, Column now, List<String> harmless, List<String> breaking) {
    String field = "field \"" + old.field() + "\"";
    if ((now.retired() && !old.retired()) || (now.offered() == null && old.offered() != null)) {
      breaking.add("the " + field + " was removed");
    } else if (now.type() != old.type()) {
      (now.type().includes(old.type()) ? harmless : breaking)
          .add(changed(field, old.type(), now.type()));
    } else if (now.offered() != null && old.offered() != null && now.offered() != old.offered()) {
      (now.offered().includes(old.offered()) ? harmless : breaking)
          .add(changed(field, old.offered(), now.offered()) + " in the source");
    }
  }

  private static Map<String, String> nameColumns(
      Set<String> fields, List<Column> existing, List<String> reserved) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(reserved);
    existing.forEach(column -> taken.add(column.name()));
    Map<String, String> names = new HashMap<>();
    for (String field : fields.stream().sorted(Identifiers.PRECEDENCE).toList()) {
      String name =
          Identifiers.choose(field, field, Identifiers.MAX_BYTES, free -> !taken.contains(free));
      taken.add(name);
      names.put(field, name);
    }
    return names;
  }

  private static String changed(String what, Object from, Object to) {
    return "the %s changed from %s to %s".formatted(what, from, to);
  }

  private static String show(List<List<String>> paths) {
    String shown = paths.stream().map(path -> String.join(".", path)).collect(joining(", "));
    return shown.isEmpty() ? "none" : shown;
  }
}
