package dev.headwater.tools.curl;

import dev.headwater.tools.curl.Placeholder.Source;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fills a command's placeholders, and collects all that have no value so that they are asked once.
 */
final class Placeholders {
  private final Function<Placeholder, @Nullable String> given;
  private final Map<Placeholder, String> defined = new HashMap<>();
  private final Map<String, String> variables = new LinkedHashMap<>();
  private final Set<Placeholder> missing = new LinkedHashSet<>();

  Placeholders(Function<Placeholder, @Nullable String> given) {
    this.given = given;
  }

  /** Takes a value from the pasted text itself. */
  void define(Placeholder placeholder, String value) {
    defined.put(placeholder, value);
  }

  boolean isDefined(String variable) {
    return defined.containsKey(new Placeholder(Source.VARIABLE, variable));
  }

  /** The value, or empty text if there is none. */
  String fill(Source source, String name) {
    Placeholder placeholder = new Placeholder(source, name);
    String value =
        defined.containsKey(placeholder) ? defined.get(placeholder) : given.apply(placeholder);
    if (value == null) {
      missing.add(placeholder);
      return "";
    } else if (source == Source.VARIABLE) {
      variables.put(name, value);
    }
    return value;
  }

  /** The variables that were filled in. */
  Map<String, String> variables() {
    return variables;
  }

  boolean areAllFilled() {
    return missing.isEmpty();
  }

  void requireAll() {
    if (!areAllFilled()) {
      throw new MissingValues(List.copyOf(missing));
    }
  }
}
