package dev.headwater.paging;

import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.Injection;
import dev.headwater.requests.RequestOption;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import org.jspecify.annotations.Nullable;

@Component("Reads page after page, with a strategy that finds each one's token.")
record DefaultPaginator(
    @Override Location location,
    @Field("How the next page's token is found.") PaginationStrategy paginationStrategy,
    @Field(value = "Where the token goes in the request.", impliedType = "RequestOption")
        @Nullable Injection pageTokenOption,
    @Field("Where the page size goes in the request.") @Nullable RequestOption pageSizeOption)
    implements Paginator {
  DefaultPaginator {
    if (pageSizeOption != null
        && paginationStrategy.pageSize() == null
        && !paginationStrategy.isOpaque()) {
      throw Failure.config(
          pageSizeOption.location(),
          "\"page_size_option\" needs a \"page_size\" in the pagination strategy");
    }
  }

  @Override
  public Paginator open(Context sliced, Decoder decoder) {
    return new DefaultPaginator(
        location, paginationStrategy.open(sliced, decoder), pageTokenOption, pageSizeOption);
  }

  @Override
  public void close() {
    paginationStrategy.close();
  }

  @Override
  public boolean isOpaque() {
    return paginationStrategy.isOpaque();
  }

  @Override
  public @Nullable Object firstToken() {
    return paginationStrategy.firstToken();
  }

  @Override
  public void addTo(RequestParts parts, @Nullable Object token, Scope scope) {
    if (pageTokenOption != null && token != null) {
      // Like all rendered text in a JSON body, a token there is typed. Elsewhere it stays as it
      // came.
      boolean typed =
          !paginationStrategy.typesItsTokens()
              && pageTokenOption instanceof RequestOption option
              && option.injectInto() == InjectInto.BODY_JSON;
      pageTokenOption.inject(
          parts, typed && token instanceof String text ? Template.literal(text) : token, scope);
    }
    if (pageSizeOption != null) {
      pageSizeOption.inject(parts, paginationStrategy.sizeToAsk(scope), scope);
    }
  }

  @Override
  public PageResult next(Page page, @Nullable Object token, Scope scope) {
    PageResult next = paginationStrategy.next(page, token, scope);
    return pageTokenOption != null && next instanceof PageResult.NextPage found
        ? new PageResult.NextPage(pageTokenOption.resolve(found.token(), page.response()))
        : next;
  }

  @Override
  public boolean readsLastRecord() {
    return paginationStrategy.readsLastRecord();
  }

  @Override
  public boolean counts() {
    return paginationStrategy instanceof CountingStrategy;
  }
}
