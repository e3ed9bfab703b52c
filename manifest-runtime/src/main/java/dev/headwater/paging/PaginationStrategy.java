package dev.headwater.paging;

import static java.util.Objects.requireNonNull;

import dev.headwater.decoding.Decoder;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import org.jspecify.annotations.Nullable;

/** Finds the next page's token. */
public interface PaginationStrategy {
  /** This strategy at work on one slice. The caller closes it. */
  default PaginationStrategy open(Context sliced, Decoder decoder) {
    return this;
  }

  default void close() {}

  default @Nullable Object firstToken() {
    return null;
  }

  @Nullable NumberTemplate pageSize();

  /** The page size that the next request asks for, if the paginator has a place for one. */
  default Object sizeToAsk(Scope scope) {
    return requireNonNull(pageSize()).wholeNumber(scope);
  }

  /** Whether a token that is text is meant as text, even if it spells a number. */
  default boolean typesItsTokens() {
    return isOpaque();
  }

  /** See {@link Paginator#isOpaque}. Such a strategy tells its page size only once it is open. */
  default boolean isOpaque() {
    return false;
  }

  default boolean readsLastRecord() {
    return true;
  }

  /**
   * Looks at the page just read.
   *
   * @param token the one that it was requested with
   */
  PageResult next(Page page, @Nullable Object token, Scope scope);
}
