package dev.headwater.paging;

import static dev.headwater.template.Variable.HEADERS;
import static dev.headwater.template.Variable.LAST_PAGE_SIZE;
import static dev.headwater.template.Variable.LAST_RECORD;
import static dev.headwater.template.Variable.RESPONSE;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Failure;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.TemplateException;
import dev.headwater.value.Json;
import dev.headwater.value.Python;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Component("Pages by a token or URL that each response gives.")
record CursorPagination(
    @Field(
            value = "The next page's token. Paging ends when it is empty.",
            sees = {RESPONSE, HEADERS, LAST_RECORD, LAST_PAGE_SIZE})
        Template cursorValue,
    @Field(
            value = "Ends paging when true.",
            orElse = "",
            sees = {RESPONSE, HEADERS, LAST_RECORD, LAST_PAGE_SIZE})
        Template stopCondition,
    @Field(
            value =
                "Whether paging ends when an empty page gives back the token that asked for it.",
            extension = true,
            takesParameter = false)
        boolean stopAtRepeatedToken,
    @Override @Field("The page size to ask for.") @Nullable NumberTemplate pageSize)
    implements PaginationStrategy {
  private static final Pattern ENDS_AS_JSON = Pattern.compile("\\|\\s*tojson(\\(\\))?\\s*}}\\s*$");

  @Override
  public PageResult next(Page page, @Nullable Object token, Scope scope) {
    Scope seen = page.shownTo(scope, cursorValue, stopCondition);
    if (stopCondition.test(seen)) {
      return new PageResult.LastPage(whyStopped(seen));
    }
    Object next = tokenAfter(page, seen);
    return stopAtRepeatedToken && page.size() == 0 && next != null && next.equals(token)
        ? new PageResult.LastPage("an empty page gave back the token that asked for it")
        : follow(next);
  }

  private @Nullable Object tokenAfter(Page page, Scope seen) {
    try {
      Object token = cursorValue.evaluated(seen);
      return token instanceof String text && typesItsTokens() ? parsed(text) : token;
    } catch (TemplateException failure) {
      if (page.size() == 0 || page.lastRecord() != null || !cursorValue.mentions("last_record")) {
        throw failure;
      }
      throw Failure.system(
          cursorValue.location(),
          "all of a page's records were filtered out, so there is no last_record to take the next page's token from; take it from response, which is not filtered, as in {{ response['data'][-1]['id'] }}");
    }
  }

  /** Manifests write {@code tojson} so that Airbyte's runtime reads back the very same value. */
  @Override
  public boolean typesItsTokens() {
    return ENDS_AS_JSON.matcher(cursorValue.source()).find();
  }

  private static @Nullable Object parsed(String text) {
    try {
      return Json.parse(text);
    } catch (JsonProcessingException fromAnotherBranch) {
      return text;
    }
  }

  @Override
  public boolean readsLastRecord() {
    return cursorValue.mentions("last_record") || stopCondition.mentions("last_record");
  }

  private String whyStopped(Scope scope) {
    try {
      stopCondition.text(scope);
      return "stop_condition was true";
    } catch (TemplateException typeError) {
      return "stop_condition counts as true because it failed: " + typeError.reason();
    }
  }

  // A token goes out as it came, but some APIs end with text such as "0".
  private PageResult follow(@Nullable Object token) {
    boolean ends =
        !Python.truthy(
            token instanceof String text && !typesItsTokens() ? Template.literal(text) : token);
    return token == null || ends
        ? new PageResult.LastPage("cursor_value gave no token")
        : new PageResult.NextPage(token);
  }
}
