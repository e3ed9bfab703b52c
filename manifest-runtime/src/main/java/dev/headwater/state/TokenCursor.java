package dev.headwater.state;

import static dev.headwater.template.Variable.HEADERS;
import static dev.headwater.template.Variable.LAST_PAGE_SIZE;
import static dev.headwater.template.Variable.LAST_RECORD;
import static dev.headwater.template.Variable.RESPONSE;
import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.paging.Page;
import dev.headwater.requests.Injection;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Selection;
import dev.headwater.run.Slice;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.TemplateException;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.time.OffsetDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component(
    value = "Resumes from a token that the last response gave, for sync tokens and change feeds.",
    extension = true)
record TokenCursor(
    Location location,
    @Field(
            value =
                "The token to save, such as {{ response.next_sync_token }}. An empty one leaves the state as it is.",
            sees = {STREAM_SLICE, RESPONSE, HEADERS, LAST_RECORD, LAST_PAGE_SIZE})
        Template token,
    @Field("The token of the first read. By default it sends none.") @Nullable Template startToken,
    @Field(
            value =
                "Where the saved token goes in the request. Templates see it as stream_slice.token.",
            impliedType = "RequestOption",
            sees = STREAM_SLICE)
        @Nullable Injection tokenOption)
    implements IncrementalSync {
  /** The token's key in a slice and in a state. */
  static final String KEY = "token";

  TokenCursor {
    if (token.isConstant()) {
      throw Failure.config(
          token.location(), "\"token\" must be a template, such as {{ response.next_sync_token }}");
    }
  }

  @Override
  public String fieldName(Context context) {
    return "";
  }

  @Override
  public boolean followsPages() {
    return true;
  }

  @Override
  public Cursor open(
      Context context, Map<String, @Nullable Object> state, @Nullable PartitionRouter router) {
    if (!context.range().equals(Selection.Range.UNCHANGED)) {
      throw Failure.config(
          location, "a token has no time to backfill by; choose other streams with --stream");
    }
    return new PartitionTokens(this, context, router, state);
  }

  @Override
  public void addTo(RequestParts parts, Slice slice, Scope scope) {
    Object saved = slice.window().get(KEY);
    if (tokenOption != null && saved != null) {
      tokenOption.inject(parts, saved, scope);
    }
  }

  @Override
  public boolean reaches(
      Map<String, @Nullable Object> state, OffsetDateTime time, Context context) {
    throw Failure.config(
        location, "a token has no age, so \"api_retention_period\" needs a DatetimeBasedCursor");
  }

  @Nullable Object firstToken(Scope scope) {
    return startToken == null ? null : nullIfEmpty(startToken.evaluated(scope));
  }

  /** Null if the page gives none. */
  @Nullable Object tokenIn(Page page, Scope scope) {
    Object found;
    try {
      found = nullIfEmpty(token.evaluated(page.shownTo(scope, token)));
    } catch (TemplateException failed) {
      if (page.size() > 0) {
        throw failed;
      }
      // The token may lie in the last record, which an empty page lacks.
      return null;
    }
    return found == null || tokenOption == null
        ? found
        : tokenOption.resolve(found, page.response());
  }

  private static @Nullable Object nullIfEmpty(@Nullable Object value) {
    return value instanceof Number || Python.truthy(value) ? Values.copy(value) : null;
  }
}
