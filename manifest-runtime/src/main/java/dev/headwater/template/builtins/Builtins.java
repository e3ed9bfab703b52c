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
    static final BuiltinTable TABLE = jinjaFiltersAnd(ConnectorFilter.values());
  }

  private static final class ConsentFilters {
    static final BuiltinTable TABLE =
        jinjaFiltersAnd(ConsentFilter.values())
            .alias("b64encode", "base64Encoder", "base64encoder")
            .alias("codechallenges256", "codechallengeS256", "codeChallengeS256")
            .alias("urlencode", "urlEncode", "urlEncoder", "urlencoder");
  }

  private static BuiltinTable jinjaFiltersAnd(Builtin[] more) {
    return new BuiltinTable(
            "filter", TextFilter.values(), ValueFilter.values(), SequenceFilter.values(), more)
        .alias("default", "d")
        .alias("escape", "e", "forceescape")
        .alias("length", "count");
  }

  /** Those of the templates in advanced_auth. */
  public static BuiltinTable consentFilters() {
    return ConsentFilters.TABLE;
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
