package dev.headwater.tools.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import okhttp3.HttpUrl;

/**
 * A credential that the user gives beside a command. It replaces the command's own in that place.
 *
 * @param name the name of the header, the query parameter or the user
 */
public record Login(Method method, String name, String secret) {
  public enum Method {
    BEARER,
    HEADER,
    QUERY,
    BASIC
  }

  Request applyTo(Request request) {
    if (method != Method.BEARER && name.isBlank()) {
      throw Failure.config(null, "The credential needs a name.");
    }
    return switch (method) {
      case BEARER ->
          withHeader(
              request, "Authorization", "Bearer " + secret.replaceFirst("(?i)^Bearer +", ""));
      case BASIC ->
          withHeader(request, "Authorization", okhttp3.Credentials.basic(name, secret, UTF_8));
      case HEADER -> withHeader(request, name, schemeIn(request) + secret);
      case QUERY -> {
        HttpUrl url = request.url().newBuilder().setQueryParameter(name, secret).build();
        yield new Request(request.method(), url, request.headers(), request.body());
      }
    };
  }

  /** A word such as Token before the command's own credential stays, unless the new one has one. */
  private String schemeIn(Request request) {
    String earlier = name.equalsIgnoreCase("Authorization") ? request.headers().get(name) : null;
    return earlier == null || secret.contains(" ")
        ? ""
        : earlier.substring(0, earlier.indexOf(' ') + 1);
  }

  private static Request withHeader(Request request, String name, String value) {
    try {
      return request.withHeaders(request.headers().newBuilder().set(name, value).build());
    } catch (IllegalArgumentException malformed) {
      throw Failure.config(
          null, "The credential or its name holds a character that a header does not allow.");
    }
  }

  /** Leaves the credential out. */
  @Override
  public String toString() {
    return method.toString();
  }
}
