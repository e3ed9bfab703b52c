package dev.headwater.sync.capture.database;

/**
 * Something that a database lacks.
 *
 * @param blocks whether it keeps a sync from running. If not, it is a warning
 * @param cure the statement that fixes it, or else words
 */
public record Finding(boolean blocks, String problem, String cure) {
  public static Finding error(String problem, String cure) {
    return new Finding(true, problem, cure);
  }

  public static Finding warning(String problem, String cure) {
    return new Finding(false, problem, cure);
  }

  public String text() {
    return problem + ". Fix: " + cure;
  }
}
