package dev.headwater.tools.draft.probe;

import static dev.headwater.tools.draft.probe.Envelope.longer;

import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.plan.RecordSource.Format;
import dev.headwater.tools.draft.plan.RecordSource.Shape;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Proposes where in a response the records are, the likeliest place first. */
public final class RecordSources {
  private static final String USUAL =
      "data|results?|items?|records?|values?|entr(y|ies)|rows?|objects|elements|contents?|list|hits|docs|edges|nodes";
  private static final String UNUSUAL =
      "errors?|warnings|links?|included|includes|facets|columns|fields|headers|meta|metadata|schema";
  private static final int MAX_DEPTH = 6;
  private static final int MAX_PROPOSALS = 10;
  private static final int NAMED = 2_000;

  /** A source and its records. Those of a text format are left for the engine to read. */
  public record Found(RecordSource source, List<Map<String, @Nullable Object>> records) {}

  private record Ranked(Found found, int score) {}

  private final @Nullable Object document;
  private final Format format;
  private final String resource;
  private final List<Long> asked;
  private final List<Ranked> ranked = new ArrayList<>();

  /** Also takes the numbers in the request, one of which may be the size of the wanted list. */
  private RecordSources(
      @Nullable Object document, Format format, String resource, List<Long> asked) {
    this.asked = asked;
    this.document = document;
    this.format = format;
    this.resource = Names.snakeCase(resource);
  }

  /** Empty if the response is in no format that holds records. */
  public static List<Found> in(Page page, String resource) {
    String type = Objects.toString(page.headers().get("Content-Type"), "");
    Object document = page.document();
    boolean isXml = page.text().stripLeading().startsWith("<");
    boolean declaresLines =
        type.matches("(?i).*(ndjson|json-?l).*") && document instanceof Map<?, ?>;
    if (isXml && (document == null || Values.objectOrEmpty(document).containsKey("html"))) {
      return List.of();
    } else if (document == null || declaresLines) {
      return TextFormats.of(page.text(), type).stream()
          .map(source -> new Found(source, List.of()))
          .toList();
    }
    List<Long> asked =
        new Parameters(page.request(), slot -> true, null)
            .values().values().stream().map(Rows::count).toList();
    return new RecordSources(document, isXml ? Format.XML : Format.JSON, resource, asked).propose();
  }

  /** The same for a JSON value. */
  public static List<Found> in(@Nullable Object json, String resource) {
    return new RecordSources(json, Format.JSON, resource, List.of()).propose();
  }

  private List<Found> propose() {
    search(document, List.of(), 0);
    if (!(document instanceof List<?>) || ranked.isEmpty()) {
      Map<String, @Nullable Object> whole = Values.objectOrEmpty(document);
      // An object with an id of its own is a record, and the lists in it are its fields.
      int score = whole.containsKey("id") ? NAMED - 1 : -1;
      add(Shape.OBJECT, List.of(), Map.of(), whole.isEmpty() ? List.of() : List.of(whole), score);
    }
    return ranked.stream()
        .sorted(Comparator.comparingInt(Ranked::score).reversed())
        .limit(MAX_PROPOSALS)
        .map(Ranked::found)
        .toList();
  }

  private void search(@Nullable Object value, List<Object> path, int bonus) {
    if (path.size() > MAX_DEPTH) {
      return;
    } else if (value instanceof List<?>) {
      searchList(Values.listOrEmpty(value), path, bonus);
      return;
    }
    Map<String, @Nullable Object> object = Values.objectOrEmpty(value);
    if (format == Format.JSON && !path.contains("*") && addMap(object, path, bonus)) {
      return;
    }
    boolean isElement = path.size() > 1 && object.size() > 1;
    if (format == Format.XML && isElement) {
      // XML cannot tell a list of one from a single element.
      add(Shape.LIST, path, Map.of(), List.of(object), bonus + Math.min(1, scoreOf(path, 1)));
    }
    object.forEach((key, inner) -> search(inner, longer(path, key), bonus));
  }

  private void searchList(List<@Nullable Object> items, List<Object> path, int bonus) {
    boolean spread = path.contains("*");
    List<Object> toItems = spread ? longer(path, "*") : path;
    List<@Nullable Object> all =
        spread ? new ArrayList<>(FieldPath.of(toItems).values(document)) : items;
    int score = bonus + scoreOf(path, all.size());
    if (all.stream().allMatch(Map.class::isInstance)) {
      List<Map<String, @Nullable Object>> records = objects(all);
      if (!all.isEmpty()
          && records.stream().allMatch(edge -> edge.get("node") instanceof Map<?, ?>)) {
        List<Object> toNodes = longer(longer(path, "*"), "node");
        add(
            Shape.LIST,
            toNodes,
            Map.of(),
            objects(Rows.column(records, List.of("node"))),
            score + 1);
      }
      add(Shape.LIST, toItems, Map.of(), records, all.isEmpty() ? score - NAMED + 1 : score);
      if (!items.isEmpty() && !spread) {
        searchGroups(records, path, score);
      }
    } else if (all.stream().allMatch(List.class::isInstance)) {
      addTable(all, path, toItems, score);
    } else if (all.stream()
        .noneMatch(item -> item instanceof Map<?, ?> || item instanceof List<?>)) {
      List<Map<String, @Nullable Object>> records =
          all.stream().map(item -> Values.objectOf("id", item)).toList();
      boolean unique = Rows.isUnique(all);
      String name = unique ? "id" : "value";
      add(
          Shape.SCALARS,
          toItems,
          Map.of("value_field", name),
          unique ? records : all.stream().map(item -> Values.objectOf(name, item)).toList(),
          score >= NAMED ? score - 1 : score / 2);
    } else if (!spread) {
      IntStream.range(0, Math.min(items.size(), 3))
          .forEach(index -> search(items.get(index), longer(path, (long) index), bonus));
    }
  }

  /** A single item without an id, around a list of its own, is a wrapper and not a record. */
  private void searchGroups(
      List<Map<String, @Nullable Object>> groups, List<Object> path, int score) {
    Map<String, @Nullable Object> first = groups.get(0);
    boolean isWrapper =
        groups.size() == 1
            && first.keySet().stream().noneMatch(key -> key.matches("(?i)_?id|.*uid"));
    first.forEach(
        (key, inner) -> {
          List<@Nullable Object> items = Values.listOrEmpty(inner);
          if (items.stream()
              .anyMatch(item -> item instanceof Map<?, ?> || item instanceof List<?>)) {
            int bonus = isWrapper && items.size() > 1 ? Math.max(0, score) : -3 * NAMED;
            search(inner, longer(longer(path, "*"), key), bonus);
          }
        });
  }

  private boolean addMap(Map<String, @Nullable Object> object, List<Object> path, int bonus) {
    Collection<@Nullable Object> values = object.values();
    List<Map<String, @Nullable Object>> inner = objects(values);
    boolean ofObjects = !values.isEmpty() && inner.stream().noneMatch(Map::isEmpty);
    boolean keysAreIds =
        object.keySet().stream().filter(key -> key.matches(".*\\d.*")).count() * 10
                >= object.size() * 9L
            || object.entrySet().stream().allMatch(RecordSources::repeatsItsKey);
    boolean alike =
        ofObjects
            ? inner.stream().map(Map::keySet).distinct().count() * 3 <= inner.size()
            : values.stream().map(Values::kindOf).distinct().count() == 1;
    if (!(ofObjects ? keysAreIds || alike : object.size() > 2 && keysAreIds && alike)) {
      return false;
    }
    String name = "id";
    for (int tries = 0; hasField(inner, name); tries++) {
      name = tries == 0 ? "key" : "_" + name;
    }
    List<Map<String, @Nullable Object>> records = new ArrayList<>();
    for (Map.Entry<String, @Nullable Object> entry : object.entrySet()) {
      Map<String, @Nullable Object> record = Values.objectOf(name, entry.getKey());
      record.putAll(
          ofObjects
              ? Values.objectOrEmpty(entry.getValue())
              : Values.objectOf("value", entry.getValue()));
      records.add(record);
    }
    int score = bonus + scoreOf(path, records.size());
    add(Shape.MAP, path, Map.of("key_field", name), records, ofObjects ? score : score / 2);
    return ofObjects && keysAreIds;
  }

  private static boolean repeatsItsKey(Map.Entry<String, @Nullable Object> entry) {
    return Values.objectOrEmpty(entry.getValue()).containsValue(entry.getKey());
  }

  private static boolean hasField(List<Map<String, @Nullable Object>> records, String name) {
    return records.stream().anyMatch(record -> record.containsKey(name));
  }

  private void addTable(
      List<@Nullable Object> rows, List<Object> path, List<Object> toRows, int score) {
    List<@Nullable Object> first = Values.listOrEmpty(rows.get(0));
    List<Object> parent = path.subList(0, Math.max(0, path.size() - 1));
    List<Object> columns = findColumns(FieldPath.of(parent).first(document), parent, first.size());
    boolean headed = columns == null && TextFormats.isHeader(first);
    List<String> names =
        columns == null && !headed
            ? TextFormats.columnNames(first.size())
            : (headed ? first : namesAt(Objects.requireNonNull(columns)))
                .stream().map(String::valueOf).toList();
    List<Map<String, @Nullable Object>> records = new ArrayList<>();
    for (Object row : rows.subList(headed ? 1 : 0, rows.size())) {
      List<@Nullable Object> cells = Values.listOrEmpty(row);
      Map<String, @Nullable Object> record = new LinkedHashMap<>();
      IntStream.range(0, Math.min(names.size(), cells.size()))
          .forEach(index -> record.put(names.get(index), cells.get(index)));
      records.add(record);
    }
    Map<String, Object> options = new LinkedHashMap<>();
    if (columns != null) {
      options.put("columns_path", columns);
    } else if (!headed) {
      options.put("column_names", names);
    }
    add(Shape.TABLE, toRows, options, records, columns == null ? score : score + 2 * NAMED);
  }

  private List<@Nullable Object> namesAt(List<Object> columns) {
    List<@Nullable Object> found = new ArrayList<>(FieldPath.of(columns).values(document));
    return found.get(0) instanceof List<?> ? Values.listOrEmpty(found.get(0)) : found;
  }

  /** The path of a list of as many different names as a row has cells. */
  private static @Nullable List<Object> findColumns(
      @Nullable Object value, List<Object> path, int width) {
    List<@Nullable Object> items = Values.listOrEmpty(value);
    if (items.size() == width && width > 0) {
      if (areNames(items)) {
        return path;
      }
      return Values.objectOrEmpty(items.get(0)).keySet().stream()
          .filter(key -> areNames(Rows.column(objects(items), List.of(key))))
          .min(Comparator.comparing(key -> !Names.snakeCase(key).matches("(.*_)?name")))
          .map(key -> longer(longer(path, "*"), key))
          .orElse(null);
    }
    return Values.objectOrEmpty(value).entrySet().stream()
        .map(entry -> findColumns(entry.getValue(), longer(path, entry.getKey()), width))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static boolean areNames(List<@Nullable Object> values) {
    return Rows.isUnique(values) && values.stream().allMatch(String.class::isInstance);
  }

  private int scoreOf(List<Object> path, int records) {
    String name =
        path.isEmpty() ? "data" : Names.snakeCase(String.valueOf(path.get(path.size() - 1)));
    int byName = 0;
    if (name.equals(resource)) {
      byName = NAMED + 1_000;
    } else if (path.stream().anyMatch(key -> Names.snakeCase(key.toString()).matches(UNUSUAL))) {
      byName = -NAMED;
    } else if (name.matches(USUAL)) {
      byName = NAMED;
    }
    int bySize = records > 4 && asked.contains((long) records) ? NAMED : 0;
    return byName + bySize + Math.min(records, 900);
  }

  private void add(
      Shape shape,
      List<Object> path,
      Map<String, Object> options,
      List<Map<String, @Nullable Object>> records,
      int score) {
    ranked.add(
        new Ranked(new Found(new RecordSource(format, shape, path, options), records), score));
  }

  private static List<Map<String, @Nullable Object>> objects(Collection<@Nullable Object> values) {
    return values.stream().map(Values::objectOrEmpty).toList();
  }
}
