package dev.headwater.auth;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.template.Template;
import dev.headwater.value.Lazy;
import java.security.PrivateKey;
import java.util.function.Supplier;

@Component(
    value = "Signs each request with OAuth 1.0a, in the Authorization header.",
    extension = true)
record OAuth1Authenticator(
    Location location,
    @Field("The consumer key, which names the application.") Template consumerKey,
    @Field(value = "The consumer secret. The RSA methods need none.", orElse = "")
        Template consumerSecret,
    @Field(value = "The access token, if the API has issued one.", orElse = "") Template token,
    @Field(value = "The access token's secret.", orElse = "") Template tokenSecret,
    @Field(value = "How to sign.", orElse = "HMAC-SHA1") SignatureMethod signatureMethod,
    @Field(value = "For the RSA methods, the private key as PEM.", orElse = "") Template privateKey,
    @Field(value = "Decrypts the private key.", orElse = "") Template passphrase,
    @Field(value = "The realm, which some APIs want the account's id in.", orElse = "")
        Template realm)
    implements Authenticator {

  enum SignatureMethod {
    HMAC_SHA1,
    HMAC_SHA256,
    RSA_SHA1,
    RSA_SHA256,
    PLAINTEXT;

    @Override
    public String toString() {
      return name().replace('_', '-');
    }
  }

  @Override
  public Credentials open(Context context, Template baseUrl) {
    Run run = context.run();
    boolean rsa =
        signatureMethod == SignatureMethod.RSA_SHA1
            || signatureMethod == SignatureMethod.RSA_SHA256;
    // Decrypting a key is slow, and a replay, which never signs, has none.
    Supplier<PrivateKey> key =
        new Lazy<>(() -> PemKeys.privateKey(privateKey, passphrase, context));
    return new SigningCredentials(
        context,
        scope ->
            new OAuth1Signer(
                this,
                Authenticators.required(consumerKey, "consumer_key", scope),
                rsa
                    ? ""
                    : Authenticators.requiredSecret(consumerSecret, "consumer_secret", scope, run),
                Authenticators.secret(token, scope, run).strip(),
                Authenticators.secret(tokenSecret, scope, run).strip(),
                realm.text(scope),
                key));
  }
}
