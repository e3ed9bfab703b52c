package dev.headwater.tools.draft.probe;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pages that a read got, and why it got no more.
 *
 * @param refusal the response at which it failed, if it did
 */
public record Walk(List<Page> pages, Ending ending, @Nullable Page refusal) {
  public static final Walk NOT_SENT = new Walk(List.of(), Ending.OUT_OF_PROBES, null);

  public enum Ending {
    LAST_PAGE,
    ENOUGH_PAGES,
    OUT_OF_PROBES,
    FAILED
  }

  @Nullable Page first() {
    return pages.isEmpty() ? null : pages.get(0);
  }

  Page last() {
    return pages.get(pages.size() - 1);
  }

  boolean failed() {
    return ending == Ending.FAILED;
  }

  /** A clause that says how it failed. */
  String failure() {
    return refusal == null || refusal.status() < 400
        ? "the API answered with an error"
        : "the API answered " + refusal.status();
  }
}
