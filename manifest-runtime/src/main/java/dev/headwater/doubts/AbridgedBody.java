package dev.headwater.doubts;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.headwater.http.Body;
import dev.headwater.http.Spool;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shape of a body in little memory: its JSON with each list cut short. */
final class AbridgedBody {
  private static final int ITEMS_KEPT = 3;
  private static final int MEMBERS_KEPT = 200;
  private static final int DEPTH_KEPT = 8;
  private static final int VALUES_KEPT = 10_000;
  // The parser tells how long a text is only once it holds all of it.
  private static final long MAX_BYTES_WITH_TEXT = 2 << 20;

  private final JsonParser parser;
  private final boolean keepsText;
  private int valuesRead;

  private AbridgedBody(JsonParser parser, Spool text) {
    this.parser = parser;
    this.keepsText = text.size() <= MAX_BYTES_WITH_TEXT;
  }

  /** Null if the body has no such shape. A series of documents, such as rows, gives a list. */
  static @Nullable Object of(Body body, ExpectedResponse expected) {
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
        Object object = new AbridgedBody(parser, content.utf8()).read(0);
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
    Spool text = body.gunzipped().utf8();
    try (JsonParser parser = Json.FACTORY.createParser(text.open())) {
      return parser.nextToken() == null ? null : new AbridgedBody(parser, text).read(0);
    }
  }

  private @Nullable Object read(int depth) throws IOException {
    valuesRead++;
    return switch (parser.currentToken()) {
      case START_OBJECT -> readObject(depth);
      case START_ARRAY -> readList(depth);
      case VALUE_STRING -> keepsText ? parser.getText() : "...";
      default -> Json.read(parser);
    };
  }

  private Object readObject(int depth) throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      int room = depth == 0 || valuesRead < VALUES_KEPT ? MEMBERS_KEPT : 1;
      if (members.size() < room && depth < DEPTH_KEPT) {
        members.put(key, read(depth + 1));
      } else {
        parser.skipChildren();
      }
    }
    return members;
  }

  private Object readList(int depth) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      if (items.size() < ITEMS_KEPT && depth < DEPTH_KEPT) {
        items.add(read(depth + 1));
      } else {
        parser.skipChildren();
      }
    }
    return items;
  }
}
