package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlObject.ofType;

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
            ofType("BearerAuthenticator")
                .with("api_token", manifest.input("api_token", true, token)));
  }

  /** Without a password, the user name is an API key. */
  static Candidate basic(@Nullable String user, @Nullable String password, String evidence) {
    boolean keyOnly = "".equals(password);
    return candidate(
        "basic",
        "User name and password",
        evidence,
        manifest ->
            ofType("BasicHttpAuthenticator")
                .with("username", manifest.input(keyOnly ? "api_key" : "username", true, user))
                .with("password", keyOnly ? null : manifest.input("password", true, password)));
  }

  static Candidate apiKey(
      boolean inHeader, String name, String prefix, @Nullable String key, String evidence) {
    String place = inHeader ? "header" : "request_parameter";
    return candidate(
        (inHeader ? "header:" : "query:") + name,
        "API key in the " + (inHeader ? "header " : "query parameter ") + name,
        evidence,
        manifest ->
            ofType("ApiKeyAuthenticator")
                .with("api_token", prefix + manifest.input("api_key", true, key))
                .with("inject_into", StreamDraft.requestOption(place, name)));
  }

  static Candidate oauth(String tokenUrl, boolean forUser, String evidence) {
    return candidate(
        "oauth",
        "OAuth 2.0",
        evidence,
        manifest ->
            ofType("OAuthAuthenticator")
                .with("token_refresh_endpoint", YamlWriter.literal(tokenUrl))
                .with("client_id", manifest.input("client_id", false, null))
                .with("client_secret", manifest.input("client_secret", true, null))
                .with("refresh_token", forUser ? manifest.input("refresh_token", true, null) : null)
                .with("grant_type", forUser ? null : "client_credentials"));
  }

  private static Candidate candidate(
      String id, String label, String evidence, Function<ManifestDraft, Object> authenticator) {
    return new Candidate(
        id,
        label,
        evidence,
        (manifest, stream) ->
            manifest.requester.put("authenticator", authenticator.apply(manifest)));
  }
}
