package dev.headwater.sync.catalog;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of one stream's records on their way into tables, with nothing left open. Fields are
 * named as the source names them, with dots between the steps of a path.
 *
 * @param doubles the fields that are DOUBLE whatever {@code numbers} says
 * @param history whether a deduplicated stream has a table of its rows' versions
 * @param expireRaw how long raw rows are kept; null for ever
 * @param expireHistory how long superseded versions are kept; null for ever
 */
public record TableOptions(
    List<String> exclude,
    List<String> hash,
    Nested nested,
    Names names,
    boolean inferColumns,
    Numbers numbers,
    List<String> doubles,
    boolean history,
    @Nullable Duration expireRaw,
    @Nullable Duration expireHistory) {
  public static final TableOptions DEFAULT =
      new TableOptions(
          List.of(),
          List.of(),
          Nested.JSON,
          Names.SOURCE,
          false,
          Numbers.DECIMAL,
          List.of(),
          true,
          null,
          null);

  /** What objects and lists become. */
  public enum Nested {
    JSON,
    COLUMNS,
    TABLES
  }

  /** How tables and columns are named. */
  public enum Names {
    SOURCE,
    SNAKE_CASE
  }

  /** The type of a column whose schema says {@code number}. */
  public enum Numbers {
    DECIMAL,
    DOUBLE
  }
}
