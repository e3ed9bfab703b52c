package dev.headwater.template.builtins;

import dev.headwater.failure.Suggestions;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Texts;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The built-ins of one kind, by name. */
public final class BuiltinTable {
  private final String kind;
  private final Map<String, Routine> routines = new LinkedHashMap<>();

  BuiltinTable(String kind, Builtin[]... groups) {
    this.kind = kind;
    for (Builtin[] group : groups) {
      for (Builtin builtin : group) {
        String name = builtin.name().toLowerCase(Locale.ROOT);
        routines.put(name, new Routine(name, builtin));
      }
    }
  }

  /** Only for use while the table is being set up. */
  BuiltinTable alias(String name, String... aliases) {
    for (String alias : aliases) {
      routines.put(alias, require(name));
    }
    return this;
  }

  public @Nullable Routine find(String name) {
    return routines.get(name);
  }

  Routine require(@Nullable Object name) {
    Routine routine = routines.get(Texts.str(name));
    if (routine == null) {
      throw PythonError.of(describeUnknown(Texts.str(name)));
    }
    return routine;
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(routines.keySet());
  }

  /** Each name with its parameters, as in {@code "old new count?"}. */
  public Map<String, String> parameters() {
    Map<String, String> parameters = new LinkedHashMap<>();
    routines.forEach((name, routine) -> parameters.put(name, routine.parameters()));
    return parameters;
  }

  public String describeUnknown(String name) {
    return "unknown " + kind + " \"" + name + "\"" + Suggestions.didYouMean(name, names());
  }
}
