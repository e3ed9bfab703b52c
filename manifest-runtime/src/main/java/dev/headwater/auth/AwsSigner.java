package dev.headwater.auth;

import static java.util.stream.Collectors.joining;
import static software.amazon.awssdk.utils.http.SdkHttpUtils.urlEncode;

import dev.headwater.http.Request;
import dev.headwater.http.Signer;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.identity.spi.AwsSessionCredentialsIdentity;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** Signs with the AWS SDK's signer alone, which has no part that looks for credentials. */
final class AwsSigner implements Signer {
  private static final Set<String> OBJECT_STORES =
      Set.of("s3", "s3-outposts", "s3-object-lambda", "s3express");

  private final AwsCredentialsIdentity identity;
  private final String region;
  private final String service;

  /** The session token is empty for lasting credentials. */
  AwsSigner(String keyId, String secret, String sessionToken, String region, String service) {
    identity =
        sessionToken.isEmpty()
            ? AwsCredentialsIdentity.create(keyId, secret)
            : AwsSessionCredentialsIdentity.create(keyId, secret, sessionToken);
    this.region = region;
    this.service = service;
  }

  @Override
  public Request sign(Request request, Instant now) {
    HttpUrl url = spelledAsSigned(request.url());
    SdkHttpRequest.Builder unsigned =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.fromValue(request.method()))
            .uri(url.newBuilder().query(null).build().uri());
    for (int i = 0; i < url.querySize(); i++) {
      unsigned.appendRawQueryParameter(url.queryParameterName(i), url.queryParameterValue(i));
    }
    for (String name : request.headers().names()) {
      if (isAmazons(name)
          || name.equalsIgnoreCase("Content-Type")
          || name.equalsIgnoreCase("Host")) {
        unsigned.putHeader(name, request.headers().values(name));
      }
    }
    Headers.Builder headers = request.headers().newBuilder();
    sign(unsigned.build(), request.body(), now)
        .forEachHeader(
            (name, values) -> {
              if (isAmazons(name) || name.equalsIgnoreCase("Authorization")) {
                headers.removeAll(name).addUnsafeNonAscii(name, String.join(",", values));
              }
            });
    return request.withUrl(url).withHeaders(headers.build());
  }

  private SdkHttpRequest sign(SdkHttpRequest request, String body, Instant now) {
    // An object's key is signed as it is, while other services tidy the path and escape it again.
    boolean tidiesPath = !OBJECT_STORES.contains(service);
    return AwsV4HttpSigner.create()
        .sign(
            signing ->
                signing
                    .identity(identity)
                    .request(request)
                    .payload(ContentStreamProvider.fromUtf8String(body))
                    .putProperty(AwsV4HttpSigner.REGION_NAME, region)
                    .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                    .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, tidiesPath)
                    .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, tidiesPath)
                    .putProperty(AwsV4HttpSigner.SIGNING_CLOCK, Clock.fixed(now, ZoneOffset.UTC)))
        .request();
  }

  /**
   * Servers differ on what a plus or a bare comma means, but not on a URL that escapes them all.
   */
  private static HttpUrl spelledAsSigned(HttpUrl url) {
    StringJoiner query = new StringJoiner("&");
    for (int i = 0; i < url.querySize(); i++) {
      String value = url.queryParameterValue(i);
      query.add(
          urlEncode(url.queryParameterName(i)) + (value == null ? "" : "=" + urlEncode(value)));
    }
    return url.newBuilder()
        .encodedPath(
            url.pathSegments().stream().map(SdkHttpUtils::urlEncode).collect(joining("/", "/", "")))
        .encodedQuery(query.length() == 0 ? null : query.toString())
        .build();
  }

  private static boolean isAmazons(String header) {
    return header.toLowerCase(Locale.ROOT).startsWith("x-amz-");
  }
}
