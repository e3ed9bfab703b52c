package dev.headwater.decoding;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Response;
import dev.headwater.secret.Secrets;
import java.io.IOException;

/** A response that claims success but whose body its decoder cannot read. */
public final class UnreadableResponse extends Failure {
  public UnreadableResponse(
      Location location, Response response, IOException cause, Secrets secrets) {
    super(
        Kind.SYSTEM_ERROR,
        location,
        "cannot read the response to %s (status %s): %s. It starts with: %s"
            .formatted(
                response.request(),
                response.status(),
                describe(cause),
                secrets.excerpt(response.body().preview(16_384), 200)));
  }

  static String describe(IOException cause) {
    if (!(cause instanceof JsonProcessingException malformed)) {
      return String.valueOf(cause.getMessage());
    }
    // The parser's own message quotes the body unmasked.
    String what =
        malformed.getOriginalMessage().contains("end-of-input") ? "is cut off" : "is malformed";
    JsonLocation at = malformed.getLocation();
    return at == null
        ? "the JSON is beyond the parser's limits: " + malformed.getOriginalMessage()
        : "the JSON %s at line %s, column %s".formatted(what, at.getLineNr(), at.getColumnNr());
  }
}
