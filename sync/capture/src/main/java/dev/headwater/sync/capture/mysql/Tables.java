package dev.headwater.sync.capture.mysql;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables that are read from the binlog, found by the names that it gives them. */
final class Tables {
  private final Variables variables;
  private final String database;
  private final Map<String, Relation> byName = new LinkedHashMap<>();

  Tables(Variables variables, String database, List<Relation> relations) {
    this.variables = variables;
    this.database = variables.fold(database);
    relations.forEach(relation -> byName.put(variables.fold(relation.name()), relation));
  }

  boolean isDatabase(String name) {
    return variables.fold(name).equals(database);
  }

  @Nullable Relation find(String itsDatabase, String name) {
    return isDatabase(itsDatabase) ? byName.get(variables.fold(name)) : null;
  }

  Collection<Relation> all() {
    return byName.values();
  }
}
