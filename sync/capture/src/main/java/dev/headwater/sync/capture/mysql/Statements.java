package dev.headwater.sync.capture.mysql;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what a statement in the binlog has done to the tables' rows. */
record Statements(Tables tables, Layouts layouts, Effects effects) {
  // SELECT and DO are logged when they call a function that writes.
  private static final Set<String> WRITING =
      Set.of("INSERT", "UPDATE", "DELETE", "REPLACE", "LOAD", "WITH", "SELECT", "DO", "CALL");

  void apply(Query query) {
    Words words = query.words();
    if (WRITING.contains(words.peek())) {
      write(query);
    } else if (words.take("TRUNCATE")) {
      words.skip("TABLE");
      table(query, words).ifPresent(effects::truncate);
    } else if (words.take("ALTER")) {
      alter(query);
    } else if (words.take("RENAME", "TABLE") || words.take("RENAME", "TABLES")) {
      replaceNamed(query, "it was renamed, or another table took its name");
    } else if (words.take("DROP", "TABLE") || words.take("DROP", "TABLES")) {
      replaceNamed(query, "it was dropped");
    } else if (words.take("CREATE", "OR", "REPLACE", "TABLE")) {
      table(query, words).ifPresent(table -> effects.replace(table, "it was replaced"));
    } else if (dropsDatabase(words)) {
      replaceAll("its database was dropped");
    }
  }

  void replaceAll(String cause) {
    tables.all().forEach(table -> effects.replace(table, cause));
  }

  /** Through a trigger, a view or a function it may have reached any table of the database. */
  private void write(Query query) {
    boolean isOurs = tables.isDatabase(query.database());
    while (!isOurs && query.words().hasMore()) {
      isOurs = tables.isDatabase(query.words().name()) && query.words().take(".");
    }
    if (isOurs) {
      replaceAll("a session logged a change as a statement, and not as rows");
    }
  }

  private void alter(Query query) {
    Words words = query.words();
    words.skip("ONLINE");
    boolean dropsDuplicates = words.take("IGNORE");
    if (!words.take("TABLE")) {
      return;
    }
    words.skip("IF", "EXISTS");
    Relation table = table(query, words).orElse(null);
    if (table != null) {
      Alteration alteration = new Alteration(table, layouts.of(table));
      if (effects.wants(table) && !dropsDuplicates && alteration.keepsRows(words)) {
        layouts.set(table, alteration.layout());
      } else {
        effects.replace(table, "an ALTER TABLE may have changed its rows");
      }
    }
    if (words.seek("WITH", "TABLE") || words.seek("CONVERT", "TABLE")) {
      table(query, words)
          .ifPresent(other -> effects.replace(other, "it changed places with a partition"));
    }
  }

  private void replaceNamed(Query query, String cause) {
    Map<String, Relation> named = new LinkedHashMap<>();
    while (query.words().hasMore()) {
      table(query, query.words()).ifPresent(table -> named.put(table.name(), table));
    }
    named.values().forEach(table -> effects.replace(table, cause));
  }

  private boolean dropsDatabase(Words words) {
    if ((words.take("DROP") || words.take("CREATE", "OR", "REPLACE"))
        && (words.take("DATABASE") || words.take("SCHEMA"))) {
      words.skip("IF", "EXISTS");
      return tables.isDatabase(words.name());
    }
    return false;
  }

  /** Takes a table's name, and finds the table if it is one of ours. */
  private Optional<Relation> table(Query query, Words words) {
    String first = words.name();
    return Optional.ofNullable(
        words.take(".") ? tables.find(first, words.name()) : tables.find(query.database(), first));
  }
}
