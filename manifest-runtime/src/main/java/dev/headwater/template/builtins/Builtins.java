package dev.headwater.template.builtins;

import dev.headwater.template.python.Namespace;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds filters, tests and macros. Each table loads when a template first needs it. */
public final class Builtins {
  private static final Set<String> MUTATORS =
      Set.of(
          "append",
          "clear",
          "extend",
          "insert",
          "pop",
          "popitem",
          "remove",
          "reverse",
          "setdefault",
          "sort",
          "update");

  private Builtins() {}

  private static final class Filters {
    static final BuiltinTable TABLE =
        new BuiltinTable(
                "filter",
                TextFilter.values(),
                ValueFilter.values(),
                SequenceFilter.values(),
                ConnectorFilter.values())
            .alias("default", "d")
            .alias("escape", "e", "forceescape")
            .alias("length", "count");
  }

  public static BuiltinTable filters() {
    return Filters.TABLE;
  }

  public static BuiltinTable macros() {
    return GlobalFunction.TABLE;
  }

  public static BuiltinTable tests() {
    return JinjaTest.TABLE;
  }

  /** The macro of that name, or null. */
  public static @Nullable Object global(String name) {
    // Jinja's reference to the template itself, which has no members without blocks.
    if (name.equals("self")) {
      return new Namespace();
    }
    CheckedBuiltin builtin = GlobalFunction.TABLE.find(name);
    return builtin == null ? null : builtin.boundTo(null);
  }

  /** Whether a method of that name changes its list or dict. */
  public static boolean isMutator(String name) {
    return MUTATORS.contains(name);
  }
}
