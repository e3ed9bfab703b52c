package dev.headwater.server.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The two requests of one code flow: as advanced_auth spells them out, or the standard ones with
 * PKCE.
 */
final class CodeFlow {
  private static final int RANDOM_LENGTH = 64;
  private static final Pattern INNERMOST = Pattern.compile("\\{\\{([^{}]*)}}");
  private static final Pattern VARIABLE =
      Pattern.compile(
          "(client_id|client_secret|redirect_uri|scope|state|auth_code)_(key|value|param)");

  private final OAuthClient client;
  private final @Nullable String givenConsentUrl;
  private final String verifier = RandomStringUtils.secure().nextAlphanumeric(RANDOM_LENGTH);
  private final Map<String, String> values = new HashMap<>();

  CodeFlow(OAuthClient client, AuthorizationRequest request, String redirectUri) {
    this.client = client;
    this.givenConsentUrl = StringUtils.stripToNull(request.consentUrl());
    values.put("client_id", client.id());
    values.put("redirect_uri", redirectUri);
    values.put("state", RandomStringUtils.secure().nextAlphanumeric(RANDOM_LENGTH));
    values.put("scope", StringUtils.getIfBlank(request.scope(), client::scope));
    if (!client.declared().containsKey("access_token_url")) {
      url(client.tokenEndpoint(), "The authenticator's token_refresh_endpoint");
    }
  }

  OAuthClient client() {
    return client;
  }

  String state() {
    return value("state");
  }

  String codeName() {
    return key("auth_code");
  }

  /** The browser gets this, so the client's secret is not yet among the values. */
  String consentUrl() {
    if (givenConsentUrl == null
        && client.declared().get("consent_url") instanceof String declared) {
      return url(fill(declared), "The spec's consent_url").toString();
    } else if (givenConsentUrl == null) {
      throw ApiException.invalid(
          "Enter the URL of the provider's consent page. Its documentation may call it the authorization endpoint.");
    }
    HttpUrl.Builder url =
        url(givenConsentUrl, "The consent page")
            .newBuilder()
            .setQueryParameter("response_type", "code");
    for (String name : List.of("client_id", "redirect_uri", "state", "scope")) {
      if (!value(name).isEmpty()) {
        url.setQueryParameter(key(name), value(name));
      }
    }
    return url.setQueryParameter("code_challenge", challenge(verifier))
        .setQueryParameter("code_challenge_method", "S256")
        .toString();
  }

  Request tokenRequest(String code) {
    values.put("auth_code", code);
    values.put("client_secret", client.secret());
    Map<String, @Nullable Object> declared = client.declared();
    Headers.Builder headers = new Headers.Builder().set("Accept", "application/json");
    Map<String, String> form = filled(declared.get("access_token_params"));
    String endpoint = client.tokenEndpoint();
    if (declared.get("access_token_url") instanceof String own) {
      endpoint = fill(own);
      setAll(headers, filled(declared.get("access_token_headers")));
    } else {
      setAll(headers, client.tokenHeaders());
    }
    HttpUrl url = url(endpoint, "The token endpoint");
    if (form.isEmpty() && url.queryParameter(codeName()) == null) {
      form.put("grant_type", "authorization_code");
      List<String> names =
          headers.get("Authorization") == null
              ? List.of("auth_code", "redirect_uri", "client_id", "client_secret")
              : List.of("auth_code", "redirect_uri");
      names.forEach(name -> form.put(key(name), value(name)));
    }
    if (givenConsentUrl != null) {
      form.put("code_verifier", verifier);
    }
    if (requireNonNullElse(headers.get("Content-Type"), "").contains("json")) {
      return new Request("POST", url, headers.build(), Json.print(form));
    }
    StringJoiner body = new StringJoiner("&");
    form.forEach((name, value) -> body.add(Urls.encode(name) + "=" + Urls.encode(value)));
    headers.set("Content-Type", "application/x-www-form-urlencoded");
    return new Request("POST", url, headers.build(), body.toString());
  }

  private static void setAll(Headers.Builder headers, Map<String, String> pairs) {
    for (Map.Entry<String, String> pair : pairs.entrySet()) {
      try {
        headers.set(pair.getKey(), pair.getValue().strip());
      } catch (IllegalArgumentException malformed) {
        // Its message would quote the value.
        throw ApiException.invalid(
            "The header \"" + pair.getKey() + "\" holds a character that HTTP does not allow.");
      }
    }
  }

  private Map<String, String> filled(@Nullable Object pairs) {
    Map<String, String> filled = new LinkedHashMap<>();
    Values.objectOrEmpty(pairs)
        .forEach((name, value) -> filled.put(fill(name), fill(String.valueOf(value))));
    return filled;
  }

  /** Placeholders nest one level, as in {@code {{ {{state_value}} | urlEncoder }}}. */
  private String fill(String template) {
    String once =
        INNERMOST
            .matcher(template)
            .replaceAll(inner -> Matcher.quoteReplacement(evaluate(inner.group(1), true)));
    return INNERMOST
        .matcher(once)
        .replaceAll(outer -> Matcher.quoteReplacement(evaluate(outer.group(1), false)));
  }

  private String evaluate(String placeholder, boolean isVariable) {
    int bar = placeholder.lastIndexOf('|');
    String operand = (bar < 0 ? placeholder : placeholder.substring(0, bar)).strip();
    String text = isVariable ? variable(operand) : operand;
    String filter = bar < 0 ? "" : placeholder.substring(bar + 1).strip();
    return switch (filter.toLowerCase(Locale.ROOT)) {
      case "" -> text;
      case "urlencoder", "urlencode" -> Urls.encode(text);
      case "base64encoder", "b64encode" -> ByteString.encodeUtf8(text).base64();
      case "codechallenges256" -> challenge(text);
      default ->
          throw ApiException.invalid(
              "The IDE does not know the filter \"" + filter + "\" in advanced_auth.");
    };
  }

  private String variable(String name) {
    Matcher known = VARIABLE.matcher(name);
    if (known.matches()) {
      return switch (known.group(2)) {
        case "key" -> key(known.group(1));
        case "value" -> value(known.group(1));
        default -> key(known.group(1)) + "=" + Urls.encode(value(known.group(1)));
      };
    }
    Object input = client.config().get(name);
    if (input == null || input.equals(client.secret())) {
      throw ApiException.invalid(
          "advanced_auth needs the test value \""
              + name
              + "\", which is not set or is the client's secret.");
    }
    return input.toString();
  }

  private String key(String name) {
    return Objects.toString(
        client.declared().get(name + "_key"), name.equals("auth_code") ? "code" : name);
  }

  private String value(String name) {
    return values.getOrDefault(name, "");
  }

  private static HttpUrl url(String text, String role) {
    HttpUrl url = HttpUrl.parse(text);
    if (url == null) {
      throw ApiException.invalid(role + " must be an http:// or https:// URL.");
    }
    return url;
  }

  private static String challenge(String text) {
    return ByteString.encodeUtf8(text).sha256().base64Url().replace("=", "");
  }
}
