package dev.headwater.run;

/** A limit that cut a read short. */
public record Limit(Kind kind, long amount) {
  /** What is counted. */
  public enum Kind {
    RECORDS,
    PAGES,
    SLICES
  }

  @Override
  public String toString() {
    String plural = amount == 1 ? "" : "s";
    return switch (kind) {
      case RECORDS -> amount + " record" + plural;
      case PAGES -> amount + " page" + plural + " in a slice";
      case SLICES -> amount + " slice" + plural;
    };
  }
}
