package dev.headwater.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.run.Exchange;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.Cookie;
import org.jspecify.annotations.Nullable;

/** Finds the secrets in a read that its manifest does not mark, and tells a redactor of them. */
record UnmarkedSecrets(Redactor redactor) {
  private static final Pattern SCHEME = Pattern.compile("^[A-Za-z]+ +(?=\\S+$)");

  /** A recorded exchange lacks its cookies and its URL's login, but the config would not. */
  void findLeftOut(Exchange exchange) {
    Request request = exchange.request();
    addIfDistinctive(request.url().username());
    redactor.add(request.url().password());
    for (String cookies : request.headers().values("Cookie")) {
      for (String cookie : cookies.split(";", -1)) {
        addIfDistinctive(cookie.substring(cookie.indexOf('=') + 1).strip());
      }
    }
    Response response = exchange.response();
    if (response != null) {
      Cookie.parseAll(request.url(), response.headers())
          .forEach(cookie -> addIfDistinctive(cookie.value()));
    }
  }

  void findByName(@Nullable Object value) {
    Scalars.forEach(value, this::addIfNamedSecret);
  }

  void findByName(RecordedExchange exchange, boolean login) {
    findByName(exchange.request().parts());
    exchange.headers().forEach(header -> addIfNamedSecret(header.getFirst(), header.getSecond()));
    if (login) {
      findByName(Redactor.parsed(new String(exchange.body().get(), UTF_8)));
    }
  }

  /** What differs between a request and its rehearsal with stand-ins was made from a secret. */
  static List<String> derivedIn(
      RecordedRequest real, Set<String> differing, RecordedRequest rehearsed) {
    List<String> derived = new ArrayList<>();
    Map<String, String> realParts = real.parts();
    for (String part : differing) {
      String value = realParts.getOrDefault(part, "");
      String other = rehearsed.parts().getOrDefault(part, "");
      derived.add(value);
      Redactor.TOKEN_LIKE
          .matcher(value)
          .results()
          .map(token -> token.group())
          .filter(token -> !other.contains(token))
          .forEach(derived::add);
    }
    return derived;
  }

  private void addIfNamedSecret(String name, Object value) {
    if (value instanceof String text && SecretNames.looksSecret(name)) {
      addIfDistinctive(SCHEME.matcher(text).replaceFirst(""));
    }
  }

  private void addIfDistinctive(String secret) {
    if (secret.length() >= Secrets.DISTINCTIVE_LENGTH) {
      redactor.add(secret);
    }
  }
}
