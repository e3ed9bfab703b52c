package dev.headwater.paging;

import dev.headwater.manifest.NumberTemplate;
import dev.headwater.template.Scope;
import org.jspecify.annotations.Nullable;

/** A strategy that counts its way through the pages until one is not full. */
interface CountingStrategy extends PaginationStrategy {
  String PAGE_SIZE =
      "The records in a full page. A shorter one is the last; without this, an empty one.";

  long after(@Nullable Long position, long size);

  @Override
  default boolean readsLastRecord() {
    return false;
  }

  @Override
  default PageResult next(Page page, @Nullable Object token, Scope scope) {
    if (page.size() == 0) {
      return new PageResult.LastPage("the page was empty");
    }
    NumberTemplate size = pageSize();
    long full = 0;
    if (size != null) {
      boolean fromResponse = size.template().mentions("response");
      full = size.wholeNumber(fromResponse ? scope.with("response", page.view().get()) : scope);
    }
    return page.size() < full
        ? new PageResult.LastPage(
            "the page had " + page.size() + " records, fewer than the page size of " + full)
        : new PageResult.NextPage(after((Long) token, page.size()));
  }
}
