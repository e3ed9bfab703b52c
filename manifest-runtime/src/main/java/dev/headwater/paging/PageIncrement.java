package dev.headwater.paging;

import static dev.headwater.template.Variable.RESPONSE;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import org.jspecify.annotations.Nullable;

@Component("Pages by a page number.")
record PageIncrement(
    @Override @Field(value = CountingStrategy.PAGE_SIZE, sees = RESPONSE)
        @Nullable NumberTemplate pageSize,
    @Field(value = "The first page's number.", orElse = "0") int startFromPage,
    @Field("Whether the first request sends its page number.") boolean injectOnFirstRequest)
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
