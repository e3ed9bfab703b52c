package dev.headwater.sync.sql.tables;

import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.Identifiers;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Names new child tables, so that they meet no table that exists or that a stream may make. */
final class ChildNames {
  private final Database database;
  private final Supplier<Collection<String>> owned;
  private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** The supplier gives the names that the streams of all connections own. */
  ChildNames(Database database, Supplier<Collection<String>> owned) {
    this.database = database;
    this.owned = owned;
  }

  String choose(String wanted, List<List<String>> lists, Consumer<Warning> warnings) {
    if (taken.isEmpty()) {
      database.lockSchema();
      taken.addAll(database.tables());
      taken.addAll(owned.get());
    }
    // Long names that begin alike are told apart by all of the wanted one.
    String name =
        Identifiers.choose(
            wanted, wanted + lists, Identifiers.MAX_BYTES, free -> !taken.contains(free));
    if (taken.contains(wanted)) {
      warnings.accept(
          new Warning("the name %s is taken, so that list's table is %s".formatted(wanted, name)));
    }
    taken.add(name);
    return name;
  }
}
