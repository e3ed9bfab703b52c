package dev.headwater.tools.publish;

import static com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_TRAILING_TOKENS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.cloud.tools.jib.api.Credential;
import com.google.cloud.tools.jib.api.ImageReference;
import dev.headwater.failure.Failure;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Credentials;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Reads from a registry, logged in for one repository. Jib can neither list tags nor give up on a
 * dead host in less than a minute, so everything before the build goes through this.
 */
final class RegistrySession {
  private static final Pattern PARAMETER = Pattern.compile("(\\w+)=\"([^\"]*)\"");
  private static final int MAX_DOCUMENT_BYTES = 8 << 20;
  private static final ObjectReader JSON =
      new ObjectMapper().readerFor(JsonNode.class).with(FAIL_ON_TRAILING_TOKENS);

  private final Transport transport;
  private final ImageReference image;
  private final RegistryLogin login;
  private final String actions;
  private final HttpUrl api;
  private @Nullable String authorization;

  /**
   * Finds out whether the registry is there, and how it is spoken to.
   *
   * @param actions what a token must allow: {@code pull}, or {@code pull,push}
   */
  RegistrySession(
      Transport network,
      ImageReference image,
      RegistryLogin login,
      String actions,
      boolean insecure) {
    Credential credential = login.credential();
    this.transport =
        new Redirects(network, text -> credential != null && text.contains("refresh_token="));
    this.image = image;
    this.login = login;
    this.actions = actions;
    this.api = connect(insecure);
  }

  /** The image with this tag or digest, for Jib. */
  JibJob.Image image(String qualifier) {
    Credential credential = login.credential();
    return new JibJob.Image(
        ImageReference.of(image.getRegistry(), image.getRepository(), qualifier)
            .toStringWithQualifier(),
        !api.isHttps(),
        credential == null ? null : credential.getUsername(),
        credential == null ? null : credential.getPassword());
  }

  HttpUrl url(String pathInRepository) {
    return HttpUrl.get(api + image.getRepository() + "/" + pathInRepository);
  }

  /** Returns a success or a 404, and throws for anything else. */
  Response get(HttpUrl url, String accept) {
    Response response = send(url, accept);
    String challenge = response.header("WWW-Authenticate");
    if (response.status() == 401 && challenge != null && isOwn(response.request().url())) {
      response.close();
      authorization = answer(challenge);
      response = send(url, accept);
    }
    if (response.isOk() || response.status() == 404) {
      return response;
    }
    throw refusal(response);
  }

  /** Throws unless the repository has something at this path. */
  Response require(String path, String accept) {
    Response response = get(url(path), accept);
    if (!response.isOk()) {
      response.close();
      String missing = path.substring(path.indexOf('/') + 1);
      throw Failure.config(
          null,
          "%s has no %s in %s".formatted(image.getRegistry(), missing, image.getRepository()));
    }
    return response;
  }

  JsonNode json(Response response) {
    try {
      return JSON.readValue(response.body().preview(MAX_DOCUMENT_BYTES));
    } catch (JsonProcessingException notJson) {
      throw Failure.config(
          null, image.getRegistry() + " does not answer as an image registry does; check its name");
    }
  }

  private HttpUrl connect(boolean insecure) {
    HttpUrl secure = HttpUrl.parse("https://" + image.getRegistry() + "/v2/");
    if (secure == null) {
      throw Failure.config(null, image.getRegistry() + " is not a host and port");
    }
    try {
      return ping(secure);
    } catch (IOException failed) {
      boolean noTls = failed instanceof SSLException && !isUntrusted(failed);
      if (insecure && (noTls || failed instanceof ConnectException)) {
        try {
          return ping(HttpUrl.get("http://" + image.getRegistry() + "/v2/"));
        } catch (IOException alsoFailed) {
          throw unreachable(alsoFailed);
        }
      }
      throw noTls
          ? new Failure(
              PublishError.PLAIN_HTTP, null, image.getRegistry() + " does not speak HTTPS")
          : unreachable(failed);
    }
  }

  private HttpUrl ping(HttpUrl url) throws IOException {
    transport.send(new Request("GET", url, Headers.of(), "")).close();
    return url;
  }

  private String answer(String challenge) {
    Credential credential = login.credential();
    String basic =
        credential == null
            ? null
            : Credentials.basic(credential.getUsername(), credential.getPassword(), UTF_8);
    if (challenge.toLowerCase(Locale.ROOT).startsWith("bearer")) {
      return "Bearer " + token(challenge, basic);
    } else if (basic == null) {
      throw refusedLogin();
    }
    return basic;
  }

  private String token(String challenge, @Nullable String basic) {
    Map<String, String> offered = new HashMap<>();
    PARAMETER
        .matcher(challenge)
        .results()
        .forEach(pair -> offered.put(pair.group(1), pair.group(2)));
    HttpUrl realm = HttpUrl.parse(offered.getOrDefault("realm", ""));
    if (realm == null || (api.isHttps() && !realm.isHttps())) {
      throw Failure.config(null, image.getRegistry() + " names no HTTPS address to log in at");
    }
    HttpUrl.Builder url =
        realm
            .newBuilder()
            .addQueryParameter("service", offered.getOrDefault("service", image.getRegistry()))
            .addQueryParameter("scope", "repository:" + image.getRepository() + ":" + actions);
    Credential credential = login.credential();
    Request request;
    if (credential != null && credential.isOAuth2RefreshToken()) {
      url.addQueryParameter("client_id", "headwater")
          .addQueryParameter("grant_type", "refresh_token")
          .addQueryParameter("refresh_token", credential.getPassword());
      Headers form = Headers.of("Content-Type", "application/x-www-form-urlencoded");
      request = new Request("POST", realm, form, String.valueOf(url.build().encodedQuery()));
    } else {
      Headers headers = basic == null ? Headers.of() : Headers.of("Authorization", basic);
      request = new Request("GET", url.build(), headers, "");
    }
    try (Response response = send(request)) {
      if (!response.isOk()) {
        throw refusal(response);
      }
      JsonNode granted = json(response);
      String token = granted.path(granted.has("token") ? "token" : "access_token").textValue();
      if (token != null && token.matches("\\p{Graph}+")) {
        return token;
      }
      throw refusedLogin();
    }
  }

  private Response send(HttpUrl url, String accept) {
    Headers.Builder headers = new Headers.Builder().add("Accept", accept);
    if (authorization != null && isOwn(url)) {
      headers.add("Authorization", authorization);
    }
    return send(new Request("GET", url, headers.build(), ""));
  }

  private Response send(Request request) {
    try {
      return transport.send(request);
    } catch (IOException failed) {
      throw unreachable(failed);
    }
  }

  private boolean isOwn(HttpUrl url) {
    return api.equals(url.resolve("/v2/"));
  }

  private Failure refusal(Response response) {
    try (response) {
      int status = response.status();
      String path = response.request().url().encodedPath();
      return status == 401 || status == 403
          ? refusedLogin()
          : Failure.system(
              null,
              "%s answered %s for %s; try again later"
                  .formatted(image.getRegistry(), status, path));
    }
  }

  Failure refusedLogin() {
    return login.refusedBy(image.getRegistry(), image.getRepository());
  }

  private Failure unreachable(IOException cause) {
    String reason;
    if (isUntrusted(cause)) {
      reason = "its certificate is not trusted for this name; set SSL_CERT_FILE to its authority's";
    } else if (cause instanceof UnknownHostException) {
      reason = "no such host is known; check the name and your network";
    } else if (cause instanceof ConnectException) {
      reason = "the connection was refused; check the host, the port and any proxy";
    } else {
      reason = requireNonNullElse(cause.getMessage(), cause.toString());
    }
    return Failure.config(null, "cannot reach the registry " + image.getRegistry() + ": " + reason);
  }

  private static boolean isUntrusted(IOException failure) {
    return failure instanceof SSLPeerUnverifiedException
        || failure.getCause() instanceof CertificateException;
  }
}
