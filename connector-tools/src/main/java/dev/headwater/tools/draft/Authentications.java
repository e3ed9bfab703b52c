package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlWriter.object;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ways to authenticate. Each puts its credentials into secret inputs. */
final class Authentications {
  private Authentications() {}

  static Candidate bearer(@Nullable String token, String evidence) {
    return candidate(
        "bearer",
        "Bearer token",
        evidence,
        manifest ->
            object(
                "type",
                "BearerAuthenticator",
                "api_token",
                manifest.input("api_token", true, token)));
  }

  /** Without a password, the user name is an API key. */
  static Candidate basic(@Nullable String user, @Nullable String password, String evidence) {
    return candidate(
        "basic",
        "User name and password",
        evidence,
        manifest ->
            "".equals(password)
                ? object(
                    "type",
                    "BasicHttpAuthenticator",
                    "username",
                    manifest.input("api_key", true, user))
                : object(
                    "type",
                    "BasicHttpAuthenticator",
                    "username",
                    manifest.input("username", true, user),
                    "password",
                    manifest.input("password", true, password)));
  }

  static Candidate apiKey(
      boolean inHeader, String name, String prefix, @Nullable String key, String evidence) {
    return candidate(
        (inHeader ? "header:" : "query:") + name,
        "API key in the " + (inHeader ? "header " : "query parameter ") + name,
        evidence,
        manifest ->
            object(
                "type",
                "ApiKeyAuthenticator",
                "api_token",
                prefix + manifest.input("api_key", true, key),
                "inject_into",
                object(
                    "type",
                    "RequestOption",
                    "inject_into",
                    inHeader ? "header" : "request_parameter",
                    "field_name",
                    YamlWriter.literal(name))));
  }

  static Candidate oauth(String tokenUrl, boolean forUser, String evidence) {
    return candidate(
        "oauth",
        "OAuth 2.0",
        evidence,
        manifest ->
            object(
                "type",
                "OAuthAuthenticator",
                "token_refresh_endpoint",
                YamlWriter.literal(tokenUrl),
                "client_id",
                manifest.input("client_id", false, null),
                "client_secret",
                manifest.input("client_secret", true, null),
                "refresh_token",
                forUser ? manifest.input("refresh_token", true, null) : null,
                "grant_type",
                forUser ? null : "client_credentials"));
  }

  private static Candidate candidate(
      String id, String label, String evidence, Function<ManifestDraft, Object> authenticator) {
    return new Candidate(
        id,
        label,
        evidence,
        (manifest, stream) ->
            manifest.requester().put("authenticator", authenticator.apply(manifest)));
  }
}
