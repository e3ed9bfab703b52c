package dev.headwater.doubts;

import static java.util.stream.Collectors.joining;

import dev.headwater.http.Request;
import dev.headwater.value.Json;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An error that came with a successful status.
 *
 * @param words the API's own, unmasked
 */
record AnswerError(String words, boolean isGraphQl) {
  private static final int MESSAGES_SHOWN = 5;
  private static final Set<String> ERROR_KEYS =
      Set.of(
          "error",
          "errors",
          "errormessage",
          "errormessages",
          "errormsg",
          "errmsg",
          "errorresponse");
  private static final Set<String> OUTCOME_KEYS = Set.of("ok", "success", "status");
  private static final Set<String> FAILED = Set.of("error", "fail", "failed", "failure");
  private static final Set<String> DETAIL_KEYS =
      Set.of(
          "message",
          "msg",
          "code",
          "errorcode",
          "errordescription",
          "detail",
          "data",
          "extensions");
  private static final Set<String> NO_ERROR = Set.of("0", "ok", "success", "none", "null", "false");
  private static final Pattern GRAPHQL_QUERY =
      Pattern.compile(
          "(^|\"query\"\\s*:\\s*\")(\\s|\\\\[nrt])*(query\\b|fragment\\b|\\{(\\s|\\\\[nrt])*\\w)");

  /** With records, only {@code errors} counts: a lone {@code error} is then seldom about them. */
  static @Nullable AnswerError in(
      ResponseMetadata metadata, @Nullable List<String> path, boolean hasRecords) {
    Map<String, @Nullable Object> root = metadata.root();
    if (metadata.isTheRecord() && !root.keySet().stream().allMatch(AnswerError::describesOutcome)) {
      return null;
    }
    boolean lone = !hasRecords || metadata.isTheRecord();
    List<String> keys =
        root.keySet().stream().filter(key -> path == null || path.indexOf(key) != 0).toList();
    for (String key : keys) {
      String name = ResponseMetadata.plain(key);
      boolean named = lone ? ERROR_KEYS.contains(name) : name.equals("errors");
      // Beside records, a number of errors is a statistic.
      if (named && (lone || !(root.get(key) instanceof Number)) && isSet(root.get(key))) {
        Object error = root.get(key);
        String words =
            error instanceof Boolean || error instanceof Number
                ? metadata.abridged()
                : wordsOf(error);
        return new AnswerError(words, key.equals("errors") && isGraphQl(metadata));
      }
    }
    return lone && keys.stream().anyMatch(key -> saysFailed(key, root))
        ? new AnswerError(metadata.abridged(), false)
        : null;
  }

  private static boolean describesOutcome(String key) {
    String name = ResponseMetadata.plain(key);
    return ERROR_KEYS.contains(name) || OUTCOME_KEYS.contains(name) || DETAIL_KEYS.contains(name);
  }

  private static boolean saysFailed(String key, Map<String, @Nullable Object> root) {
    return switch (ResponseMetadata.plain(key)) {
      case "ok", "success" -> Boolean.FALSE.equals(root.get(key));
      // Beside an id, it is the status of a thing such as a build or a payment.
      case "status" ->
          !root.containsKey("id")
              && root.get(key) instanceof String text
              && FAILED.contains(text.toLowerCase(Locale.ROOT));
      default -> false;
    };
  }

  /** Some APIs always send an error, and leave it blank or call it "ok". */
  private static boolean isSet(@Nullable Object error) {
    if (error instanceof Map<?, ?> details) {
      return details.get("code") != null
          ? (isSet(details.get("code")) || isSet(details.get("message")))
          : details.values().stream().anyMatch(AnswerError::isSet);
    } else if (error instanceof List<?> items) {
      return items.stream().anyMatch(AnswerError::isSet);
    }
    return Python.truthy(error)
        && !NO_ERROR.contains(String.valueOf(error).strip().toLowerCase(Locale.ROOT));
  }

  private static boolean isGraphQl(ResponseMetadata metadata) {
    Map<String, @Nullable Object> root = metadata.root();
    Request request = metadata.response().request();
    List<@Nullable Object> errors = Values.listOrEmpty(root.get("errors"));
    if (errors.isEmpty()) {
      return false;
    }
    Map<String, @Nullable Object> first = Values.objectOrEmpty(errors.get(0));
    return request.url().encodedPath().toLowerCase(Locale.ROOT).contains("graphql")
        || GRAPHQL_QUERY.matcher(request.body()).find()
        || GRAPHQL_QUERY.matcher(String.valueOf(request.url().queryParameter("query"))).find()
        || (first.containsKey("message")
            && (first.containsKey("locations")
                || first.containsKey("extensions")
                || (root.containsKey("data") && !(root.get("data") instanceof List<?>))));
  }

  private static String wordsOf(@Nullable Object error) {
    if (error instanceof List<?> items) {
      return items.stream()
          .limit(MESSAGES_SHOWN)
          .map(AnswerError::wordsOf)
          .distinct()
          .collect(joining("; "));
    }
    Object words = Values.objectOrEmpty(error).getOrDefault("message", error);
    return words instanceof String text && !text.isBlank() ? text : Json.print(error);
  }
}
