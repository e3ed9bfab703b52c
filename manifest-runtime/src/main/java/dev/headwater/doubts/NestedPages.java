package dev.headwater.doubts;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Notices a GraphQL connection inside a list's items whose further pages nobody asks for. */
final class NestedPages {
  private static final String FLAG = "hasNextPage";

  private @Nullable Connection unread;

  /**
   * One that has a next page.
   *
   * @param cursor what that page is asked for by, or empty
   */
  private record Connection(String label, String cursor) {}

  /** The body is read again only if the query asks for more flags than lie outside the lists. */
  void weigh(ResponseMetadata metadata) {
    Request request = metadata.response().request();
    String asked = request.url().query() + " " + request.body();
    if (unread != null && !unread.cursor().isEmpty() && asked.contains(unread.cursor())) {
      unread = null;
    }
    int flags = StringUtils.countMatches(asked, FLAG);
    if (unread == null && flags > 0 && flags > metadata.facts(Set.of("hasnextpage")).size()) {
      unread = firstIn(metadata.response());
    }
  }

  /** Where the flag of a connection that was left unread is, if there is one. */
  @Nullable String unread() {
    return unread == null ? null : unread.label();
  }

  private static @Nullable Connection firstIn(Response response) {
    try (JsonParser parser = Json.FACTORY.createParser(response.body().gunzipped().utf8().open())) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.START_OBJECT && "pageInfo".equals(parser.currentName())) {
          Deque<String> keys = keysTo(parser.getParsingContext().getParent());
          Map<String, @Nullable Object> info = Values.objectOrEmpty(Json.read(parser));
          if (keys.contains("*") && Boolean.TRUE.equals(info.get(FLAG))) {
            return new Connection(
                "\"" + String.join(".", keys) + "." + FLAG + "\"",
                info.get("endCursor") instanceof String cursor ? cursor : "");
          }
        }
      }
      return null;
    } catch (IOException leftToTheDecoder) {
      return null;
    }
  }

  private static Deque<String> keysTo(JsonStreamContext innermost) {
    Deque<String> keys = new ArrayDeque<>();
    for (JsonStreamContext level = innermost; !level.inRoot(); level = level.getParent()) {
      keys.addFirst(level.inArray() ? "*" : level.getCurrentName());
    }
    return keys;
  }
}
