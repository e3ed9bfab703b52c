package dev.headwater.sync.store;

import dev.headwater.protocol.CatalogEntry;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table that holds the items of one of a stream's lists.
 *
 * @param lists the path of the outermost list in a record, and of each further one in an item of
 *     the list before it
 * @param layout the columns of an item's fields; null while the table is kept empty
 */
public record ChildTable(String name, List<List<String>> lists, @Nullable StreamLayout layout) {
  /** The column with the position in the list at a depth, which is 1 for the outermost. */
  public static String indexColumn(int depth) {
    return depth == 1 ? "_index" : "_index_" + depth;
  }

  public int depth() {
    return lists.size();
  }

  public ChildTable emptied() {
    return new ChildTable(name, lists, null);
  }

  /** The stored form, as JSON values. */
  public Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> entry = Values.objectOf("name", name);
    entry.put("lists", lists);
    entry.put("layout", layout == null ? null : layout.write());
    return entry;
  }

  public static ChildTable read(@Nullable Object stored) {
    Map<String, @Nullable Object> entry = Values.objectOrEmpty(stored);
    Object layout = entry.get("layout");
    return new ChildTable(
        String.valueOf(entry.get("name")),
        CatalogEntry.paths(entry.get("lists")),
        layout == null ? null : StreamLayout.read(layout));
  }
}
