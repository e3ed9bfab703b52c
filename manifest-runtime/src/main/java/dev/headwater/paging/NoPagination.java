package dev.headwater.paging;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.run.Doubt;
import dev.headwater.template.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Component("Reads one page only.")
record NoPagination(
    Node.Mapping written,
    @Field(
            value =
                "The numbers of records at which the API may cut a response off. A read that gets exactly so many warns.",
            orElse = "[]",
            extension = true)
        List<Integer> fullPageSizes)
    implements Paginator {
  @Override
  public boolean doubtsLastPageOf(long records) {
    return fullPageSizes.stream().anyMatch(size -> size == records);
  }

  @Override
  public Location location() {
    return written.location();
  }

  @Override
  public boolean pages() {
    return false;
  }

  @Override
  public void doubtSettings(Context context) {
    if (written.get("type") == null && written.get("pagination_strategy") != null) {
      context.doubt(
          Doubt.Code.NO_EFFECT,
          location(),
          "this paginator has no type, so only the first page is read",
          "add \"type: DefaultPaginator\"");
    }
  }

  @Override
  public PageResult next(Page page, @Nullable Object token, Scope scope) {
    return new PageResult.LastPage("the stream has no paginator");
  }
}
