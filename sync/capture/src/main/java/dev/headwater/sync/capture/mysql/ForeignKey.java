package dev.headwater.sync.capture.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A foreign key by which a change to the parent changes the table's own rows.
 *
 * @param parent has its database before it if that is another
 */
record ForeignKey(
    String name,
    List<String> columns,
    String parent,
    List<String> referenced,
    boolean followsDeletes) {
  private static final Pattern ON_DELETE = Pattern.compile(" ON DELETE (CASCADE|SET) ");
  private static final Pattern ON_UPDATE = Pattern.compile(" ON UPDATE (CASCADE|SET) ");

  /** Finds them in what SHOW CREATE TABLE prints. */
  static List<ForeignKey> in(String definition) {
    Words words = Words.of(definition, true);
    boolean unused = words.seek("(");
    List<ForeignKey> keys = new ArrayList<>();
    for (Words clause : words.clauses()) {
      boolean followsDeletes = ON_DELETE.matcher(clause.outline()).find();
      if (clause.take("CONSTRAINT")
          && (followsDeletes || ON_UPDATE.matcher(clause.outline()).find())) {
        String name = clause.name();
        clause.skip("FOREIGN", "KEY");
        List<String> columns = names(clause);
        unused = clause.seek("REFERENCES");
        String first = clause.name();
        String parent = clause.take(".") ? first + "." + clause.name() : first;
        keys.add(new ForeignKey(name, columns, parent, names(clause), followsDeletes));
      }
    }
    return keys;
  }

  private static List<String> names(Words bracket) {
    bracket.skip("(");
    return bracket.clauses().stream().map(Words::name).toList();
  }
}
