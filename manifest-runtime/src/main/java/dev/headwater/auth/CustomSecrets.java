package dev.headwater.auth;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Urls;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Json;
import dev.headwater.value.Scalars;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Finds the credentials in what a custom authenticator sends and gets, since it marks none. */
public record CustomSecrets(Secrets secrets, Location location) {
  private static final int LONGEST_LOGIN = 1 << 20;
  private static final int SHORTEST_TOKEN = 4;
  private static final Pattern TOKEN_LIKE = Pattern.compile("(?=.*[0-9])[\\w+/=.~-]{20,}");
  private static final Pattern FORM = Pattern.compile("[\\w.\\[\\]%-]{1,40}=[^=\\s]\\S*");
  private static final Pattern ORDINARY =
      Pattern.compile(
          "(?i)host|user-agent|(.*[_-])?(date|time(stamp)?|version|region|ur[il]|request.?id)");

  /** Takes values that an authenticator adds to a request, before it signs that. */
  public void findIn(@Nullable Object values) {
    Scalars.forEach(values, (name, value) -> addIfSecret(name, value.toString()));
  }

  /** Takes what an authenticator has added to a request or changed in it. */
  public void findIn(Request signed, Request before) {
    Map<String, String> added = partsOf(signed);
    added.entrySet().removeAll(partsOf(before).entrySet());
    findCredentialIn(added);
  }

  /** Takes all that an authenticator adds. If no value looks like the credential, each may be. */
  public void findCredentialIn(Object values) {
    findIn(values);
    List<String> all = new ArrayList<>();
    Scalars.forEach(
        values,
        (name, value) -> {
          if (!isOrdinary(name)) {
            all.add(Secrets.withoutScheme(value.toString()));
          }
        });
    if (all.stream()
        .noneMatch(value -> value.contains(Secrets.STAND_IN) || secrets.occurIn(value))) {
      all.stream()
          .filter(value -> value.length() >= SHORTEST_TOKEN)
          .forEach(value -> secrets.addRecent(location, value));
    }
  }

  void findIn(Request login) {
    partsOf(login).forEach(this::addIfSecret);
  }

  /** Takes the answer to a login. */
  Response findIn(Response login) {
    if (login.isOk()) {
      Map<String, String> fields = fieldsOf(login);
      for (String name : login.headers().names()) {
        if (SecretNames.looksSecret(name)) {
          fields.put(name, String.valueOf(login.header(name)));
        }
      }
      // A place of their own, so that a signature for each request does not crowd them out.
      Location answers = new Location(location.file(), location.line(), 0);
      fields.forEach(new CustomSecrets(secrets, answers)::addIfSecret);
    }
    return login;
  }

  private void addIfSecret(String name, String value) {
    if (isSecret(name, value)) {
      secrets.addRecent(location, Secrets.withoutScheme(value));
    }
  }

  private static boolean isSecret(String name, String value) {
    if (SecretNames.isCredentialHeader(name) || SecretNames.isCredential(name)) {
      return true;
    }
    return value.length() >= Secrets.DISTINCTIVE_LENGTH
        && !isOrdinary(name)
        && (SecretNames.mayBeSecretInRequest(name) || TOKEN_LIKE.matcher(value).matches());
  }

  private static boolean isOrdinary(String name) {
    return SecretNames.isShownOfLogin(name) || ORDINARY.matcher(name).matches();
  }

  private static Map<String, String> partsOf(Request request) {
    Map<String, String> parts = fieldsOf(request);
    request.headers().forEach(header -> parts.put(header.getFirst(), header.getSecond()));
    return parts;
  }

  /** The named values in the query and the body, however deep. */
  static Map<String, String> fieldsOf(Request request) {
    Map<String, String> fields = fieldsOf(request.body());
    fields.remove("");
    addQuery(request.url(), fields);
    return fields;
  }

  /** A body that is one bare value gives it under the empty name. */
  static Map<String, String> fieldsOf(Response response) {
    return fieldsOf(response.body().preview(LONGEST_LOGIN).replace("\uFEFF", "").strip());
  }

  private static Map<String, String> fieldsOf(String body) {
    Map<String, String> fields = new LinkedHashMap<>();
    if (body.isEmpty()) {
      return fields;
    }
    try {
      Scalars.forEach(
          Json.parse(body),
          (name, value) -> {
            if (value instanceof String text) {
              // Several may have one name, and each must be masked.
              fields.put(fields.containsKey(name) ? fields.size() + "_" + name : name, text);
            }
          });
    } catch (JsonProcessingException notJson) {
      if (FORM.matcher(body).matches()) {
        addQuery(Urls.PLACEHOLDER.newBuilder().encodedQuery(body).build(), fields);
      } else {
        fields.put("", body);
      }
    }
    return fields;
  }

  private static void addQuery(HttpUrl url, Map<String, String> fields) {
    for (int i = 0; i < url.querySize(); i++) {
      String value = url.queryParameterValue(i);
      if (value != null) {
        fields.put(url.queryParameterName(i), value);
      }
    }
  }
}
