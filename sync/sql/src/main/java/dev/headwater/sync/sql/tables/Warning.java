package dev.headwater.sync.sql.tables;

/**
 * Something found in a stream's rows. Its text has their number in the middle, unless that is 0.
 */
public record Warning(String start, long rows, String end) {
  public Warning(String text) {
    this(text, 0, "");
  }

  public String text() {
    return start + (rows == 0 ? "" : count(rows)) + end;
  }

  static String count(long rows) {
    return rows + (rows == 1 ? " row" : " rows");
  }
}
