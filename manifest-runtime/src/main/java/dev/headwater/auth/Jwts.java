package dev.headwater.auth;

import dev.headwater.failure.Failure;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.run.Run;
import dev.headwater.secret.Secrets;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.tokens.Token;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Issues the tokens of one {@link JwtAuthenticator}. */
final class Jwts {
  // While its claims stay the same, a token is used again for this part of its life.
  private static final int REUSED_FOR_ONE_IN = 20;
  private static final List<String> RESERVED_HEADERS = List.of("alg", "kid", "typ", "cty");
  private static final List<String> RESERVED_CLAIMS =
      List.of("iss", "sub", "aud", "iat", "exp", "nbf");

  private final JwtAuthenticator spec;
  private final Run run;
  private @Nullable JwtSigner signer;
  private @Nullable Token token;
  private String content = "";

  Jwts(JwtAuthenticator spec, Run run) {
    this.spec = spec;
    this.run = run;
  }

  /** A valid token, with its prefix. */
  synchronized String current(Scope ofRequest) {
    Scope scope = ofRequest.withJsonLoads();
    Map<String, @Nullable Object> header = header(scope);
    Map<String, @Nullable Object> claims = claims(scope);
    String wanted = Json.print(List.of(header, claims));
    if (token == null || token.hasExpired() || !wanted.equals(content)) {
      long now = scope.clock().instant().getEpochSecond();
      claims.put("iat", now);
      claims.put("exp", now + spec.tokenDuration());
      claims.put("nbf", now);
      token =
          run.tokens()
              .brief(
                  signer(scope).sign(Json.print(header), Json.print(claims)),
                  Duration.ofSeconds(spec.tokenDuration()).dividedBy(REUSED_FOR_ONE_IN),
                  spec.location());
      content = wanted;
    }
    String prefix = spec.headerPrefix().text(scope);
    return prefix.isEmpty() ? token.text() : prefix + " " + token.text();
  }

  private JwtSigner signer(Scope scope) {
    if (signer == null) {
      String key = spec.secretKey().text(scope);
      String passphrase = spec.passphrase().textOrEmpty(scope);
      run.secrets().add(List.of(key, passphrase));
      signer =
          key.strip().equals(Secrets.STAND_IN)
              ? (header, claims) -> Secrets.STAND_IN
              : JwtSigner.of(spec, key, passphrase);
    }
    return signer;
  }

  private Map<String, @Nullable Object> header(Scope scope) {
    Map<String, @Nullable Object> header =
        new TreeMap<>(
            additional(scope, spec.additionalJwtHeaders(), "jwt_headers", RESERVED_HEADERS));
    header.put("alg", spec.algorithm().name());
    putText(scope, header, "kid", spec.jwtHeaders().kid());
    putText(scope, header, "typ", spec.jwtHeaders().typ());
    putText(scope, header, "cty", spec.jwtHeaders().cty());
    return header;
  }

  private Map<String, @Nullable Object> claims(Scope scope) {
    Map<String, @Nullable Object> claims =
        additional(scope, spec.additionalJwtPayload(), "jwt_payload", RESERVED_CLAIMS);
    putText(scope, claims, "iss", spec.jwtPayload().iss());
    putText(scope, claims, "sub", spec.jwtPayload().sub());
    putText(scope, claims, "aud", spec.jwtPayload().aud());
    claims.computeIfPresent(
        "aud",
        (name, text) -> Template.literal(text.toString()) instanceof List<?> list ? list : text);
    return claims;
  }

  private static Map<String, @Nullable Object> additional(
      Scope scope, TemplateTree tree, String field, List<String> reserved) {
    Map<String, @Nullable Object> values =
        new LinkedHashMap<>(Values.objectOrEmpty(tree.value(scope)));
    for (String name : reserved) {
      if (values.containsKey(name)) {
        throw Failure.system(
            tree.location(),
            "\"%s\" is reserved and cannot be in additional_%s; it comes from %s, algorithm or token_duration"
                .formatted(name, field, field));
      }
    }
    return values;
  }

  private static void putText(
      Scope scope, Map<String, @Nullable Object> values, String name, Template template) {
    String text = template.text(scope);
    if (!text.isEmpty()) {
      values.put(name, text);
    }
  }
}
