package dev.headwater.paging;

import dev.headwater.manifest.NumberTemplate;
import dev.headwater.template.Scope;
import org.jspecify.annotations.Nullable;

/** Finds the next page's token. */
public interface PaginationStrategy {
  default @Nullable Object firstToken() {
    return null;
  }

  @Nullable NumberTemplate pageSize();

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
