package dev.headwater.tools.draft.openapi;

import dev.headwater.secret.SecretNames;
import io.swagger.v3.oas.models.security.OAuthFlow;
import io.swagger.v3.oas.models.security.OAuthFlows;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One of the alternatives that let a request in: the schemes that it must satisfy together. */
record SecurityChoice(List<Scheme> schemes) {
  static final SecurityChoice NONE = new SecurityChoice(List.of());

  /** For a description that does not say how its API is entered. */
  static final SecurityChoice BEARER =
      new SecurityChoice(
          List.of(new Scheme("bearer", Kind.BEARER, new SecurityScheme(), List.of())));

  /** From the simplest to set up and the safest, to the least so. */
  enum Kind {
    BEARER,
    HEADER,
    CLIENT_CREDENTIALS,
    BASIC,
    QUERY,
    REFRESH_TOKEN,
    /** OAuth or OpenID Connect in a flow that a connector cannot run by itself. */
    ACCESS_TOKEN,
    COOKIE,
    CERTIFICATE,
    UNKNOWN
  }

  record Scheme(String name, Kind kind, SecurityScheme described, List<String> scopes) {
    boolean isKey() {
      return kind == Kind.HEADER || kind == Kind.QUERY || kind == Kind.COOKIE;
    }

    String description() {
      return Objects.toString(described.getDescription(), "");
    }

    private String label() {
      return switch (kind) {
        case BEARER -> "Bearer token";
        case HEADER -> "API key in the header " + described.getName();
        case QUERY -> "API key in the query parameter " + described.getName();
        case COOKIE -> "API key in the cookie " + described.getName();
        case BASIC -> "User name and password";
        case CLIENT_CREDENTIALS -> "OAuth 2.0 with client credentials";
        case REFRESH_TOKEN -> "OAuth 2.0 with a refresh token";
        case ACCESS_TOKEN -> "OAuth 2.0 access token";
        case CERTIFICATE -> "Client certificate";
        case UNKNOWN -> name;
      };
    }

    /** Descriptions list as schemes what is no credential, such as the user to act as. */
    private int rank() {
      boolean doubtful =
          description().toLowerCase(Locale.ROOT).contains("deprecated")
              || (isKey() && !SecretNames.mayBeSecretInRequest(described.getName()));
      List<Kind> kinds = List.of(Kind.values());
      return kinds.indexOf(kind) + (doubtful ? kinds.size() : 0);
    }
  }

  static SecurityChoice of(SecurityRequirement requirement, References references) {
    List<Scheme> schemes = new ArrayList<>();
    requirement.forEach(
        (name, scopes) -> {
          SecurityScheme scheme =
              Objects.requireNonNullElseGet(references.scheme(name), SecurityScheme::new);
          schemes.add(
              new Scheme(name, kindOf(scheme), scheme, scopes == null ? List.of() : scopes));
        });
    return new SecurityChoice(schemes);
  }

  String id() {
    return schemes.isEmpty()
        ? "none"
        : schemes.stream().map(Scheme::name).collect(Collectors.joining("+"));
  }

  String label() {
    return schemes.isEmpty()
        ? "No authentication"
        : schemes.stream().map(Scheme::label).collect(Collectors.joining(", and "));
  }

  /** The lowest is proposed. An anonymous request comes last, since it may see fewer rows. */
  int rank() {
    return schemes.stream()
        .mapToInt(scheme -> scheme.kind() == Kind.UNKNOWN ? Integer.MAX_VALUE - 1 : scheme.rank())
        .max()
        .orElse(Integer.MAX_VALUE);
  }

  private static Kind kindOf(SecurityScheme scheme) {
    if (scheme.getType() == null) {
      return Kind.UNKNOWN;
    }
    return switch (scheme.getType()) {
      case HTTP ->
          switch (Objects.toString(scheme.getScheme(), "").toLowerCase(Locale.ROOT)) {
            case "basic" -> Kind.BASIC;
            case "bearer" -> Kind.BEARER;
            default -> Kind.UNKNOWN;
          };
      case APIKEY ->
          scheme.getIn() == null || scheme.getName() == null
              ? Kind.UNKNOWN
              : Kind.valueOf(scheme.getIn().name());
      case OAUTH2 -> kindOf(Objects.requireNonNullElseGet(scheme.getFlows(), OAuthFlows::new));
      case OPENIDCONNECT -> Kind.ACCESS_TOKEN;
      case MUTUALTLS -> Kind.CERTIFICATE;
    };
  }

  private static Kind kindOf(OAuthFlows flows) {
    if (hasTokenUrl(flows.getAuthorizationCode())) {
      return Kind.REFRESH_TOKEN;
    }
    return hasTokenUrl(flows.getClientCredentials()) ? Kind.CLIENT_CREDENTIALS : Kind.ACCESS_TOKEN;
  }

  private static boolean hasTokenUrl(@Nullable OAuthFlow flow) {
    return flow != null && flow.getTokenUrl() != null;
  }
}
