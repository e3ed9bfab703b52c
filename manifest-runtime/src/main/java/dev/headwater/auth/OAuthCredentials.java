package dev.headwater.auth;

import static java.util.Objects.requireNonNull;

import dev.headwater.decoding.LazyJson;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.NamedValues;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.IsoDatetimes;
import dev.headwater.tokens.SharedToken;
import dev.headwater.tokens.Token;
import dev.headwater.tokens.TokenKeeper;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps an OAuth access token fresh. Streams that would ask for the same token share one. */
final class OAuthCredentials implements Credentials {
  private static final int MAX_KEY_DEPTH = 5;
  private static final Duration ASSUMED_LIFETIME = Duration.ofHours(1);

  private final OAuthAuthenticator spec;
  private final @Nullable RefreshTokenUpdater updater;
  private final Scope scope;
  private final Run run;
  private final SharedToken shared;
  private final @Nullable Jwts assertions;

  OAuthCredentials(OAuthAuthenticator spec, Context context) {
    this.spec = spec;
    this.updater = spec.refreshTokenUpdater();
    this.scope = context.scope();
    this.run = context.run();
    this.assertions =
        spec.useProfileAssertion() ? new Jwts(requireNonNull(spec.profileAssertion()), run) : null;
    // With an updater, the config has one place for the token, whichever declaration fills it.
    Object identity =
        updater == null
            ? TokenIdentity.of(List.of(spec), run)
            : List.of(updater.accessTokenConfigPath(), spec.accessTokenName().source());
    this.shared = run.tokens().sharedToken(identity);
  }

  @Override
  public void addTo(RequestParts parts, Context context) {
    shared.beginWith(this::stored);
    String token =
        shared.current(() -> spec.tokenRefreshEndpoint() == null ? stored() : refresh(context));
    if (token.isEmpty()) {
      throw Failure.config(
          spec.location(),
          "there is no access token, and no \"token_refresh_endpoint\" to get one");
    }
    parts.noteToken(token);
    Authenticators.authorize(parts, "Bearer", token, spec.location());
  }

  @Override
  public boolean renew(String refused, Context context) {
    if (spec.tokenRefreshEndpoint() == null) {
      return false;
    }
    shared.replace(refused, () -> refresh(context));
    return true;
  }

  @Override
  public boolean renewsUnasked() {
    return true;
  }

  private Token stored() {
    String text =
        updater == null
            ? spec.accessTokenValue().textOrEmpty(scope)
            : RefreshTokenUpdater.read(updater.accessTokenConfigPath(), run);
    String expiry =
        updater == null
            ? spec.tokenExpiryDate().textOrEmpty(scope)
            : RefreshTokenUpdater.read(updater.tokenExpiryDateConfigPath(), run);
    OffsetDateTime end = text.isEmpty() ? null : timeIn(expiry);
    return run.tokens()
        .lasting(text, end == null ? Duration.ZERO : Duration.between(run.now(), end));
  }

  private Token refresh(Context context) {
    Transport network = TokenCalls.network(context);
    return updater == null && spec.refreshToken() == null
        ? request(network, context)
        : run.rotations().complete(network, guarded -> request(guarded, context));
  }

  private Token request(Transport network, Context context) {
    Scope now = scope.atOneInstant();
    String refreshToken = assertions == null ? refreshToken(now) : null;
    Map<String, @Nullable Object> headers = NamedValues.verbatim(spec.refreshRequestHeaders(), now);
    run.secrets().add(headers.get("Authorization"));
    Map<String, @Nullable Object> form =
        assertions == null
            ? form(now, refreshToken, !headers.containsKey("Authorization"))
            : assertionForm(assertions, now);
    RequestParts parts = new RequestParts();
    parts.addAll(InjectInto.HEADER, headers, spec.location());
    if (parts.declaresJson() && !spec.sendRefreshRequestAsQueryParams()) {
      // A form spells booleans as text, which JSON need not.
      for (var field : Values.objectOrEmpty(spec.refreshRequestBody().literal()).entrySet()) {
        if (field.getValue() instanceof Boolean written) {
          form.replace(field.getKey(), written.toString(), written);
        }
      }
    }
    parts.addAll(
        spec.sendRefreshRequestAsQueryParams()
            ? InjectInto.REQUEST_PARAMETER
            : InjectInto.BODY_DATA,
        form,
        spec.location());
    String endpoint = requireNonNull(spec.tokenRefreshEndpoint()).text(now);
    if (updater != null && Python.truthy(refreshToken)) {
      run.prepareToAnnounce(updater.refreshTokenConfigPath());
    }
    try (Response response =
        TokenCalls.send(network, "POST", endpoint, parts, List.of(), context, spec.location())) {
      Object body = LazyJson.viewOrNull(response.body());
      if (spec.refreshErrors().include(response.status(), body)) {
        throw Failure.config(
            spec.location(),
            "the refresh token is invalid or has expired; authorize again and put the new one in the config");
      }
      TokenCalls.requireOk(response, Failure.Kind.SYSTEM_ERROR, context, spec.location());
      return accept(body, refreshToken);
    }
  }

  private @Nullable String refreshToken(Scope now) {
    TokenKeeper keeper = run.rotations().keeper();
    if (updater != null) {
      return keeper.newest(RefreshTokenUpdater.read(updater.refreshTokenConfigPath(), run));
    }
    return spec.refreshToken() == null ? null : keeper.newest(spec.refreshToken().text(now));
  }

  private Map<String, @Nullable Object> form(
      Scope now, @Nullable String refreshToken, boolean withClient) {
    Map<String, @Nullable Object> form =
        Values.objectOf(spec.grantTypeName().text(now), spec.grantType().text(now));
    String clientSecret = clientValue("client_secret", spec.clientSecret(), now);
    if (withClient) {
      form.put(spec.clientIdName().text(now), clientValue("client_id", spec.clientId(), now));
      form.put(spec.clientSecretName().text(now), clientSecret);
    }
    form.put(refreshTokenName(now), refreshToken);
    run.secrets().add(Arrays.asList(clientSecret, refreshToken));
    if (!spec.scopes().isEmpty()) {
      form.put("scopes", spec.scopes());
    }
    NamedValues.query(spec.refreshRequestBody(), now).forEach(form::putIfAbsent);
    return form;
  }

  private String refreshTokenName(Scope now) {
    return updater == null ? spec.refreshTokenName().text(now) : updater.refreshTokenName();
  }

  private Map<String, @Nullable Object> assertionForm(Jwts jwts, Scope now) {
    Map<String, @Nullable Object> form =
        Values.objectOf(
            spec.grantTypeName().text(now), "urn:ietf:params:oauth:grant-type:jwt-bearer");
    form.put("assertion", jwts.current(now));
    return form;
  }

  // With an updater, the usual place in the config wins over the manifest, as in Airbyte's runtime.
  private String clientValue(String key, @Nullable Template declared, Scope now) {
    String usual =
        updater == null ? "" : RefreshTokenUpdater.read(List.of("credentials", key), run);
    return !usual.isEmpty() || declared == null ? usual : declared.text(now);
  }

  private Token accept(@Nullable Object body, @Nullable String sent) {
    String name = spec.accessTokenName().text(scope);
    Object accessToken = find(body, name, 0);
    Object refreshToken = refreshTokenIn(body);
    run.secrets().add(Arrays.asList(accessToken, refreshToken, find(body, "refresh_token", 0)));
    // Before anything can fail: the token that was sent is spent, whatever else the answer lacks.
    if (sent != null && !sent.isEmpty() && refreshToken instanceof String successor) {
      keep(sent, successor);
    }
    if (!Python.truthy(accessToken)) {
      String found =
          body == null ? "is not JSON" : "has only " + Values.objectOrEmpty(body).keySet();
      throw Failure.system(
          spec.location(), "the token response lacks \"" + name + "\": it " + found);
    }
    OffsetDateTime now = run.now();
    OffsetDateTime expiry = expiryOf(find(body, spec.expiresInName().text(scope), 0), now);
    if (updater != null) {
      updater.save(Python.str(accessToken), refreshToken, expiry, run);
    }
    return run.tokens().lasting(Python.str(accessToken), Duration.between(now, expiry));
  }

  private @Nullable Object refreshTokenIn(@Nullable Object body) {
    String name = refreshTokenName(scope);
    if (updater != null) {
      return find(body, name, 0);
    }
    // Under another grant, what was sent may be a key or a password, which nothing replaces.
    if (!spec.grantType().text(scope).toLowerCase(Locale.ROOT).contains("refresh")) {
      return null;
    }
    // This name is the request's. One such as "token" or "code" means something else in an answer.
    Object named = name.toLowerCase(Locale.ROOT).contains("refresh") ? find(body, name, 0) : null;
    return named == null ? find(body, "refresh_token", 0) : named;
  }

  private void keep(String sent, String successor) {
    if (successor.isEmpty() || successor.equals(sent)) {
      return;
    }
    boolean kept = run.rotations().keeper().keep(sent, successor);
    if (updater != null || run.isConfigStandIn()) {
      return;
    }
    if (kept) {
      run.listener().tokenKept(spec.location());
    } else {
      run.warnOnce(
          spec.location()
              + ": the provider sent a new refresh token, which is not saved; if the old one stops working, take it from the config and add \"refresh_token_updater\"");
    }
  }

  // An expiry that cannot be read must not lose the tokens beside it. A 401 renews them anyway.
  private OffsetDateTime expiryOf(@Nullable Object stated, OffsetDateTime now) {
    OffsetDateTime expiry;
    if (spec.tokenExpiryDateFormat().isEmpty()) {
      BigDecimal seconds = Values.exactNumber(stated);
      expiry = seconds == null ? null : now.plusSeconds((int) seconds.doubleValue());
    } else {
      expiry = timeIn(Python.str(stated));
    }
    if (expiry == null && stated != null) {
      run.warnOnce(
          "%s: cannot read the token's expiry %s; assuming one hour"
              .formatted(spec.location(), Python.repr(stated)));
    }
    return expiry == null ? now.plus(ASSUMED_LIFETIME) : expiry;
  }

  private @Nullable OffsetDateTime timeIn(String text) {
    if (text.matches("[0-9]{1,10}")) {
      return Instant.ofEpochSecond(Long.parseLong(text)).atOffset(ZoneOffset.UTC);
    }
    try {
      return IsoDatetimes.parse(text);
    } catch (DateTimeException notIso) {
      return text.isEmpty() ? null : DatetimeFormat.of(spec.tokenExpiryDateFormat()).tryParse(text);
    }
  }

  private static @Nullable Object find(@Nullable Object value, String key, int depth) {
    Map<String, @Nullable Object> object = Values.objectOrEmpty(value);
    if (object.containsKey(key) || depth > MAX_KEY_DEPTH) {
      return object.get(key);
    }
    for (Object inner : object.isEmpty() ? Values.listOrEmpty(value) : object.values()) {
      Object found = find(inner, key, depth + 1);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
