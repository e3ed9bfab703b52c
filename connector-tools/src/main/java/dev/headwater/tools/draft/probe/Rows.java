package dev.headwater.tools.draft.probe;

import dev.headwater.value.Json;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The different records that the responses so far have held, and how to tell one from another. */
final class Rows {
  private static final int MAX_DEPTH = 3;

  private final List<String> key;
  private final Map<String, Map<String, @Nullable Object>> seen = new LinkedHashMap<>();
  private List<Map<String, @Nullable Object>> repeatsKey = List.of();

  /** Without a key, records are compared whole. */
  Rows(List<String> key) {
    this.key = key;
  }

  void add(Page page) {
    page.records().forEach(record -> seen.putIfAbsent(idOf(record), record));
    if (repeatsKey.isEmpty() && new HashSet<>(idsOf(page)).size() < page.size()) {
      repeatsKey = page.records();
    }
  }

  /**
   * A page on which the sample's key came twice rules that key out, which {@link #all} would hide.
   */
  List<Finding<List<String>>> keys(String resource) {
    return PrimaryKeys.propose(
        key.isEmpty() || repeatsKey.isEmpty() ? all() : repeatsKey, resource);
  }

  List<Map<String, @Nullable Object>> all() {
    return List.copyOf(seen.values());
  }

  List<String> key() {
    return key;
  }

  /** What to call the things that {@link #idsOf} counts. */
  String noun(long count) {
    return (key.isEmpty() ? "record" : "id") + (count == 1 ? "" : "s");
  }

  List<String> idsOf(Page page) {
    return page.records().stream().map(this::idOf).toList();
  }

  boolean has(Page page, Map<String, @Nullable Object> record) {
    return idsOf(page).contains(idOf(record));
  }

  /** Whether a page has the record that another starts with. */
  boolean hasStartOf(Page page, Page other) {
    return has(page, other.records().get(0));
  }

  String idOf(Map<String, @Nullable Object> record) {
    Object id = key.isEmpty() ? null : valueOf(record, key);
    return Json.print(id == null ? record : id);
  }

  static @Nullable Object valueOf(Map<String, @Nullable Object> record, List<String> path) {
    Object value = record;
    for (String key : path) {
      value = Values.objectOrEmpty(value).get(key);
    }
    return value;
  }

  static List<@Nullable Object> column(
      List<Map<String, @Nullable Object>> records, List<String> path) {
    List<@Nullable Object> values = new ArrayList<>();
    records.forEach(record -> values.add(valueOf(record, path)));
    return values;
  }

  /** The paths of the records' plain values, the outermost first. */
  static List<List<String>> fieldsOf(List<Map<String, @Nullable Object>> records) {
    Set<List<String>> paths = new LinkedHashSet<>();
    records.forEach(record -> paths.addAll(NestedValues.flatten(record).keySet()));
    return paths.stream()
        .filter(path -> path.size() <= MAX_DEPTH)
        .sorted((left, right) -> left.size() - right.size())
        .toList();
  }

  static boolean isUnique(List<@Nullable Object> column) {
    Set<Object> values = new HashSet<>();
    return column.stream()
        .allMatch(
            value ->
                (value instanceof Number || (value instanceof String text && !text.isEmpty()))
                    && values.add(value));
  }

  /** 1 if the values rise, -1 if they fall, and otherwise 0. */
  static int direction(List<@Nullable Object> column) {
    Set<Integer> steps = new HashSet<>();
    for (int i = 1; i < column.size(); i++) {
      BigDecimal before = Values.exactNumber(column.get(i - 1));
      BigDecimal after = Values.exactNumber(column.get(i));
      steps.add(
          Integer.signum(
              before != null && after != null
                  ? after.compareTo(before)
                  : String.valueOf(column.get(i)).compareTo(String.valueOf(column.get(i - 1)))));
    }
    return steps.size() == 1 ? steps.iterator().next() : 0;
  }

  /** The value as a whole number, also if it is text, or -1 if it is none or is negative. */
  static long count(@Nullable Object value) {
    String text = String.valueOf(value);
    return text.matches("[0-9]{1,18}") ? Long.parseLong(text) : -1;
  }
}
