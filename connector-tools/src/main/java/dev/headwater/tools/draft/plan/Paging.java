package dev.headwater.tools.draft.plan;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a stream gets from one page to the next.
 *
 * @param firstPageOnly the query parameters that later pages must not repeat
 * @param refusesFilters whether later pages must leave out the cursor too
 */
public record Paging(Step step, End end, Set<String> firstPageOnly, boolean refusesFilters) {
  public static final Paging NONE = of(new OnePage(List.of()));

  public static Paging of(Step step) {
    return new Paging(step, new NothingFollows(), Set.of(), false);
  }

  public Paging with(End other) {
    return new Paging(step, other, firstPageOnly, refusesFilters);
  }

  /** The slot that takes the page's position, if there is one. */
  public @Nullable Slot target() {
    if (step instanceof Token token) {
      return token.target();
    }
    return step instanceof Counter counter ? counter.target() : null;
  }

  /** What asks for the next page. */
  public sealed interface Step {}

  /** No paging. A read warns if its response has one of these numbers of records. */
  public record OnePage(List<Long> fullSizes) implements Step {}

  public record Link(Field source) implements Step {}

  /**
   * A value from one response that the next request sends back.
   *
   * @param first what the first request sends, if anything
   * @param quoted whether it is text that spells a number, and must stay text in a JSON body
   */
  public record Token(
      Field source, Slot target, @Nullable Object first, Bound bound, boolean quoted)
      implements Step {}

  /** What to do about an API that starts the next page with the record that a token names. */
  public enum Bound {
    EXCLUSIVE,
    ADD_ONE,
    SUBTRACT_ONE,
    /** Nothing can be done, so that record comes twice. */
    REPEATS
  }

  /** Counts pages, or else records, from a start. */
  public record Counter(Slot target, boolean countsPages, long start) implements Step {}

  /** What tells the last page. */
  public sealed interface End {}

  /** There is no token or link, or a counted page is empty. */
  public record NothingFollows() implements End {}

  /**
   * There is no token or link, or an empty page gives back its own. For an end that was not seen.
   */
  public record NothingNewFollows() implements End {}

  /** A page has fewer records than this. */
  public record FewerThan(long records) implements End {}

  /** A field no longer has the value that says that more follows. */
  public record Flag(Field field, Object whileMore) implements End {}

  /** A field says how many there are of what the counter counts. */
  public record Total(Field field) implements End {}

  /** The token is one that stands for the end, such as -1. */
  public record LastToken(Object token) implements End {}
}
