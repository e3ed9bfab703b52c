package dev.headwater.recording;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Json;
import dev.headwater.value.Scalars;
import dev.headwater.value.Values;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Puts stand-ins in the place of secrets, however they are escaped or encoded. */
final class Redactor {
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
    if (parsed(secret.strip()) instanceof Map<?, ?> object) {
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
