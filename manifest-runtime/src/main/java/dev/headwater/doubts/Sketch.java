package dev.headwater.doubts;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.headwater.http.Body;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shape of a body in little memory: its JSON with each list cut short. */
final class Sketch {
  private static final int ITEMS_KEPT = 3;
  private static final int MEMBERS_KEPT = 200;
  private static final int DEPTH_KEPT = 8;

  private Sketch() {}

  /** Null if the body has no such shape. A series of documents, such as rows, gives a list. */
  static @Nullable Object of(Body body, Expectation expected) {
    try {
      return switch (expected.format()) {
        case JSON -> firstJsonValue(body);
        case JSON_LINES -> listOf(firstJsonValue(body));
        case XML -> expected.decoder().view(body);
        case CSV -> expected.path() == null ? null : listOf(expected.decoder().view(body));
        case OTHER -> null;
      };
    } catch (IOException leftToTheDecoder) {
      return null;
    }
  }

  /** Null unless the whole body is one JSON object. */
  static @Nullable Object jsonObjectIn(Body body) {
    try {
      Body content = body.gunzipped();
      if (!content.preview(64).replace('\uFEFF', ' ').strip().startsWith("{")) {
        return null;
      }
      try (JsonParser parser = Json.FACTORY.createParser(content.utf8().open())) {
        parser.nextToken();
        Object object = read(parser, 0);
        Json.requireEnd(parser);
        return object;
      }
    } catch (IOException notJson) {
      return null;
    }
  }

  private static @Nullable Object listOf(@Nullable Object document) {
    return document == null ? null : List.of(document);
  }

  private static @Nullable Object firstJsonValue(Body body) throws IOException {
    try (JsonParser parser = Json.FACTORY.createParser(body.gunzipped().utf8().open())) {
      return parser.nextToken() == null ? null : read(parser, 0);
    }
  }

  private static @Nullable Object read(JsonParser parser, int depth) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        if (members.size() < MEMBERS_KEPT && depth < DEPTH_KEPT) {
          members.put(key, read(parser, depth + 1));
        } else {
          parser.skipChildren();
        }
      }
      return members;
    } else if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<@Nullable Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        if (items.size() < ITEMS_KEPT && depth < DEPTH_KEPT) {
          items.add(read(parser, depth + 1));
        } else {
          parser.skipChildren();
        }
      }
      return items;
    }
    return Json.read(parser);
  }
}
