package dev.headwater.custom.python;

import static java.util.Objects.requireNonNull;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.decoding.Decoder;
import dev.headwater.decoding.UnreadableResponse;
import dev.headwater.failure.Failure;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.paging.Page;
import dev.headwater.paging.PageResult;
import dev.headwater.paging.PaginationStrategy;
import dev.headwater.python.PythonObject;
import dev.headwater.python.Slices;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code PaginationStrategy} of the CDK. Each slice gets an instance of its own, since published
 * ones count pages in their fields, and a second slice would otherwise skip its first pages.
 */
final class PythonPagination implements PaginationStrategy {
  private final PythonObject object;
  private final @Nullable Decoder decoder;
  private final @Nullable Context opened;
  private Map<String, @Nullable Object> latest = Map.of();

  PythonPagination(PythonObject object) {
    this(object, null, null);
  }

  private PythonPagination(
      PythonObject object, @Nullable Decoder decoder, @Nullable Context opened) {
    this.object = object;
    this.decoder = decoder;
    this.opened = opened;
  }

  @Override
  public PaginationStrategy open(Context sliced, Decoder retrievers) {
    return new PythonPagination(object.fresh(), retrievers, sliced);
  }

  @Override
  public @Nullable Object firstToken() {
    latest = Values.objectOrEmpty(ask("pages.first_page"));
    return latest.get("token");
  }

  @Override
  public PageResult next(Page page, @Nullable Object token, Scope scope) {
    Map<String, @Nullable Object> arguments = Values.objectOf("size", page.size());
    arguments.put("last_record", page.lastRecord());
    arguments.put("slice", Slices.toValue(scope));
    arguments.put("stream", context().origin().reading());
    DecodedResponse source =
        new DecodedResponse(page.response(), requireNonNull(decoder), context());
    try {
      latest = new ResponseCall(object, source).ask("pages.next_page", arguments).object();
    } catch (IOException unreadable) {
      throw new UnreadableResponse(
          object.location(), page.response(), unreadable, context().run().secrets());
    }
    Object next = latest.get("token");
    return next == null
        ? new PageResult.LastPage(object.className() + " gave no token")
        : new PageResult.NextPage(next);
  }

  @Override
  public @Nullable NumberTemplate pageSize() {
    return null;
  }

  @Override
  public Object sizeToAsk(Scope scope) {
    Object size = ask("pages.page_size");
    if (size == null || !Python.truthy(size)) {
      throw Failure.config(
          object.location(),
          "\"page_size_option\" needs a page size, but %s gave none from get_page_size"
              .formatted(object.className()));
    }
    return size;
  }

  @Override
  public boolean isOpaque() {
    return true;
  }

  @Override
  public boolean readsLastRecord() {
    return !Boolean.FALSE.equals(latest.get("reads_last_record"));
  }

  @Override
  public void close() {
    if (!latest.isEmpty()) {
      object.release(context());
    }
  }

  private @Nullable Object ask(String operation) {
    return object.call(
        context(), operation, Map.of("decoder", ResponseCall.describe(requireNonNull(decoder))));
  }

  private Context context() {
    return requireNonNull(opened, "the strategy is not open");
  }
}
