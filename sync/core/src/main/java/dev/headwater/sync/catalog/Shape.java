package dev.headwater.sync.catalog;

import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.TableOptions.Names;
import dev.headwater.sync.catalog.TableOptions.Nested;
import dev.headwater.sync.catalog.TableOptions.Numbers;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The choices that decide which columns a table has. All of a table's rows have one shape, so a
 * change to it means a rebuild.
 */
public record Shape(
    Nested nested, Names names, boolean infers, Numbers numbers, List<String> doubles) {
  public static final Shape DEFAULT = of(TableOptions.DEFAULT);

  /** The most steps that a column's path has. An object that deep stays JSON. */
  public static final int MAX_DEPTH = 4;

  /** An object that would give more columns stays JSON. */
  public static final int MAX_COLUMNS_OF_OBJECT = 200;

  // After a small letter or a digit, and before an acronym's next word, which a plural's s is not.
  private static final Pattern WORD_START =
      Pattern.compile(
          "(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}(?!s(?!\\p{Ll}))\\p{Ll})");

  public Shape {
    doubles = doubles.stream().distinct().sorted().toList();
  }

  public static Shape of(TableOptions options) {
    return new Shape(
        options.nested(),
        options.names(),
        options.inferColumns(),
        options.numbers(),
        options.doubles());
  }

  public Shape withDoubles(List<String> fields) {
    return new Shape(nested, names, infers, numbers, fields);
  }

  /** The shape of the items of the list at a path. */
  public Shape within(List<String> path) {
    String list = String.join(".", path);
    return withDoubles(
        doubles.stream()
            .filter(field -> field.equals(list) || field.startsWith(list + "."))
            .map(field -> field.substring(Math.min(field.length(), list.length() + 1)))
            .toList());
  }

  public boolean flattens() {
    return nested != Nested.JSON;
  }

  /** Whether the fields of an object at this path can have columns of their own. */
  public boolean opens(List<String> path) {
    return path.isEmpty() || (flattens() && path.size() < MAX_DEPTH);
  }

  public boolean namesAsDouble(List<String> path) {
    return doubles.contains(String.join(".", path));
  }

  /** The type of the column of a field that a schema declares. */
  public FieldType typeOf(List<String> path, FieldType declared) {
    boolean isDouble =
        namesAsDouble(path)
            ? declared != FieldType.OBJECT && declared != FieldType.ARRAY
            : declared == FieldType.NUMBER && numbers == Numbers.DOUBLE;
    return isDouble ? FieldType.DOUBLE : declared;
  }

  /** The name that a path wants. The empty one is that of a list's item that is no object. */
  public String name(List<String> path) {
    return path.isEmpty() ? "value" : path.stream().map(this::spell).collect(joining("__"));
  }

  /** A field's or a stream's name, as tables spell it. */
  public String spell(String name) {
    if (names == Names.SOURCE) {
      return name;
    }
    String other = "[^\\p{L}\\p{M}\\p{N}_]+";
    return WORD_START
        .matcher(name)
        .replaceAll("_")
        .replaceAll("^" + other + "|" + other + "\\z", "")
        .replaceAll(other, "_")
        .replaceFirst("^[0-9]", "_$0")
        .toLowerCase(Locale.ROOT);
  }

  /** In words, each choice that differs from an earlier shape. */
  public List<String> changesFrom(Shape before) {
    Map<String, String> old = before.inWords();
    List<String> changes = new ArrayList<>();
    inWords()
        .forEach(
            (choice, value) -> {
              if (!value.equals(old.get(choice))) {
                changes.add(
                    "the choice \"%s\" changed from %s to %s"
                        .formatted(choice, old.get(choice), value));
              }
            });
    return changes;
  }

  /** The choices that are not the default, as a connection's file has them. */
  public List<String> chosen() {
    Map<String, String> usual = DEFAULT.inWords();
    return inWords().entrySet().stream()
        .filter(choice -> !choice.getValue().equals(usual.get(choice.getKey())))
        .map(choice -> "\"" + choice.getKey() + ": " + choice.getValue() + "\"")
        .toList();
  }

  private Map<String, String> inWords() {
    Map<String, String> words = new LinkedHashMap<>();
    words.put("infer_columns", String.valueOf(infers));
    words.put("nested", nested.name().toLowerCase(Locale.ROOT));
    words.put("names", names.name().toLowerCase(Locale.ROOT));
    words.put("numbers", numbers.name().toLowerCase(Locale.ROOT));
    words.put("doubles", doubles.toString());
    return words;
  }

  /** The stored form, as JSON values. */
  public Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> shape = Values.objectOf("nested", nested.name());
    shape.put("names", names.name());
    shape.put("infers", infers);
    shape.put("numbers", numbers.name());
    shape.put("doubles", doubles);
    return shape;
  }

  /** A layout that stores none has the default. */
  public static Shape read(@Nullable Object stored) {
    Map<String, @Nullable Object> shape = Values.objectOrEmpty(stored);
    if (shape.isEmpty()) {
      return DEFAULT;
    }
    return new Shape(
        Nested.valueOf(String.valueOf(shape.get("nested"))),
        Names.valueOf(String.valueOf(shape.get("names"))),
        Boolean.TRUE.equals(shape.get("infers")),
        Numbers.valueOf(String.valueOf(shape.get("numbers"))),
        Values.listOrEmpty(shape.get("doubles")).stream().map(String::valueOf).toList());
  }
}
