package dev.headwater.paging;

import static dev.headwater.template.Variable.HEADERS;
import static dev.headwater.template.Variable.LAST_PAGE_SIZE;
import static dev.headwater.template.Variable.LAST_RECORD;
import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.RESPONSE;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.template.Template;
import org.jspecify.annotations.Nullable;

@Component("Pages by a page number.")
record PageIncrement(
    @Override @Field(value = CountingStrategy.PAGE_SIZE, sees = RESPONSE)
        @Nullable NumberTemplate pageSize,
    @Field(value = "The first page's number.", orElse = "0") int startFromPage,
    @Field("Whether the first request sends its page number.") boolean injectOnFirstRequest,
    @Override
        @Field(
            value = CountingStrategy.STOP_CONDITION,
            extension = true,
            takesParameter = false,
            sees = {RESPONSE, HEADERS, LAST_RECORD, LAST_PAGE_SIZE, NEXT_PAGE_TOKEN})
        @Nullable Template stopCondition)
    implements CountingStrategy {
  @Override
  public @Nullable Object firstToken() {
    return injectOnFirstRequest ? (Object) (long) startFromPage : null;
  }

  @Override
  public long after(@Nullable Long page, long size) {
    return (page == null ? startFromPage : page) + 1;
  }
}
