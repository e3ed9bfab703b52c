package dev.headwater.server.runs;

import static dev.headwater.secret.Secrets.MASK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.run.Exchange;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.RunApi.BodyText;
import dev.headwater.server.api.RunApi.HeaderLine;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.value.Json;
import dev.headwater.value.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Shows an exchange as the API sends it: masked, cut to size, and with a cURL command. */
public record ExchangeView(Secrets secrets) {

  private static final int MAX_BODY_LENGTH = 1 << 20;
  // A secret that straddles the end of what is read must not be shown in part.
  private static final int MARGIN = 1 << 14;

  /**
   * The tokens in a login's response are not yet known as secrets, and never are if the manifest
   * looks for them in the wrong place, so a login shows little more than its keys.
   */
  public HttpExchange of(Exchange exchange, boolean login) {
    Request request = exchange.request();
    Response response = exchange.response();
    HttpUrl.Builder target = request.url().newBuilder().username("").password("");
    String query = request.url().encodedQuery();
    if (login && query != null) {
      target.encodedQuery(redactForm(query));
    }
    String url = secrets.mask(target.toString());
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
        response == null ? secrets.mask(exchange.problem()) : null,
        exchange.elapsed().toMillis(),
        curl(request.method(), url, headers, body));
  }

  /** The start of a text, which never ends in half of a character. */
  public static String cut(String text, int length) {
    return text.length() <= length
        ? text
        : text.substring(
            0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
  }

  private List<HeaderLine> headers(Headers headers, boolean login) {
    List<HeaderLine> lines = new ArrayList<>();
    for (int i = 0; i < headers.size(); i++) {
      String name = headers.name(i);
      String value = headers.value(i);
      boolean hidden =
          SecretNames.isCredentialHeader(name) || (login && !SecretNames.isShownOfLogin(name));
      String scheme = value.substring(0, value.length() - Secrets.withoutScheme(value).length());
      lines.add(new HeaderLine(name, hidden ? scheme + MASK : secrets.mask(value)));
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
    String masked = secrets.mask(text);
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
              Scalars.map(
                  Json.parse(body),
                  (key, scalar) ->
                      scalar instanceof Boolean || SecretNames.isShownOfLogin(key)
                          ? scalar
                          : MASK));
    } catch (JsonProcessingException notJson) {
      return body.matches("[\\w.\\[\\]%-]{1,40}=[^=\\s]\\S*") ? redactForm(body) : MASK;
    }
  }

  private static String redactForm(String form) {
    StringJoiner pairs = new StringJoiner("&");
    for (String pair : form.split("&", -1)) {
      int equals = pair.indexOf('=');
      boolean shown = equals >= 0 && SecretNames.isShownOfLogin(pair.substring(0, equals));
      pairs.add(shown ? pair : pair.substring(0, equals + 1) + MASK);
    }
    return pairs.toString();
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
