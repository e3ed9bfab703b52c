package dev.headwater.auth;

import static dev.headwater.template.Variable.JSON_LOADS;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.RequestOption;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import org.jspecify.annotations.Nullable;

@Component("Signs a JSON Web Token, and sends it with each request.")
record JwtAuthenticator(
    Location location,
    @Field(
            value = "The shared secret for an HS algorithm, and otherwise a private key as PEM.",
            sees = JSON_LOADS)
        Template secretKey,
    @Field("How to sign.") Algorithm algorithm,
    @Field("Whether a shared secret is encoded as Base64 before it is used.")
        boolean base64EncodeSecretKey,
    @Field(value = "Decrypts the private key.", orElse = "", sees = JSON_LOADS) Template passphrase,
    @Field(value = "The seconds for which a token is valid.", orElse = "1200") int tokenDuration,
    @Field(
            value = "A word to put before the token, such as Bearer.",
            orElse = "",
            sees = JSON_LOADS)
        Template headerPrefix,
    @Field(value = "The token's standard headers.", orElse = "{}", sees = JSON_LOADS)
        Header jwtHeaders,
    @Field(value = "More headers for the token.", orElse = "{}", sees = JSON_LOADS)
        TemplateTree additionalJwtHeaders,
    @Field(
            value = "The token's standard claims. iat, nbf and exp are always set.",
            orElse = "{}",
            sees = JSON_LOADS)
        Claims jwtPayload,
    @Field(value = "More claims.", orElse = "{}", sees = JSON_LOADS)
        TemplateTree additionalJwtPayload,
    @Field("Where the token goes. By default, into the Authorization header.")
        @Nullable RequestOption requestOption)
    implements Authenticator {
  enum Algorithm {
    HS256,
    HS384,
    HS512,
    ES256,
    ES256K,
    ES384,
    ES512,
    RS256,
    RS384,
    RS512,
    PS256,
    PS384,
    PS512,
    EdDSA
  }

  record Header(
      @Field(value = "The key's id.", orElse = "") Template kid,
      @Field(value = "The token's media type.", orElse = "JWT") Template typ,
      @Field(value = "The payload's media type.", orElse = "") Template cty) {}

  record Claims(
      @Field(value = "Who issues the token.", orElse = "") Template iss,
      @Field(value = "Whom it is about.", orElse = "") Template sub,
      @Field(value = "Whom it is for: text, or a template that gives a list.", orElse = "")
          Template aud) {}

  @Override
  public Credentials open(Context context, Template baseUrl) {
    Jwts tokens = new Jwts(this, context.run());
    return (parts, current) -> {
      Scope scope = context.scope().atTimeOf(current.scope());
      if (requestOption == null) {
        parts.add(InjectInto.HEADER, "Authorization", tokens.current(scope), location);
      } else {
        requestOption.inject(parts, tokens.current(scope), scope);
      }
    };
  }
}
