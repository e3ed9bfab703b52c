package dev.headwater.streams;

import dev.headwater.decoding.HeaderView;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes the number of records in a slice from one of its pages. */
final class TotalCount {
  private TotalCount() {}

  /** An estimate is not worth failing a read for, so a fault here is only a warning. */
  static void report(
      Template count,
      Response response,
      Supplier<@Nullable Object> view,
      Context context,
      RecordSink sink) {
    try {
      sink.expect(evaluate(count, response, view, context));
    } catch (Failure unusable) {
      context
          .run()
          .warnOnce(
              count.location() + " estimate",
              () -> count.location() + ": there is no estimate: " + unusable.reason());
    }
  }

  /** Null if this page does not tell, as in the APIs that count only for the first. */
  static @Nullable Long of(
      Template count, Response response, Supplier<@Nullable Object> view, Context context) {
    try {
      return evaluate(count, response, view, context);
    } catch (Failure absent) {
      return null;
    }
  }

  private static long evaluate(
      Template count, Response response, Supplier<@Nullable Object> view, Context context) {
    Scope scope =
        context
            .scope()
            .with("response", count.mentions("response") ? view.get() : null)
            .with("headers", HeaderView.withLinks(response));
    return Math.max(0, new NumberTemplate(count, "total_count").wholeNumber(scope));
  }
}
