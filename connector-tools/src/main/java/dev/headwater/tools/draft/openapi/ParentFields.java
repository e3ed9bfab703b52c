package dev.headwater.tools.draft.openapi;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the field of a parent's records that a parameter takes, by their names and types. */
final class ParentFields {
  private static final List<String> IDS = List.of("id", "uuid", "gid", "sid", "uid", "key");
  private static final List<String> HANDLES =
      List.of("login", "username", "user_name", "handle", "slug", "key", "code", "name");
  private static final List<String> NUMBERS = List.of("number", "iid", "index", "num", "no");

  private ParentFields() {}

  /**
   * The field, or null if none fits.
   *
   * @param noun what one of the parent's records is called
   */
  static @Nullable String find(GetParameter parameter, String noun, Shape record) {
    String name = Words.snakeCase(parameter.name());
    if (record.fields().isEmpty()) {
      return name.matches("(.*_)?id") ? "id" : null;
    }
    Map<String, String> fields = new LinkedHashMap<>();
    record
        .fields()
        .forEach(
            (field, shape) -> {
              if (fits(parameter.shape().type(), shape.type()) && !field.contains("/")) {
                fields.putIfAbsent(Words.snakeCase(field), field);
              }
            });
    boolean hasTextId =
        record.fields().entrySet().stream()
            .anyMatch(
                field ->
                    field.getKey().matches("[gs]?id") && field.getValue().type().equals("string"));
    boolean wantsHandle = parameter.shape().type().equals("string") && !hasTextId;
    return namesFor(name, noun, wantsHandle).stream()
        .filter(fields::containsKey)
        .map(fields::get)
        .findFirst()
        .orElse(null);
  }

  /** The likeliest first. */
  private static List<String> namesFor(String name, String noun, boolean wantsHandle) {
    List<String> names = new ArrayList<>(List.of(name, noun + "_" + name));
    String rest = name.replaceFirst("^" + noun + "_?", "");
    if (rest.isEmpty() || (rest.equals("owner") && noun.matches("user|org(anization)?"))) {
      // The parameter is named after the thing itself, as in /customers/{customer}.
      names.addAll(wantsHandle ? HANDLES : IDS);
      names.addAll(wantsHandle ? IDS : NUMBERS);
      return names;
    }
    if (name.matches("(.*_)?(user_?name|login|handle)")) {
      names.addAll(HANDLES);
    }
    names.add(rest);
    for (int at = name.indexOf('_'); at >= 0; at = name.indexOf('_', at + 1)) {
      names.add(name.substring(at + 1));
    }
    String last = rest.substring(rest.lastIndexOf('_') + 1);
    if (NUMBERS.contains(last)) {
      names.addAll(NUMBERS);
    } else if (IDS.contains(last) || last.equals("pk")) {
      names.add(noun + "_" + last);
      names.addAll(IDS);
    } else if (HANDLES.contains(last)) {
      names.addAll(HANDLES);
    } else if (noun.startsWith(name)) {
      names.addAll(wantsHandle ? HANDLES : IDS);
    }
    return names;
  }

  /** A number can be written where text is wanted, but not the reverse. */
  private static boolean fits(String wanted, String actual) {
    return actual.matches(
        wanted.matches("integer|number") ? "integer|number" : "string|integer|number");
  }
}
