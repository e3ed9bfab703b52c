package dev.headwater.tools.diff;

/**
 * One thing that a connector's user would notice.
 *
 * @param subject what changed, such as {@code stream orders} or {@code input api_key}
 */
public record Change(Step step, String subject, String message) {
  public boolean breaking() {
    return step == Step.MAJOR;
  }

  String line() {
    String line = "%-8s  %s: %s".formatted(breaking() ? "BREAKING" : step, subject, message);
    return line.replaceAll("\\p{Cntrl}", " ");
  }
}
