package dev.headwater.sync.privacy;

import dev.headwater.value.Values;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a dotted name finds fields. It passes through lists, and a dot may as well be part of a
 * field's own name, so that no reading of the name is missed.
 */
public final class FieldNames {
  private static final int MIN_LETTERS_FOR_AN_EDIT = 5;

  private FieldNames() {}

  /** Gives the action each object that has the field, and the field's name there. */
  static void find(
      @Nullable Object value,
      String name,
      BiConsumer<Map<String, @Nullable Object>, String> action) {
    Map<String, @Nullable Object> object = Values.asObject(value);
    if (object == null) {
      Values.listOrEmpty(value).forEach(item -> find(item, name, action));
      return;
    }
    if (object.containsKey(name)) {
      action.accept(object, name);
    }
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      find(object.get(name.substring(0, dot)), name.substring(dot + 1), action);
    }
  }

  /** Gives the action the dotted name of every field in a value. */
  static void each(@Nullable Object value, String prefix, Consumer<String> action) {
    Values.listOrEmpty(value).forEach(item -> each(item, prefix, action));
    Values.objectOrEmpty(value)
        .forEach(
            (key, inner) -> {
              action.accept(prefix + key);
              each(inner, prefix + key + ".", action);
            });
  }

  /** Whether one of the names means the field at the path, or an object around it. */
  public static boolean cover(Collection<String> names, List<String> path) {
    return IntStream.rangeClosed(1, path.size())
        .anyMatch(steps -> names.contains(String.join(".", path.subList(0, steps))));
  }

  public static boolean cover(Collection<String> names, String field) {
    return cover(names, List.of(field.split("\\.", -1)));
  }

  /** Whether one of the names means something inside the field. */
  public static boolean reachInto(Collection<String> names, String field) {
    return names.stream().anyMatch(name -> name.startsWith(field + "."));
  }

  /** Whether two names differ only in case, punctuation, two swapped letters or one letter. */
  public static boolean areAlike(String first, String second) {
    String one = lettersOf(first);
    String other = lettersOf(second);
    int shorter = Math.min(one.length(), other.length());
    int start = 0;
    while (start < shorter && one.charAt(start) == other.charAt(start)) {
      start++;
    }
    int end = 0;
    while (start + end < shorter
        && one.charAt(one.length() - 1 - end) == other.charAt(other.length() - 1 - end)) {
      end++;
    }
    String left = one.substring(start, one.length() - end);
    String right = other.substring(start, other.length() - end);
    int differing = Math.max(left.length(), right.length());
    return differing == 0
        || (differing == 1 && Math.max(one.length(), other.length()) >= MIN_LETTERS_FOR_AN_EDIT)
        || (differing == 2 && new StringBuilder(left).reverse().toString().equals(right));
  }

  private static String lettersOf(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{M}\\p{N}]", "");
  }
}
