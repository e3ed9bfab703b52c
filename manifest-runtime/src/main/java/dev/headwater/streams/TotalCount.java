package dev.headwater.streams;

import dev.headwater.decoding.HeaderView;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Response;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import org.jspecify.annotations.Nullable;

/** The number of records in a slice, as the manifest's {@code total_count} finds it in a page. */
final class TotalCount {
  private final @Nullable Template template;
  private final PageContent content;
  private final Context context;
  private boolean estimated;

  TotalCount(@Nullable Template template, PageContent content, Context context) {
    this.template = template;
    this.content = content;
    this.context = context;
  }

  /** An estimate is not worth failing a read for, so a fault here is only a warning. */
  void estimateOnce(Response response, RecordSink sink) {
    if (template == null || estimated) {
      return;
    }
    estimated = true;
    try {
      sink.expect(evaluate(template, response));
    } catch (Failure unusable) {
      Location place = template.location();
      context
          .run()
          .warnOnce(
              place + " estimate", () -> place + ": there is no estimate: " + unusable.reason());
    }
  }

  /** Null if this page does not tell, as in the APIs that count only for the first. */
  @Nullable Long in(Response response) {
    try {
      return template == null ? null : evaluate(template, response);
    } catch (Failure absent) {
      return null;
    }
  }

  private long evaluate(Template count, Response response) {
    Scope scope =
        context
            .scope()
            .with("response", count.mentions("response") ? content.view(response) : null)
            .with("headers", HeaderView.withLinks(response));
    return Math.max(0, new NumberTemplate(count, "total_count").wholeNumber(scope));
  }
}
