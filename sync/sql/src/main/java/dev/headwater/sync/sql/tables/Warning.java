package dev.headwater.sync.sql.tables;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Something found in a stream's rows. Its text has their number in the middle, unless that is 0.
 */
public record Warning(String start, long rows, String end) {
  private static final int MAX_NAMES = 10;

  public Warning(String text) {
    this(text, 0, "");
  }

  public String text() {
    return start + (rows == 0 ? "" : count(rows)) + end;
  }

  static String firstOf(List<String> names) {
    return names.stream().sorted().limit(MAX_NAMES).collect(joining(", "))
        + (names.size() > MAX_NAMES ? ", ..." : "");
  }

  static String count(long rows) {
    return rows + (rows == 1 ? " row" : " rows");
  }
}
