package dev.headwater.recording;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.http.Body;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Json;
import dev.headwater.value.Scalars;
import dev.headwater.value.Values;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Puts stand-ins in the place of secrets, however they are escaped or encoded. */
final class Redactor {
  static final Pattern TOKEN_LIKE = Pattern.compile("[\\w+/=.~-]{20,}");

  private static final String NUMBER = "999999999";
  private static final String URL = "https://" + Secrets.STAND_IN + ".invalid";

  private final Secrets secrets = new Secrets();

  /** The JSON that a text is, or null. */
  static @Nullable Object parsed(String text) {
    try {
      return Json.parse(text);
    } catch (JsonProcessingException otherText) {
      return null;
    }
  }

  void add(String secret) {
    // A template may take such a secret apart, so it keeps its keys.
    if (secret.strip().startsWith("{") && parsed(secret.strip()) instanceof Map<?, ?> object) {
      Scalars.forEach(
          object,
          (name, leaf) -> {
            if (!SecretNames.isRecordedOfLogin(name) && !(leaf instanceof Boolean)) {
              add(leaf.toString());
            }
          });
    } else {
      secrets.add(secret);
    }
  }

  String text(String text) {
    return secrets.redact(text, Redactor::standInFor);
  }

  @Nullable Object value(@Nullable Object value) {
    return Scalars.map(
        value,
        (name, leaf) -> {
          String redacted = leaf instanceof Boolean ? leaf.toString() : text(leaf.toString());
          if (redacted.equals(leaf.toString())) {
            return leaf;
          }
          return leaf instanceof Number ? (Object) Long.valueOf(NUMBER) : redacted;
        });
  }

  RecordedRequest request(RecordedRequest real) {
    Map<String, String> headers = new TreeMap<>(real.headers());
    headers.replaceAll((name, value) -> text(value));
    return new RecordedRequest(real.method(), text(real.url()), headers, text(real.body()));
  }

  RecordedExchange exchange(RecordedExchange real, boolean login) {
    Headers.Builder headers = new Headers.Builder();
    real.headers()
        .forEach(header -> headers.addUnsafeNonAscii(header.getFirst(), text(header.getSecond())));
    UnaryOperator<String> edit = login && real.status() < 400 ? this::loginBody : this::text;
    return new RecordedExchange(
        request(real.request()),
        real.status(),
        headers.build(),
        () -> RecordedBodies.edit(real.body().get(), Body.charsetOf(real.headers()), edit),
        text(real.problem()));
  }

  /** A login's response may hold more tokens than the manifest uses, under any name. */
  private String loginBody(String body) {
    String known = text(body);
    Object json = parsed(known);
    return json == null
        ? TOKEN_LIKE.matcher(known).replaceAll(Secrets.STAND_IN)
        : Json.print(
            Scalars.map(
                json,
                (name, leaf) ->
                    leaf instanceof String text
                            && !SecretNames.isRecordedOfLogin(name)
                            && !text.matches("[0-9]{1,7}")
                        ? Secrets.STAND_IN
                        : leaf));
  }

  /** One that can stand where the secret did: as a JSON number, or as a base URL. */
  private static String standInFor(String secret) {
    if (Values.exactNumber(secret) != null && !secret.matches(".*[eE].*")) {
      return NUMBER;
    }
    return HttpUrl.parse(secret) == null
        ? Secrets.STAND_IN
        : URL + (secret.endsWith("/") ? "/" : "");
  }
}
