package dev.headwater.server.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.http.ClientIdentity;
import dev.headwater.http.Request;
import dev.headwater.inspect.ClientIdentities;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.server.oauth.TokenPlaces.Grant;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One code flow: the page that asks for consent, the request that follows, and what it yields. */
final class CodeFlow {
  private static final int VERIFIER_LENGTH = 64;

  private final Map<String, @Nullable Object> config;
  private final AdvancedAuth spec;
  private final Steps steps;
  private final TokenPlaces places;
  // Those that the browser may see, so neither the client's secret nor the code.
  private final Map<Parameter, String> values = new EnumMap<>(Parameter.class);
  private final HttpUrl consentUrl;
  private final @Nullable String verifier;
  private final @Nullable ClientIdentity identity;

  /** The secrets are those of the config. */
  CodeFlow(
      Inspection manifest,
      Map<String, @Nullable Object> config,
      Secrets secrets,
      AuthorizationRequest request,
      String redirectUri) {
    this.config = config;
    List<String> path = requireNonNullElse(request.authenticator(), List.of());
    ComponentNode place = Authenticator.follow(path, manifest.root());
    Authenticator authenticator = Authenticator.in(place, manifest, config);
    AdvancedAuth written = new AdvancedAuth(manifest.root().node().at("/spec/advanced_auth"));
    boolean applies = path.isEmpty() || authenticator == null || written.serves(authenticator);
    spec = applies ? written : AdvancedAuth.NONE;
    steps = stepsOf(spec, authenticator, config, secrets);
    places = new TokenPlaces(spec, authenticator);
    places.requireAny(manifest.root().location());
    identity =
        ClientIdentities.around(authenticator == null ? place : authenticator.component(), config);

    values.put(Parameter.CLIENT_ID, steps.credential(Parameter.CLIENT_ID));
    values.put(Parameter.REDIRECT_URI, redirectUri);
    values.put(Parameter.STATE, RandomStringUtils.secure().nextAlphanumeric(steps.stateLength()));
    values.put(Parameter.SCOPE, StringUtils.getIfBlank(request.scope(), steps::scope));
    if (value(Parameter.CLIENT_ID).isEmpty()) {
      throw ApiException.invalid("The client id is empty. Enter it among the test values first.");
    }
    String page = StringUtils.stripToEmpty(request.consentUrl());
    if (page.isEmpty() && steps instanceof DeclaredSteps declared && declared.hasConsentUrl()) {
      verifier = null;
      consentUrl = url(declared.consentUrl(values), "The spec's consent_url");
    } else {
      verifier = RandomStringUtils.secure().nextAlphanumeric(VERIFIER_LENGTH);
      consentUrl =
          standardConsent(
              page.isEmpty() && authenticator != null ? authenticator.text("consent_url") : page,
              verifier);
    }
    // A mistake in it shows now, and not after the user has signed in.
    var unused = tokenRequest("code");
  }

  private static Steps stepsOf(
      AdvancedAuth spec,
      @Nullable Authenticator authenticator,
      Map<String, @Nullable Object> config,
      Secrets secrets) {
    StandardSteps standard = authenticator == null ? null : new StandardSteps(authenticator, spec);
    Node declared = spec.steps();
    if (declared != null) {
      return new DeclaredSteps(spec, declared, standard, config, secrets);
    } else if (standard == null) {
      throw ApiException.invalid(
          "The manifest does not use OAuth. Choose it as the authentication first.");
    }
    return standard;
  }

  String consentUrl() {
    return consentUrl.toString();
  }

  String state() {
    return value(Parameter.STATE);
  }

  String nameOf(Parameter parameter) {
    return steps.nameOf(parameter);
  }

  String clientSecret() {
    return steps.credential(Parameter.CLIENT_SECRET);
  }

  Request tokenRequest(String code) {
    Map<Parameter, String> all = new EnumMap<>(values);
    all.put(Parameter.AUTH_CODE, code);
    all.put(Parameter.CLIENT_SECRET, clientSecret());
    TokenRequest request = steps.tokenRequest(all);
    Request built = (verifier == null ? request : request.with("code_verifier", verifier)).build();
    ClientIdentity client = identity;
    return client == null ? built : built.sentAs(() -> client);
  }

  Grant grantIn(Map<String, @Nullable Object> answer, Instant now) {
    Grant grant = places.grantIn(answer, now);
    grant.values().putAll(spec.missingChoice(config));
    return grant;
  }

  /** The page with the parameters of RFC 6749, and of PKCE. */
  private HttpUrl standardConsent(String page, String pkceVerifier) {
    if (page.isBlank()) {
      throw ApiException.invalid(
          "Enter the URL of the provider's consent page. Its documentation may call it the authorization endpoint.");
    }
    HttpUrl.Builder url =
        url(page, "The consent page").newBuilder().setQueryParameter("response_type", "code");
    values.forEach(
        (parameter, value) -> {
          if (!value.isEmpty()) {
            url.setQueryParameter(nameOf(parameter), value);
          }
        });
    String challenge = ByteString.encodeUtf8(pkceVerifier).sha256().base64Url().replace("=", "");
    return url.setQueryParameter("code_challenge", challenge)
        .setQueryParameter("code_challenge_method", "S256")
        .build();
  }

  private String value(Parameter parameter) {
    return values.getOrDefault(parameter, "");
  }

  private static HttpUrl url(String text, String role) {
    HttpUrl url = HttpUrl.parse(text);
    if (url == null) {
      throw ApiException.invalid(role + " must be an http:// or https:// URL.");
    }
    return url;
  }
}
