package dev.headwater.template.builtins;

import dev.headwater.failure.Suggestions;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Signature;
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
  private final Map<String, CheckedBuiltin> builtins = new LinkedHashMap<>();

  BuiltinTable(String kind, Builtin[]... groups) {
    this.kind = kind;
    for (Builtin[] group : groups) {
      for (Builtin member : group) {
        String name = member.name().toLowerCase(Locale.ROOT);
        builtins.put(name, new CheckedBuiltin(member, new Signature(name, member.parameters())));
      }
    }
  }

  /** Only for use while the table is being set up. */
  BuiltinTable alias(String name, String... aliases) {
    for (String alias : aliases) {
      builtins.put(alias, require(name));
    }
    return this;
  }

  public @Nullable CheckedBuiltin find(String name) {
    return builtins.get(name);
  }

  CheckedBuiltin require(@Nullable Object name) {
    CheckedBuiltin builtin = builtins.get(Texts.str(name));
    if (builtin == null) {
      throw PythonError.of(describeUnknown(Texts.str(name)));
    }
    return builtin;
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(builtins.keySet());
  }

  /** Each name with its parameters, as in {@code "old new count?"}. */
  public Map<String, String> parameters() {
    Map<String, String> parameters = new LinkedHashMap<>();
    builtins.forEach((name, checked) -> parameters.put(name, checked.builtin().parameters()));
    return parameters;
  }

  public String describeUnknown(String name) {
    return "unknown " + kind + " \"" + name + "\"" + Suggestions.didYouMean(name, names());
  }
}
