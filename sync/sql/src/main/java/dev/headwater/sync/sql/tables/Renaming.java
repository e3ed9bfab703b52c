package dev.headwater.sync.sql.tables;

import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import java.util.List;
import java.util.Set;

/** Gives a stream's own tables another name. Its child tables follow when they are rebuilt. */
public record Renaming(Database database, String from, String to) {
  /** Whether nothing is built on the tables, and nothing has their new names. */
  public boolean isSafe() {
    Set<String> existing = database.tables();
    return namesOf(from).stream()
            .filter(existing::contains)
            .noneMatch(database.alterations()::hasDependents)
        && (from.equalsIgnoreCase(to) || namesOf(to).stream().noneMatch(existing::contains));
  }

  /** Belongs in the commit that stores the new name. */
  public void run() {
    if (from.equals(to)) {
      return;
    }
    Set<String> existing = database.tables();
    List<String> old = namesOf(from);
    for (int i = 0; i < old.size(); i++) {
      if (existing.contains(old.get(i))) {
        database.rename(old.get(i), namesOf(to).get(i));
      }
    }
  }

  private static List<String> namesOf(String typed) {
    return new TableNames(typed).all();
  }
}
