package dev.headwater.tools.draft.probe;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A field of the records that holds nothing but times.
 *
 * @param complete whether every record has a time in it
 */
record TimeField(List<String> path, List<String> formats, boolean complete) {
  private static final List<String> RFC_3339 =
      List.of("%Y-%m-%dT%H:%M:%S%z", "%Y-%m-%dT%H:%M:%S.%f%z");
  private static final int MAX_FIELDS = 8;

  /** The time of change first, if a name or the values show which that is. */
  static List<TimeField> in(Rows rows) {
    List<Map<String, @Nullable Object>> records = rows.all();
    List<TimeField> fields = new ArrayList<>();
    for (List<String> path : Rows.fieldsOf(records)) {
      List<Object> values = new ArrayList<>();
      Rows.column(records, path).stream()
          .filter(value -> value != null && !value.equals(""))
          .forEach(values::add);
      boolean isId = path.equals(rows.key()) && !Names.TIME.fits(path.get(path.size() - 1));
      if (!isId
          && !values.isEmpty()
          && values.stream().allMatch(value -> Times.formatOf(value) != null)) {
        List<String> formats =
            new ArrayList<>(values.stream().map(Times::formatOf).distinct().toList());
        // A few records do not show whether other times have a fraction or an offset.
        if (records.size() == 1 && formats.get(0).matches(".*T.*(Z|%z)")) {
          RFC_3339.stream().filter(format -> !formats.contains(format)).forEach(formats::add);
        }
        fields.add(new TimeField(path, List.copyOf(formats), values.size() == records.size()));
      }
    }
    List<TimeField> all = List.copyOf(fields);
    return all.stream()
        .sorted(
            Comparator.comparing((TimeField field) -> !field.complete())
                .thenComparing(field -> !field.isNamedForChange())
                .thenComparing(field -> field.path().size())
                .thenComparing(
                    field -> all.stream().anyMatch(other -> other.follows(field, records))))
        .limit(MAX_FIELDS)
        .toList();
  }

  String name() {
    return String.join(".", path);
  }

  boolean isNamedForChange() {
    return Names.CHANGE.fits(name());
  }

  /** Whether its name says that it is a time of change, or its values beside another field's do. */
  boolean tracksChanges(List<TimeField> others, List<Map<String, @Nullable Object>> records) {
    return isNamedForChange() || others.stream().anyMatch(other -> follows(other, records));
  }

  @Nullable Instant of(Map<String, @Nullable Object> record) {
    return Times.instant(Rows.valueOf(record, path));
  }

  List<Instant> valuesIn(List<Map<String, @Nullable Object>> records) {
    return records.stream().map(this::of).filter(Objects::nonNull).toList();
  }

  /** Whether it is never before the other and at times after it, as a change is to a creation. */
  boolean follows(TimeField other, List<Map<String, @Nullable Object>> records) {
    boolean later = false;
    for (Map<String, @Nullable Object> record : records) {
      Instant own = of(record);
      Instant others = other.of(record);
      if (own != null && others != null) {
        if (own.isBefore(others)) {
          return false;
        }
        later |= own.isAfter(others);
      }
    }
    return later;
  }
}
