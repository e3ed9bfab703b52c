package dev.headwater.sync.dbt;

import dev.headwater.sync.store.Identifiers;
import java.util.Set;

/** Spells names so that dbt, which renders nearly every text as Jinja, takes them as they are. */
final class DbtText {
  private DbtText() {}

  /** Every tag of Jinja begins with a brace. */
  static String plain(String text) {
    return text.replace("{", "{{ \"{\" }}");
  }

  /** Takes a name that can stand in a selector and in {@code source()}. */
  static String label(String name, Set<String> taken) {
    String wanted = name.replaceAll("[^\\p{L}\\p{N}_-]", "_");
    String label =
        Identifiers.choose(wanted, name, Integer.MAX_VALUE, free -> !taken.contains(free));
    taken.add(label);
    return label;
  }
}
