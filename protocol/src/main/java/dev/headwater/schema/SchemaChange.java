package dev.headwater.schema;

import java.util.List;

/**
 * One difference between two versions of a schema.
 *
 * @param path such as {@code lines[].price}, {@code labels.*} or {@code credentials(oauth).scope}
 * @param description a sentence without its subject, such as "was removed"
 */
public record SchemaChange(String path, Effect effect, String description) {
  /** What a change means for those who rely on the earlier version. */
  public enum Effect {
    BREAKING,
    COMPATIBLE,
    COSMETIC
  }

  /** Compares the schemas of records, whose fields count under whichever alternative they are. */
  public static List<SchemaChange> betweenRecords(JsonSchema before, JsonSchema after) {
    return new Comparison(false).run(before, after);
  }

  /** Compares the schemas of configs. A change breaks if a saved config may no longer fit. */
  public static List<SchemaChange> betweenConfigs(JsonSchema before, JsonSchema after) {
    return new Comparison(true).run(before, after);
  }
}
