package dev.headwater.tools.draft.probe;

import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Proposes what identifies a record, the likeliest field first. An empty path stands for none. */
final class PrimaryKeys {
  // A few rows can make any field look unique, and a wrong key makes a sync merge rows.
  private static final int CONVINCING_ROWS = 20;
  private static final int CONVINCING_ORDER = 8;
  private static final int MAX_PROPOSALS = 8;

  private enum Likeness {
    ID,
    OWN_ID,
    /** Named like an id, and the list is in its order, which another thing's id hardly is. */
    SORTED_ID,
    NAMED_LIKE_ID,
    SHAPED_LIKE_ID,
    OTHER
  }

  private record Key(List<String> path, Likeness likeness) {}

  private PrimaryKeys() {}

  static List<Finding<List<String>>> propose(
      List<Map<String, @Nullable Object>> records, String resource) {
    List<Key> keys = new ArrayList<>();
    for (List<String> path : Rows.fieldsOf(records)) {
      List<@Nullable Object> column = Rows.column(records, path);
      if (Rows.isUnique(column) && (path.size() == 1 || isWrapper(path.get(0), records))) {
        keys.add(new Key(path, likenessOf(path, column, resource)));
      }
    }
    keys.sort(Comparator.comparing(Key::likeness));
    Likeness weakest =
        records.size() < CONVINCING_ROWS ? Likeness.SORTED_ID : Likeness.SHAPED_LIKE_ID;
    int likely = (int) keys.stream().filter(key -> key.likeness().compareTo(weakest) <= 0).count();
    List<Finding<List<String>>> findings = new ArrayList<>();
    keys.stream().limit(MAX_PROPOSALS).forEach(key -> findings.add(describe(key, records.size())));
    findings.add(
        Math.min(likely, findings.size()),
        Finding.unproven(
            List.of(),
            likely == 0
                ? "no field is known to identify a record, so a destination appends every one"
                : "a destination then appends every record that it gets"));
    return findings;
  }

  private static Finding<List<String>> describe(Key key, int rows) {
    String name = String.join(".", key.path());
    String differ = "all " + rows + " records have a different " + name;
    if (rows < 2) {
      return Finding.unproven(key.path(), "one record cannot show that " + name + " is unique");
    }
    return key.likeness().compareTo(Likeness.OWN_ID) <= 0
        ? Finding.proven(key.path(), differ)
        : Finding.unproven(key.path(), differ + ", but that may be chance");
  }

  /** The id in an object such as owner is another thing's, however unique it is here. */
  private static boolean isWrapper(String key, List<Map<String, @Nullable Object>> records) {
    return key.matches(
            "(?i)_?(sys|meta|metadata|attributes|properties|fields|data|node|resource|header|item|id)")
        || records.get(0).size() == 1;
  }

  private static Likeness likenessOf(
      List<String> path, List<@Nullable Object> column, String resource) {
    String name = Names.snakeCase(path.get(path.size() - 1));
    String own = Names.snakeCase(resource).replaceFirst("ies$", "y").replaceFirst("s$", "");
    if (name.equals("id")) {
      return path.size() == 1 ? Likeness.ID : Likeness.OWN_ID;
    } else if (name.matches("u?uid|identifier|guid|gid|sid|key|pk")
        || name.replace("_", "").equals(own.replace("_", "") + "id")) {
      return Likeness.OWN_ID;
    } else if (Times.formatOf(column.get(0)) != null && !name.endsWith("id")) {
      return Likeness.OTHER;
    } else if (name.matches(
        "(.*_)?(u?u?id|key|sku|code|number|no|ref|sha|digest|hash|url|uri|href)")) {
      return column.size() >= CONVINCING_ORDER && Rows.direction(column) != 0
          ? Likeness.SORTED_ID
          : Likeness.NAMED_LIKE_ID;
    }
    boolean serial =
        column.stream().allMatch(value -> Values.isInteger(value) || Rows.count(value) >= 0)
            && Rows.direction(column) != 0;
    boolean coded =
        column.stream()
                .allMatch(
                    value -> String.valueOf(value).matches("[\\w:-]{6,}") && Rows.count(value) < 0)
            && column.stream().filter(value -> String.valueOf(value).matches(".*\\d.*")).count()
                    * 10
                >= column.size() * 9L;
    return serial || coded ? Likeness.SHAPED_LIKE_ID : Likeness.OTHER;
  }
}
