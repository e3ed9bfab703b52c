package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.openapi.SecurityChoice.Kind;
import dev.headwater.tools.draft.openapi.SecurityChoice.Scheme;
import dev.headwater.tools.draft.plan.Credential;
import dev.headwater.tools.draft.plan.RequestPart;
import dev.headwater.tools.draft.plan.RequestPart.Input;
import io.swagger.v3.oas.models.security.OAuthFlow;
import io.swagger.v3.oas.models.security.OAuthFlows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The credentials that satisfy an alternative's schemes, each with its inputs. */
final class SchemeCredentials {
  // Swagger 2 has no bearer scheme, so a key's description says what comes before the key.
  private static final Pattern PREFIX =
      Pattern.compile(
          "(?i:pre(?:fix|pend))[^\"'`]{0,30}[\"'`](\\w+):? ?[\"'`]"
              + "|\\b(Bearer|[Tt]oken|Api[Kk]ey) [<{\\[]|\\b(Bearer)\\b");

  private final Inputs inputs;
  private final @Nullable String base;
  private final boolean hasOneKey;
  private final List<Credential> credentials = new ArrayList<>();
  private final Map<String, RequestPart> cookies = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  /** Also takes the base URL, which a relative token URL starts from. */
  SchemeCredentials(SecurityChoice choice, Inputs inputs, @Nullable String base) {
    this.inputs = inputs;
    this.base = base;
    hasOneKey = choice.schemes().stream().filter(Scheme::isKey).count() == 1;
    choice.schemes().stream().sorted(Comparator.comparing(Scheme::isKey)).forEach(this::add);
  }

  List<Credential> credentials() {
    return credentials;
  }

  Map<String, RequestPart> cookies() {
    return cookies;
  }

  List<String> notes() {
    return notes;
  }

  /** Whether the test values hold every input, and there is at least one. */
  boolean haveValues() {
    List<Input> needed =
        Stream.concat(
                credentials.stream().flatMap(credential -> credential.inputs().stream()),
                cookies.values().stream().map(Input.class::cast))
            .toList();
    return !needed.isEmpty()
        && needed.stream().allMatch(input -> inputs.valueOf(input.name()) != null);
  }

  /** Whether a declared parameter is one that these credentials fill. */
  boolean fill(GetParameter parameter) {
    if (parameter.isIn("cookie")) {
      return cookies.containsKey(parameter.name());
    }
    return credentials.stream()
        .filter(credential -> !(credential instanceof Credential.Certificate))
        .anyMatch(
            credential ->
                credential instanceof Credential.ApiKey key
                    ? parameter.isIn(key.inHeader() ? "header" : "query")
                        && key.name().equalsIgnoreCase(parameter.name())
                    : parameter.isIn("header")
                        && parameter.name().equalsIgnoreCase("Authorization"));
  }

  private void add(Scheme scheme) {
    boolean usesAuthorization =
        !scheme.isKey() && scheme.kind() != Kind.CERTIFICATE && scheme.kind() != Kind.UNKNOWN;
    if (usesAuthorization
        && credentials.stream().anyMatch(other -> !(other instanceof Credential.Certificate))) {
      notes.add(
          "The security scheme %s needs the header Authorization, which another already fills. It was left out."
              .formatted(scheme.name()));
      return;
    }
    switch (scheme.kind()) {
      case BEARER ->
          credentials.add(new Credential.Bearer(secret(scheme, "api_token", scheme.description())));
      case ACCESS_TOKEN -> {
        credentials.add(new Credential.Bearer(secret(scheme, "access_token", "")));
        notes.add(
            "The security scheme %s has no flow that a connector can run, so it takes an access token, which may expire."
                .formatted(scheme.name()));
      }
      case BASIC ->
          credentials.add(
              new Credential.Basic(
                  secret(scheme, "username", scheme.description()),
                  secret(scheme, "password", "")));
      case HEADER, QUERY -> credentials.add(keyOf(scheme));
      case COOKIE ->
          cookies.put(scheme.described().getName(), keyInput(scheme, scheme.description()));
      case CLIENT_CREDENTIALS, REFRESH_TOKEN -> credentials.add(oauthOf(scheme));
      case CERTIFICATE ->
          credentials.add(
              new Credential.Certificate(
                  secret(scheme, "client_certificate", "In PEM format."),
                  secret(scheme, "client_key", "In PEM format.")));
      case UNKNOWN ->
          notes.add(
              "The security scheme %s has no counterpart here. Set the authentication in the editor."
                  .formatted(scheme.name()));
    }
  }

  private Credential keyOf(Scheme scheme) {
    String name = scheme.described().getName();
    String word = name.equalsIgnoreCase("Authorization") ? prefixIn(scheme) : "";
    Input key =
        keyInput(
            scheme,
            word.isEmpty()
                ? scheme.description()
                : "The key alone. It is sent after the word " + word + ".");
    if (word.isEmpty()) {
      return new Credential.ApiKey(scheme.kind() == Kind.HEADER, name, "", key);
    }
    boolean hasOwnWord = Objects.toString(inputs.valueOf(key.name()), "").strip().contains(" ");
    return hasOwnWord
        ? new Credential.ApiKey(
            true, name, "", new Input(key.name(), true, Words.firstLine(scheme.description())))
        : new Credential.ApiKey(true, name, word + " ", key);
  }

  private static String prefixIn(Scheme scheme) {
    Matcher found = PREFIX.matcher(scheme.description());
    if (!found.find()) {
      return scheme.name().matches("(?i).*bearer.*") ? "Bearer" : "";
    }
    return Stream.of(1, 2, 3).map(found::group).filter(Objects::nonNull).findFirst().orElseThrow();
  }

  private Input keyInput(Scheme scheme, String description) {
    String own = Words.snakeCase(scheme.described().getName()).replaceFirst("^x_", "");
    return inputs.of(
        "key " + scheme.name(),
        hasOneKey && !inputs.isTaken("api_key") ? "api_key" : own,
        true,
        description);
  }

  private Credential oauthOf(Scheme scheme) {
    boolean forUser = scheme.kind() == Kind.REFRESH_TOKEN;
    OAuthFlows flows = scheme.described().getFlows();
    OAuthFlow flow = forUser ? flows.getAuthorizationCode() : flows.getClientCredentials();
    if (forUser && flow.getAuthorizationUrl() != null) {
      notes.add("To authorize, use the consent page " + absolute(flow.getAuthorizationUrl()) + ".");
    }
    return new Credential.OAuth(
        absolute(flow.getTokenUrl()),
        scheme.scopes(),
        inputs.of(scheme.name() + " client_id", "client_id", false, ""),
        secret(scheme, "client_secret", ""),
        forUser ? secret(scheme, "refresh_token", "") : null);
  }

  private String absolute(String url) {
    return Objects.toString(base == null ? null : HttpUrl.get(base + "/").resolve(url), url);
  }

  private Input secret(Scheme scheme, String name, String description) {
    return inputs.of(scheme.name() + " " + name, name, true, description);
  }
}
