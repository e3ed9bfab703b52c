package dev.headwater.paging;

import dev.headwater.decoding.HeaderView;
import dev.headwater.http.Response;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A page that has been read.
 *
 * @param view the body as templates see it, worked out only if asked for
 * @param size the records extracted, before any filter
 * @param lastRecord the last one kept, transformed
 */
public record Page(
    Response response,
    Supplier<@Nullable Object> view,
    long size,
    @Nullable Map<String, @Nullable Object> lastRecord) {

  /** Adds the page's variables to a scope, but works out only those that the templates mention. */
  public Scope shownTo(Scope scope, Template... templates) {
    return scope
        .with("response", anyMentions("response", templates) ? view.get() : null)
        .with("headers", anyMentions("headers", templates) ? HeaderView.withLinks(response) : null)
        .with("last_record", lastRecord)
        .with("last_page_size", anyMentions("last_page_size", templates) ? size : null);
  }

  private static boolean anyMentions(String variable, Template... templates) {
    for (Template template : templates) {
      if (template.mentions(variable)) {
        return true;
      }
    }
    return false;
  }
}
