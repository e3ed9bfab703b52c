package dev.headwater.auth;

import static com.google.api.client.auth.oauth.OAuthParameters.escape;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.api.client.auth.oauth.OAuthHmacSha256Signer;
import com.google.api.client.auth.oauth.OAuthHmacSigner;
import com.google.api.client.auth.oauth.OAuthParameters;
import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.http.Signer;
import dev.headwater.requests.RequestParts;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import okhttp3.HttpUrl;

/** Signs as RFC 5849 says. The token, its secret and the realm are empty if there are none. */
record OAuth1Signer(
    OAuth1Authenticator spec,
    String consumerKey,
    String consumerSecret,
    String token,
    String tokenSecret,
    String realm,
    Supplier<PrivateKey> privateKey)
    implements Signer {

  @Override
  public Request sign(Request request, Instant now) {
    return sign(request, now, UUID.randomUUID().toString().replace("-", ""));
  }

  Request sign(Request request, Instant now, String nonce) {
    OAuthParameters oauth = new OAuthParameters();
    oauth.consumerKey = consumerKey;
    oauth.nonce = nonce;
    oauth.signatureMethod = spec.signatureMethod().toString();
    oauth.timestamp = Long.toString(now.getEpochSecond());
    oauth.token = token.isEmpty() ? null : token;
    oauth.version = "1.0";
    oauth.realm = realm.isEmpty() ? null : realm;
    try {
      oauth.signature = signatureOf(baseString(request, oauth));
    } catch (GeneralSecurityException refused) {
      throw Failure.config(spec.location(), "this key cannot sign with " + spec.signatureMethod());
    }
    return request.withHeaders(
        request
            .headers()
            .newBuilder()
            .set("Authorization", oauth.getAuthorizationHeader())
            .build());
  }

  private String signatureOf(String text) throws GeneralSecurityException {
    return switch (spec.signatureMethod()) {
      case HMAC_SHA1 -> {
        OAuthHmacSigner signer = new OAuthHmacSigner();
        signer.clientSharedSecret = consumerSecret;
        signer.tokenSharedSecret = tokenSecret;
        yield signer.computeSignature(text);
      }
      case HMAC_SHA256 -> {
        OAuthHmacSha256Signer signer = new OAuthHmacSha256Signer(consumerSecret);
        signer.setTokenSecret(tokenSecret);
        yield signer.computeSignature(text);
      }
      case RSA_SHA1 -> rsa("SHA1withRSA", text);
      case RSA_SHA256 -> rsa("SHA256withRSA", text);
      case PLAINTEXT -> escape(consumerSecret) + "&" + escape(tokenSecret);
    };
  }

  private String rsa(String algorithm, String text) throws GeneralSecurityException {
    Signature signer = Signature.getInstance(algorithm);
    signer.initSign(privateKey.get());
    signer.update(text.getBytes(UTF_8));
    return Base64.getEncoder().encodeToString(signer.sign());
  }

  /**
   * The library's base string escapes the path again and drops repeated pairs, so it is not used.
   */
  private static String baseString(Request request, OAuthParameters oauth) {
    HttpUrl.Builder all = request.url().newBuilder();
    if (String.valueOf(request.headers().get("Content-Type"))
        .toLowerCase(Locale.ROOT)
        .startsWith(RequestParts.FORM)) {
      all.encodedQuery(requireNonNullElse(request.url().encodedQuery(), "") + "&" + request.body());
    }
    if (oauth.token != null) {
      all.addQueryParameter("oauth_token", oauth.token);
    }
    HttpUrl signed =
        all.addQueryParameter("oauth_consumer_key", oauth.consumerKey)
            .addQueryParameter("oauth_nonce", oauth.nonce)
            .addQueryParameter("oauth_signature_method", oauth.signatureMethod)
            .addQueryParameter("oauth_timestamp", oauth.timestamp)
            .addQueryParameter("oauth_version", oauth.version)
            .build();
    HttpUrl base = signed.newBuilder().username("").password("").query(null).fragment(null).build();
    return request.method() + "&" + escape(base.toString()) + "&" + escape(sortedPairs(signed));
  }

  private static String sortedPairs(HttpUrl url) {
    return IntStream.range(0, url.querySize())
        .mapToObj(
            i ->
                Map.entry(
                    escape(url.queryParameterName(i)),
                    escape(requireNonNullElse(url.queryParameterValue(i), ""))))
        .filter(pair -> !(pair.getKey() + pair.getValue()).isEmpty())
        .sorted(
            Map.Entry.<String, String>comparingByKey().thenComparing(Map.Entry.comparingByValue()))
        .map(pair -> pair.getKey() + "=" + pair.getValue())
        .collect(joining("&"));
  }

  /** Leaves out the secrets. */
  @Override
  public String toString() {
    return spec.signatureMethod().toString();
  }
}
