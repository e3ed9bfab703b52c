package dev.headwater.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headwater.server.api.ApiError;
import okhttp3.Headers;
import okio.ByteString;

/** What the server answered. */
public record IdeResponse(int status, Headers headers, ByteString body) {
  public String text() {
    return body.utf8();
  }

  public JsonNode json() {
    return Ide.parse(text(), JsonNode.class);
  }

  public <T> T as(Class<T> type) {
    assertThat(status).as(text()).isEqualTo(200);
    return Ide.parse(text(), type);
  }

  public ApiError error() {
    return Ide.parse(text(), ApiError.class);
  }

  /** The status and the message, as in "404 There is no such route." */
  public String refusal() {
    return status + " " + json().path("message").asText(text());
  }
}
