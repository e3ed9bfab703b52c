package dev.headwater.paging;

import dev.headwater.manifest.NumberTemplate;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import org.jspecify.annotations.Nullable;

/** A strategy that counts its way through the pages until one is not full, or the API says so. */
interface CountingStrategy extends PaginationStrategy {
  String PAGE_SIZE =
      "The records in a full page. A shorter one is the last; without this, an empty one.";

  String STOP_CONDITION =
      "Ends paging when true. With it, only an empty page ends paging too, and a short one does not.";

  @Nullable Template stopCondition();

  long after(@Nullable Long position, long size);

  @Override
  default boolean readsLastRecord() {
    Template stop = stopCondition();
    return stop != null && stop.mentions("last_record");
  }

  @Override
  default PageResult next(Page page, @Nullable Object token, Scope scope) {
    if (page.size() == 0) {
      return new PageResult.LastPage("the page was empty");
    }
    PageResult following = new PageResult.NextPage(after((Long) token, page.size()));
    Template stop = stopCondition();
    if (stop != null) {
      return stop.test(
              page.shownTo(scope, stop).with("next_page_token", Paginator.variable(token)), false)
          ? new PageResult.LastPage("stop_condition was true")
          : following;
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
        : following;
  }
}
