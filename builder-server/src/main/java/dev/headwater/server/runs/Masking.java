package dev.headwater.server.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.run.Exchange;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.RunApi.BodyText;
import dev.headwater.server.api.RunApi.HeaderLine;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.value.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Makes values and exchanges fit to show. */
public record Masking(Secrets secrets) {
  private static final String MASK = "****";
  private static final int MAX_BODY_LENGTH = 1 << 20;
  // A secret that straddles the end of what is read must not be shown in part.
  private static final int MARGIN = 1 << 14;
  private static final Set<String> CREDENTIAL_HEADERS =
      Set.of("authorization", "proxy-authorization", "cookie", "set-cookie");
  private static final Pattern SCHEME = Pattern.compile("(?i)(bearer|basic|token) +(?=\\S)");
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i)(token|grant)_?type|scopes?|.*expir.*|error.*|message|content-.*|accept.*|date|retry-after|www-authenticate");

  public String text(String text) {
    return secrets.mask(text);
  }

  /** Masks inside a value, so that it still prints as JSON. */
  @Nullable Object value(@Nullable Object value) {
    return eachScalar(
        "",
        value,
        (key, scalar) -> secrets.occurIn(scalar.toString()) ? text(scalar.toString()) : scalar);
  }

  /**
   * Shows an exchange. The tokens in a login's response are not yet known as secrets, and never are
   * if the manifest looks for them in the wrong place, so a login shows little more than its keys.
   */
  public HttpExchange exchange(Exchange exchange, boolean login) {
    Request request = exchange.request();
    Response response = exchange.response();
    HttpUrl.Builder target = request.url().newBuilder().username("").password("");
    String url =
        text(
            (login ? target.encodedQuery(redactForm(request.url().encodedQuery())) : target)
                .toString());
    List<HeaderLine> headers = headers(request.headers(), login);
    String sent = login ? redact(request.body()) : request.body();
    BodyText body =
        sent.isEmpty() ? null : body(sent, request.body().getBytes(UTF_8).length, false);
    return new HttpExchange(
        request.method(),
        url,
        headers,
        body,
        response == null ? null : response.status(),
        response == null ? List.of() : headers(response.headers(), login),
        response == null ? null : body(response, login),
        response == null ? text(exchange.problem()) : null,
        exchange.elapsed().toMillis(),
        curl(request.method(), url, headers, body));
  }

  static String cut(String text, int length) {
    return text.length() <= length
        ? text
        : text.substring(
            0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
  }

  private List<HeaderLine> headers(Headers headers, boolean login) {
    List<HeaderLine> lines = new ArrayList<>();
    for (int i = 0; i < headers.size(); i++) {
      String name = headers.name(i);
      Matcher scheme = SCHEME.matcher(headers.value(i));
      boolean hidden =
          CREDENTIAL_HEADERS.contains(name.toLowerCase(Locale.ROOT))
              || (login && !HARMLESS.matcher(name).matches());
      lines.add(
          new HeaderLine(
              name,
              hidden ? (scheme.lookingAt() ? scheme.group() : "") + MASK : text(headers.value(i))));
    }
    return lines;
  }

  private BodyText body(Response response, boolean login) {
    long size = response.body().bytes().size();
    String text = response.body().preview(MAX_BODY_LENGTH + MARGIN);
    return login && response.isOk()
        ? body(redact(text), size, false)
        : body(text, size, size > MAX_BODY_LENGTH + MARGIN);
  }

  private BodyText body(String text, long bytes, boolean partial) {
    String masked = text(text);
    String shown =
        cut(
            masked,
            Math.min(MAX_BODY_LENGTH, Math.max(1, masked.length() - (partial ? MARGIN : 0))));
    return new BodyText(shown, bytes, partial || shown.length() < masked.length());
  }

  private static String redact(String body) {
    try {
      return body.isEmpty()
          ? ""
          : Json.print(
              eachScalar(
                  "",
                  Json.parse(body),
                  (key, scalar) -> HARMLESS.matcher(key).matches() ? scalar : MASK));
    } catch (JsonProcessingException notJson) {
      return body.matches("[\\w.\\[\\]%-]{1,40}=[^=\\s]\\S*")
          ? requireNonNull(redactForm(body))
          : MASK;
    }
  }

  private static @Nullable String redactForm(@Nullable String form) {
    return form == null
        ? null
        : Arrays.stream(form.split("&", -1))
            .map(
                pair -> {
                  String name = pair.substring(0, pair.indexOf('=') + 1);
                  return !name.isEmpty()
                          && HARMLESS.matcher(name.substring(0, name.length() - 1)).matches()
                      ? pair
                      : name + MASK;
                })
            .collect(Collectors.joining("&"));
  }

  private static @Nullable Object eachScalar(
      String key, @Nullable Object value, BiFunction<String, Object, Object> change) {
    if (value instanceof Map<?, ?> object) {
      Map<String, @Nullable Object> changed = new LinkedHashMap<>();
      object.forEach(
          (name, inner) ->
              changed.put(String.valueOf(name), eachScalar(String.valueOf(name), inner, change)));
      return changed;
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> changed = new ArrayList<>();
      list.forEach(item -> changed.add(eachScalar(key, item, change)));
      return changed;
    }
    return value == null || value instanceof Boolean
        ? value
        : change.apply(key, value instanceof Number ? value : value.toString());
  }

  private static String curl(
      String method, String url, List<HeaderLine> headers, @Nullable BodyText body) {
    StringJoiner command = new StringJoiner(" \\\n  ");
    boolean plain = method.equals("GET") && body == null;
    command.add(
        "curl "
            + (url.matches(".*[\\[\\]{}].*") ? "--globoff " : "")
            + (plain ? "" : "-X " + method + " ")
            + quote(url));
    headers.forEach(header -> command.add("-H " + quote(header.name() + ": " + header.value())));
    return (body == null ? command : command.add("--data-raw " + quote(body.text()))).toString();
  }

  private static String quote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
