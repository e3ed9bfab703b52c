package dev.headwater.doubts;

import dev.headwater.doubts.ResponseMetadata.Fact;
import dev.headwater.run.Remedy;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes the paginator that would follow a response to its next page. */
final class Paginators {
  private static final List<String> FIELD = List.of("retriever", "paginator");
  private static final Pattern PLAIN_KEY = Pattern.compile("[\\w@$.-]+");
  private static final Pattern LINK = Pattern.compile("(?i)(https?://|\\?|/.*\\?).*");
  private static final Pattern NEXT = Pattern.compile("^next[_-]?");

  private Paginators() {}

  static Remedy pageSize(long size) {
    return new Remedy(
        "Set the page size to " + size,
        List.of("retriever", "paginator", "pagination_strategy", "page_size"),
        size);
  }

  /** The paginator for a link, or null if the next page is named by a token. */
  static @Nullable Remedy byLink(NextPageSigns signs, Fact next, long inPage) {
    String token = NextPageSigns.tokenIn(next.value());
    Map<String, @Nullable Object> path = Values.objectOf("type", "RequestPath");
    if (next.label().equals(ResponseMetadata.LINK_HEADER)) {
      String url = lookUp("headers", List.of("link", "next", "url"));
      return remedy("Follow the Link header", url, stop(signs, url, inPage), path);
    }
    String url = LINK.matcher(token).matches() ? lookUp(signs, next) : null;
    return url == null
        ? null
        : remedy("Follow " + String.join(".", next.keys()), url, stop(signs, url, inPage), path);
  }

  /** The paginator for a token whose key tells its parameter, as nextPageToken does pageToken. */
  static @Nullable Remedy byToken(NextPageSigns signs, Fact next, long inPage) {
    String token = next.value() instanceof Map<?, ?> ? null : lookUp(signs, next);
    if (token == null) {
      return null;
    }
    String key = next.keys().get(next.keys().size() - 1);
    String parameter = StringUtils.uncapitalize(NEXT.matcher(key).replaceFirst(""));
    if (parameter.isEmpty()) {
      return null;
    }
    boolean inBody = signs.metadata().response().request().body().startsWith("{");
    Map<String, @Nullable Object> option = Values.objectOf("type", "RequestOption");
    option.put("inject_into", inBody ? "body_json" : "request_parameter");
    option.put("field_name", parameter);
    // In a JSON body, text that spells a number goes out as one unless it is quoted.
    String sent = inBody ? "(" + token + " or '') | tojson" : token;
    return remedy("Page by " + key, sent, stop(signs, token, inPage), option);
  }

  private static Remedy remedy(
      String title, String token, String stop, Map<String, @Nullable Object> option) {
    Map<String, @Nullable Object> strategy = Values.objectOf("type", "CursorPagination");
    strategy.put("cursor_value", "{{ " + token + " }}");
    strategy.put("stop_condition", "{{ " + stop + " }}");
    Map<String, @Nullable Object> paginator = Values.objectOf("type", "DefaultPaginator");
    paginator.put("pagination_strategy", strategy);
    paginator.put("page_token_option", option);
    return new Remedy(title, FIELD, paginator);
  }

  /**
   * Many APIs name a next page on the last one too, so a flag or an empty page ends paging. But an
   * API that has gone on past an empty page can only be followed until it names none.
   */
  private static String stop(NextPageSigns signs, String token, long inPage) {
    return signs
        .moreFlag()
        .map(flag -> lookUp(signs, flag))
        .map(more -> "not " + more)
        .orElse(inPage == 0 ? "not " + token : "last_page_size == 0");
  }

  /** The expression for a fact in the body, or null if no plain keys lead there. */
  private static @Nullable String lookUp(NextPageSigns signs, Fact fact) {
    List<String> keys = fact.keys();
    if (keys.isEmpty()
        || !keys.stream().allMatch(PLAIN_KEY.asMatchPredicate())
        || FieldPath.of(keys).first(signs.metadata().root()) == null) {
      return null;
    }
    String part = NextPageSigns.partOf(fact.value());
    return lookUp("response", part == null ? keys : ResponseMetadata.append(keys, part));
  }

  /** Any of the keys may be absent or null on the last page. */
  private static String lookUp(String variable, List<String> keys) {
    String expression = variable + ".get('" + keys.get(0) + "')";
    for (String key : keys.subList(1, keys.size())) {
      expression = "(" + expression + " or {}).get('" + key + "')";
    }
    return expression;
  }
}
