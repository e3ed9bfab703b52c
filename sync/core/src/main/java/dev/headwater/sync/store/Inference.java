package dev.headwater.sync.store;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Shape;
import dev.headwater.sync.catalog.TableOptions.Numbers;
import dev.headwater.sync.store.StreamLayout.Column;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks at records, or at a list's items, and finds the columns that would hold all of them. */
public final class Inference {
  /** The most inferred columns that a table has. */
  public static final int MAX_COLUMNS = 500;

  // Bounds the memory that records with ever new names can take.
  private static final int MAX_NESTED_FIELDS = 20_000;
  private static final int MAX_TOP_FIELDS = 5_000;
  private static final Pattern ID =
      Pattern.compile("[0-9]+|[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9a-fA-F-]{24,}");

  private final List<Column> existing;
  private final Shape shape;
  private final Field root;
  private int nestedFields;

  /** What has been seen at a path. */
  private final class Field {
    final List<String> path;
    final boolean prefersDouble;
    final Map<String, Field> inner = new LinkedHashMap<>();
    final Set<FieldType> fits = EnumSet.copyOf(ValueTypes.PREFERRED);
    @Nullable Column column;

    /** Whether it needs one column for its whole value, and so none for new fields inside. */
    boolean isWhole;

    Field(List<String> path) {
      this.path = path;
      prefersDouble = shape.numbers() == Numbers.DOUBLE || shape.namesAsDouble(path);
    }

    Field open(String name) {
      return inner.computeIfAbsent(
          name, unused -> new Field(Stream.concat(path.stream(), Stream.of(name)).toList()));
    }

    Column inferred() {
      Set<FieldType> types = EnumSet.copyOf(fits);
      if (prefersDouble && types.contains(FieldType.DOUBLE)) {
        types.removeAll(Set.of(FieldType.NUMBER, FieldType.BIG_NUMBER));
        if (shape.namesAsDouble(path)) {
          types.removeAll(Set.of(FieldType.INTEGER, FieldType.BIG_INTEGER));
        }
      }
      FieldType type =
          ValueTypes.PREFERRED.stream().filter(types::contains).findFirst().orElseThrow();
      return new Column(
          path, column == null ? "" : column.name(), type, null, false, Set.copyOf(fits));
    }
  }

  public Inference(List<Column> existing, Shape shape) {
    this.existing = existing;
    this.shape = shape;
    this.root = new Field(List.of());
    for (Column column : existing) {
      Field field = root;
      for (String step : column.path()) {
        field.fits.retainAll(ValueTypes.OF_OBJECT);
        field = field.open(step);
      }
      field.column = column;
      field.isWhole = true;
      if (column.inferred()) {
        field.fits.retainAll(column.fits());
      }
    }
  }

  public void see(@Nullable Object value) {
    see(root, value);
  }

  private void see(Field field, @Nullable Object value) {
    if (value == null) {
      return;
    }
    if (field.column == null || field.column.inferred()) {
      field.fits.retainAll(ValueTypes.holding(value, field.prefersDouble));
    }
    if (!(value instanceof Map) || !shape.opens(field.path)) {
      field.isWhole = true;
      return;
    }
    for (Map.Entry<String, @Nullable Object> entry : Values.objectOrEmpty(value).entrySet()) {
      Field inner = field.inner.get(entry.getKey());
      if (inner == null && entry.getValue() != null && admits(field, entry.getKey())) {
        inner = field.open(entry.getKey());
      }
      if (inner != null) {
        see(inner, entry.getValue());
      }
    }
  }

  private boolean admits(Field object, String name) {
    if (object.path.isEmpty()) {
      return object.inner.size() < existing.size() + MAX_TOP_FIELDS;
    }
    object.isWhole =
        object.isWhole
            || object.inner.size() >= Shape.MAX_COLUMNS_OF_OBJECT
            || ID.matcher(name).matches()
            || ++nestedFields > MAX_NESTED_FIELDS;
    return !object.isWhole;
  }

  /** The existing columns, as wide as they now must be, and then the new ones. */
  public List<Column> columns(List<String> reserved) {
    List<Column> widened =
        existing.stream()
            .map(column -> column.inferred() ? at(column.path()).inferred() : column)
            .toList();
    return ColumnNames.append(
        widened, placed().stream().map(Field::inferred).toList(), shape, reserved);
  }

  /** The fields that have values and no existing column, with dots between their steps. */
  public List<String> lacking() {
    return root.inner.values().stream()
        .flatMap(field -> wanted(field).stream())
        .map(field -> String.join(".", field.path))
        .toList();
  }

  /** The top-level fields for which {@link #columns} has no room. */
  public List<String> leftOut() {
    return unplacedTops().stream().skip(room()).map(field -> field.path.get(0)).toList();
  }

  /** Each top-level field gets one column before any object gets several. */
  private List<Field> placed() {
    List<Field> tops = unplacedTops().stream().limit(room()).toList();
    long spare = room() - tops.size();
    List<Field> placed = new ArrayList<>();
    if (root.isWhole && root.column == null) {
      placed.add(root);
    }
    for (Field top : tops) {
      List<Field> wanted = wanted(top);
      if (wanted.size() - 1 <= spare) {
        spare -= wanted.size() - 1;
        placed.addAll(wanted);
      } else {
        placed.add(top);
      }
    }
    return placed;
  }

  private List<Field> unplacedTops() {
    return root.inner.values().stream().filter(field -> !wanted(field).isEmpty()).toList();
  }

  private long room() {
    return Math.max(0, MAX_COLUMNS - existing.stream().filter(Column::inferred).count());
  }

  private List<Field> wanted(Field field) {
    if (field.column != null) {
      return List.of();
    } else if (field.isWhole) {
      return List.of(field);
    }
    List<Field> inside =
        field.inner.values().stream().flatMap(inner -> wanted(inner).stream()).toList();
    return inside.size() > Shape.MAX_COLUMNS_OF_OBJECT ? List.of(field) : inside;
  }

  private Field at(List<String> path) {
    Field field = root;
    for (String step : path) {
      field = field.open(step);
    }
    return field;
  }
}
