package dev.headwater.retry;

import dev.headwater.decoding.HeaderView;
import dev.headwater.decoding.LazyJson;
import dev.headwater.http.Response;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Python;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What filters ask about one response, each worked out at most once. */
final class ResponseFacts {
  private static final int TEXT_SEARCHED = 1 << 20;
  private static final List<String> MESSAGE_KEYS =
      List.of(
          "message",
          "messages",
          "error",
          "errors",
          "failures",
          "failure",
          "detail",
          "err",
          "error_message",
          "msg",
          "reason",
          "status_message");

  private final Response response;
  private boolean parsed;
  private @Nullable Object json;

  ResponseFacts(Response response) {
    this.response = response;
  }

  Response response() {
    return response;
  }

  Scope scopeFor(Template template, Scope scope) {
    if (template.isConstant()) {
      return scope;
    }
    Object body = template.mentions("response") ? json() : null;
    return scope
        .with("response", body == null ? Map.of() : body)
        .with("headers", HeaderView.of(response));
  }

  /** The message under one of the usual keys of a JSON body, or the text of any other body. */
  String errorMessage() {
    Object body = json();
    return body == null ? response.body().preview(TEXT_SEARCHED) : messageIn(body);
  }

  private @Nullable Object json() {
    if (!parsed) {
      parsed = true;
      json = LazyJson.viewOrNull(response.body());
    }
    return json;
  }

  private static String messageIn(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream()
          .map(ResponseFacts::messageIn)
          .filter(message -> !message.isEmpty())
          .collect(Collectors.joining(", "));
    }
    if (value instanceof Map<?, ?> object) {
      for (String key : MESSAGE_KEYS) {
        if (Python.truthy(object.get(key))) {
          return messageIn(object.get(key));
        }
      }
    }
    return value instanceof String text ? text : "";
  }
}
