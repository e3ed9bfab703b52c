package dev.headwater.streams;

import dev.headwater.decoding.HeaderView;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import org.jspecify.annotations.Nullable;

/** The number of records in a slice, as the manifest's {@code total_count} finds it in a page. */
final class TotalCount {
  private final @Nullable Template template;
  private final Context context;
  private boolean estimated;

  TotalCount(@Nullable Template template, Context context) {
    this.template = template;
    this.context = context;
  }

  /** An estimate is not worth failing a read for, so a fault here is only a warning. */
  void estimateOnce(FetchedPage page, RecordSink sink) {
    if (template == null || estimated) {
      return;
    }
    estimated = true;
    try {
      sink.expect(evaluate(template, page));
    } catch (Failure unusable) {
      Location place = template.location();
      context
          .run()
          .warnOnce(
              place + " estimate", () -> place + ": there is no estimate: " + unusable.reason());
    }
  }

  /** Null if this page does not tell, as in the APIs that count only for the first. */
  @Nullable Long in(FetchedPage page) {
    try {
      return template == null ? null : evaluate(template, page);
    } catch (Failure absent) {
      return null;
    }
  }

  private long evaluate(Template count, FetchedPage page) {
    Scope scope =
        context
            .scope()
            .with("response", count.mentions("response") ? page.view() : null)
            .with("headers", HeaderView.withLinks(page.response()));
    return Math.max(0, new NumberTemplate(count, "total_count").wholeNumber(scope));
  }
}
