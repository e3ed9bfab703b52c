package dev.headwater.sync.capture.mysql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables that are read from the binlog, found by the names that it gives them. */
final class Tables {
  private final Variables variables;
  private final String database;
  private final Map<String, Relation> byName = new LinkedHashMap<>();
  private final Map<String, List<Child>> byParent = new HashMap<>();

  /** One of the tables, into which this parent's changed keys cascade. */
  record Child(Relation relation, Parent parent) {}

  Tables(Variables variables, String database, List<Relation> relations) {
    this.variables = variables;
    this.database = variables.fold(database);
    for (Relation relation : relations) {
      byName.put(variables.fold(relation.name()), relation);
      for (Parent parent : relation.parents()) {
        byParent
            .computeIfAbsent(variables.fold(parent.table()), name -> new ArrayList<>())
            .add(new Child(relation, parent));
      }
    }
  }

  boolean isDatabase(String name) {
    return variables.fold(name).equals(database);
  }

  @Nullable Relation find(String itsDatabase, String name) {
    return isDatabase(itsDatabase) ? byName.get(variables.fold(name)) : null;
  }

  List<Child> childrenOf(String name) {
    return byParent.getOrDefault(variables.fold(name), List.of());
  }

  Collection<Relation> all() {
    return byName.values();
  }
}
