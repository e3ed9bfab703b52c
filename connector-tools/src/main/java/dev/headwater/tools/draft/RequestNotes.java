package dev.headwater.tools.draft;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.http.Request;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says where a connector cannot send a request as cURL does. */
final class RequestNotes {
  private RequestNotes() {}

  /** Also takes the object in the request's body, or an empty one. */
  static List<String> of(Request request, Map<String, @Nullable Object> json, boolean isForm) {
    List<String> notes = new ArrayList<>();
    String authorization = requireNonNullElse(request.headers().get("Authorization"), "");
    if (authorization.startsWith("AWS4-")
        || request.url().queryParameter("X-Amz-Signature") != null) {
      notes.add(
          "The AWS signature in the command fits only this one request. Use --aws-sigv4 and -u with the keys.");
    } else if (authorization.contains("oauth_signature=")) {
      notes.add(
          "The OAuth 1 signature in the command fits only this one request. Choose OAuth 1 in the editor.");
    }
    if (request.url().encodedPath().matches("/*+[^/].*//.*")) {
      notes.add("A connector sends one slash where the URL's path has two.");
    }
    if (!json.isEmpty() && PastedRequest.FORM.equals(request.headers().get("Content-Type"))) {
      notes.add("A connector declares this body as JSON, where cURL declares it as a form.");
    }
    String query = requireNonNullElse(request.url().encodedQuery(), "");
    leftOut(namesIn(query, "[^=]+="), "empty in the URL", notes);
    leftOut(namesIn(isForm ? request.body() : "", "[^=]+=?"), "empty in the body", notes);
    // GraphQL takes a variable that is left out for null.
    if (!(json.get("query") instanceof String)) {
      leftOut(nullsIn(json, ""), "null in the body", notes);
    }
    return notes;
  }

  private static void leftOut(Stream<String> names, String what, List<String> notes) {
    List<String> distinct = names.distinct().toList();
    if (!distinct.isEmpty()) {
      notes.add(
          "A connector leaves out %s, which %s %s."
              .formatted(String.join(", ", distinct), distinct.size() == 1 ? "is" : "are", what));
    }
  }

  private static Stream<String> namesIn(String pairs, String pattern) {
    return Arrays.stream(pairs.split("&", -1))
        .filter(pair -> pair.matches(pattern))
        .map(pair -> pair.replace("=", ""));
  }

  /** The dotted paths of the fields that are null, also in the objects of a list. */
  private static Stream<String> nullsIn(@Nullable Object value, String prefix) {
    return Stream.concat(
        Values.listOrEmpty(value).stream().flatMap(item -> nullsIn(item, prefix)),
        Values.objectOrEmpty(value).entrySet().stream()
            .flatMap(
                field ->
                    field.getValue() == null
                        ? Stream.of(prefix + field.getKey())
                        : nullsIn(field.getValue(), prefix + field.getKey() + ".")));
  }
}
