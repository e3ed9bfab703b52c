package dev.headwater.tools.draft.probe;

/**
 * A part of a plan, and what speaks for it.
 *
 * @param reason a clause, such as "page 2 gave 50 new ids"
 */
public record Finding<T>(T value, boolean proven, String reason) {
  static <T> Finding<T> proven(T value, String reason) {
    return new Finding<>(value, true, reason);
  }

  static <T> Finding<T> unproven(T value, String reason) {
    return new Finding<>(value, false, reason);
  }

  Finding<T> with(T other) {
    return new Finding<>(other, proven, reason);
  }

  public String evidence() {
    return (proven ? "Proven: " : "Not proven: ") + reason + ".";
  }
}
