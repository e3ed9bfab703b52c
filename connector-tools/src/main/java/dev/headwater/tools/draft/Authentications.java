package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlObject.ofType;

import dev.headwater.secret.Secrets;
import dev.headwater.tools.curl.CurlCommand.AwsSignature;
import dev.headwater.tools.curl.CurlCommand.ClientCertificate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** The ways to authenticate. Each puts its credentials into secret inputs. */
final class Authentications {
  private static final Pattern SCHEME = Pattern.compile("([A-Za-z][\\w-]{0,19}) +(\\S.*)");

  private Authentications() {}

  /**
   * The request's own way, if it has one, and then the usual ones.
   *
   * @param hasCredentials whether the request has any, even where no authenticator can send them
   */
  static List<Candidate> propose(
      @Nullable Candidate pasted, boolean hasCredentials, int status, @Nullable String challenge) {
    boolean refused = isRefusal(status);
    boolean accepted = status / 100 == 2;
    String asked = challenge == null ? "" : " and asks for " + challenge.split(" ", 2)[0];
    String answer = "the API answered " + status + (refused ? asked : "");
    String untried =
        "Not proven: "
            + (refused
                ? answer + "."
                : "the request did not use it. Enter it later as a test value.");
    List<Candidate> usual = new ArrayList<>();
    usual.add(bearer(null, untried));
    usual.add(apiKey(true, "X-API-Key", "", null, untried));
    usual.add(
        challenge != null && challenge.startsWith("Basic") ? 0 : usual.size(),
        basic(null, null, untried));
    Candidate none =
        Candidate.none(
            hasCredentials && pasted == null
                ? "Only the request's secret inputs"
                : "No authentication",
            "");
    if (pasted == null) {
      usual.add(
          refused ? usual.size() : 0, judged(none, accepted, answer + " to the request as it is"));
    } else {
      usual.removeIf(candidate -> candidate.id().equalsIgnoreCase(pasted.id()));
      usual.add(0, judged(pasted, accepted, pasted.evidence() + ", and " + answer));
      usual.add(judged(none, false, "this drops the request's credential"));
    }
    return usual;
  }

  static boolean isRefusal(int status) {
    return status == 401 || status == 403;
  }

  /** Also hides the parts that the header's value is made of. */
  static Candidate fromHeader(String name, String value, Secrets secrets) {
    Matcher scheme = SCHEME.matcher(value);
    if (!name.equalsIgnoreCase("Authorization")
        || !scheme.matches()
        || SecretShapes.isRandom(scheme.group(1))) {
      return apiKey(true, name, "", value, "the request has the header " + name);
    }
    String word = scheme.group(1);
    String token = scheme.group(2);
    String evidence = "the request has Authorization: " + word;
    secrets.add(token);
    ByteString decoded = word.equalsIgnoreCase("Basic") ? ByteString.decodeBase64(token) : null;
    if (decoded != null && decoded.utf8().contains(":")) {
      String[] pair = decoded.utf8().split(":", 2);
      boolean keyOnly = isFiller(pair[1]);
      secrets.add(keyOnly ? null : pair[1]);
      // Hiding a user name such as admin would garble all that is shown.
      secrets.add(keyOnly || SecretShapes.mayBePassword(pair[0]) ? pair[0] : null);
      return basic(pair[0], pair[1], evidence);
    }
    return word.equalsIgnoreCase("Bearer")
        ? bearer(token, evidence)
        : apiKey(true, name, word + " ", token, evidence);
  }

  static Candidate bearer(@Nullable String token, String evidence) {
    return candidate(
        "bearer",
        "Bearer token",
        evidence,
        manifest ->
            ofType("BearerAuthenticator")
                .with("api_token", manifest.input("api_token", true, token)));
  }

  /** Without a real password, the user name is an API key. */
  static Candidate basic(@Nullable String user, @Nullable String password, String evidence) {
    boolean keyOnly = password != null && isFiller(password);
    String filler = "".equals(password) ? null : password;
    return candidate(
        "basic",
        "User name and password",
        evidence,
        manifest ->
            ofType("BasicHttpAuthenticator")
                .with("username", manifest.input(keyOnly ? "api_key" : "username", true, user))
                .with("password", keyOnly ? filler : manifest.input("password", true, password)));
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

  static Candidate aws(AwsSignature signature) {
    return candidate(
        "aws-sigv4",
        "AWS Signature Version 4",
        "the command has --aws-sigv4",
        manifest ->
            ofType("AwsSigV4Authenticator")
                .with("access_key_id", manifest.input("access_key_id", true, signature.keyId()))
                .with(
                    "secret_access_key",
                    manifest.input("secret_access_key", true, signature.secretKey()))
                .with(
                    "session_token",
                    secretIfGiven(manifest, "session_token", signature.sessionToken()))
                .with("region", YamlWriter.literal(signature.region()))
                .with("service", YamlWriter.literal(signature.service())));
  }

  /** A certificate's file often holds its key too, so each is a secret. */
  static YamlObject certificate(ClientCertificate files, ManifestDraft manifest) {
    return ofType("ClientCertificate")
        .with("certificate", manifest.input("client_certificate", true, files.certificate()))
        .with("private_key", manifest.input("client_key", true, files.key()))
        .with("passphrase", secretIfGiven(manifest, "client_key_passphrase", files.passphrase()))
        .with("ca_certificate", secretIfGiven(manifest, "ca_certificate", files.authority()));
  }

  private static @Nullable String secretIfGiven(
      ManifestDraft manifest, String name, @Nullable String value) {
    return value == null ? null : manifest.input(name, true, value);
  }

  /** APIs that take a key as the user name ask for an empty password or an X. */
  private static boolean isFiller(String password) {
    return password.matches("[xX]?");
  }

  private static Candidate judged(Candidate candidate, boolean proven, String reason) {
    String evidence = (proven ? "Proven: " : "Not proven: ") + reason + ".";
    return new Candidate(
        candidate.id(), candidate.label(), evidence, proven, List.of(), candidate.effect());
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
