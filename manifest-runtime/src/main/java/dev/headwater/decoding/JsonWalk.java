package dev.headwater.decoding;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the records at a path while parsing, so that only one record at a time is in memory. */
final class JsonWalk {
  private final List<FieldPath.Segment> segments;
  private final boolean wildcard;
  private final Consumer<@Nullable Object> sink;

  JsonWalk(FieldPath path, Consumer<@Nullable Object> sink) {
    this.segments = path.segments();
    this.wildcard = path.hasWildcard();
    this.sink = sink;
  }

  /** Consumes the value that starts at the parser's current token. */
  void select(JsonParser parser) throws IOException {
    descend(parser, 0);
  }

  private void descend(JsonParser parser, int depth) throws IOException {
    if (depth == segments.size()) {
      emit(parser);
    } else if (parser.currentToken() == JsonToken.START_OBJECT) {
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        descendIf(segments.get(depth).matchesKey(key), parser, depth);
      }
    } else if (parser.currentToken() == JsonToken.START_ARRAY) {
      for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
        descendIf(segments.get(depth).matchesIndex(index), parser, depth);
      }
    }
  }

  private void descendIf(boolean matches, JsonParser parser, int depth) throws IOException {
    if (matches) {
      descend(parser, depth + 1);
    } else {
      parser.skipChildren();
    }
  }

  private void emit(JsonParser parser) throws IOException {
    if (wildcard) {
      sink.accept(Json.read(parser));
    } else if (parser.currentToken() == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        sink.accept(Json.read(parser));
      }
    } else {
      RecordsAtPath.spread(Json.read(parser), sink);
    }
  }
}
