package dev.headwater.sync.capture.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Follows an ALTER TABLE through a table's layout. A clause that is not known to leave the rows as
 * they are counts as one that changes them.
 */
final class Alteration {
  private static final String INDEXES =
      "INDEX|KEY|UNIQUE|FULLTEXT|SPATIAL|CONSTRAINT|FOREIGN|CHECK|PRIMARY";
  private static final String OPTIONS =
      "ALGORITHM|LOCK|FORCE|COMMENT|AUTO_INCREMENT|ROW_FORMAT|KEY_BLOCK_SIZE|STATS_\\w+|DEFAULT|CHARACTER|CHARSET|COLLATE|ENGINE (= )?INNODB";
  private static final Pattern HARMLESS =
      Pattern.compile(
          " ((ADD|DROP|RENAME) (%s)|%s|ALTER|(ENABLE|DISABLE) KEYS|PARTITION BY|REMOVE PARTITIONING|(ADD|REORGANIZE|COALESCE|ANALYZE|OPTIMIZE|REBUILD) PARTITION) "
              .formatted(INDEXES, OPTIONS));
  // A new primary key turns nulls into zeros, and a partition's clause may follow another directly.
  // A foreign key that goes may have cascaded, for all that the catalog shows now.
  private static final Pattern HARMFUL =
      Pattern.compile(
          " ((DROP|TRUNCATE|EXCHANGE) PARTITION|DROP (FOREIGN|CONSTRAINT)|PRIMARY KEY|SYSTEM VERSIONING) ");
  private static final Pattern FILLS =
      Pattern.compile(" (DEFAULT(?! NULL )|NOT NULL|AS|SERIAL|AUTO_INCREMENT) ");

  private final Relation relation;
  private final List<String> layout;

  Alteration(Relation relation, List<String> layout) {
    this.relation = relation;
    this.layout = new ArrayList<>(layout);
  }

  List<String> layout() {
    return List.copyOf(layout);
  }

  /** Whether it does nothing to the rows but what the table's present columns show. */
  boolean keepsRows(Words clauses) {
    return !HARMFUL.matcher(clauses.outline()).find()
        && clauses.clauses().stream().allMatch(this::follow);
  }

  private boolean follow(Words clause) {
    if (HARMLESS.matcher(clause.outline()).lookingAt()) {
      return true;
    } else if (clause.take("ADD")) {
      clause.skip("COLUMN");
      return clause.take("(") ? clause.clauses().stream().allMatch(this::add) : add(clause);
    } else if (clause.take("DROP")) {
      clause.skip("COLUMN");
      clause.skip("IF", "EXISTS");
      String name = clause.name();
      // If the table has such a column now, that is another, which the catalog does not show.
      return layout.removeIf(name::equalsIgnoreCase) && relation.indexOf(name) < 0;
    }
    return false;
  }

  private boolean add(Words column) {
    if (HARMLESS.matcher(" ADD" + column.outline()).lookingAt()) {
      return true;
    }
    boolean mayExist = column.take("IF", "NOT", "EXISTS");
    String name = column.name();
    if (indexOf(name) >= 0) {
      return mayExist;
    }
    String outline = column.outline();
    int place = outline.endsWith(" FIRST ") ? 0 : layout.size();
    if (column.seek("AFTER")) {
      place = indexOf(column.name()) + 1;
      if (place == 0 || column.hasMore()) {
        return false;
      }
    }
    layout.add(place, name);
    // A default that has been dropped since has still filled the rows.
    int now = relation.indexOf(name);
    return now < 0
        || !relation.definitions().get(now).bornEmpty()
        || !FILLS.matcher(outline).find();
  }

  private int indexOf(String name) {
    for (int i = 0; i < layout.size(); i++) {
      if (layout.get(i).equalsIgnoreCase(name)) {
        return i;
      }
    }
    return -1;
  }
}
