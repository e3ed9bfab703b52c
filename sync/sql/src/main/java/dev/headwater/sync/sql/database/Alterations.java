package dev.headwater.sync.sql.database;

import static dev.headwater.sync.sql.database.Database.quote;

import java.util.List;
import java.util.Map;

/** Changes the shape of tables within one transaction, and keeps what users have built on them. */
public interface Alterations {
  /** A column, with its type in SQL. */
  record Column(String name, String type, boolean required) {
    public Column(String name, String type) {
      this(name, type, false);
    }

    public String definition() {
      return quote(name) + " " + type + (required ? " NOT NULL" : "");
    }
  }

  /** Whether dropping the table would destroy or break something that is not ours. */
  boolean hasDependents(String table);

  /** Leaves an empty table with these columns. One that has dependents keeps its others too. */
  default void recreate(String table, List<Column> columns) {
    recreate(table, columns, List.of());
  }

  /** The same, but the obsolete columns go in any case, unless they are among the new ones. */
  void recreate(String table, List<Column> columns, List<String> obsolete);

  /** Gives columns new types, and each the value of an expression over its old row. */
  void retype(String table, Map<Column, String> values);

  /** Puts back what had to make way. The tables should have their rows by then. */
  default void finish() {}
}
