package dev.headwater.tools.draft.probe;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.http.Request;
import dev.headwater.inspect.Responses;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** A response, and the records that a plan found in it. */
public record Page(
    Request request,
    int status,
    Headers headers,
    String text,
    List<Map<String, @Nullable Object>> records) {
  public Page withRecords(List<Map<String, @Nullable Object>> found) {
    return new Page(request, status, headers, text, found);
  }

  Map<String, @Nullable Object> lastRecord() {
    return records.get(records.size() - 1);
  }

  int size() {
    return records.size();
  }

  /** The body as one JSON or XML document, or null if it is neither. */
  @Nullable Object document() {
    if (text.stripLeading().startsWith("<")) {
      try {
        return Responses.xml(text);
      } catch (IOException notXml) {
        return null;
      }
    }
    return jsonIn(text);
  }

  static @Nullable Object jsonIn(String text) {
    try {
      return text.isBlank() ? null : Json.parse(text);
    } catch (JsonProcessingException notJson) {
      return null;
    }
  }
}
