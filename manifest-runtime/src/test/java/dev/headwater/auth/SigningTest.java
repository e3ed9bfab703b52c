package dev.headwater.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.auth.OAuth1Authenticator.SignatureMethod;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.requests.RequestParts;
import dev.headwater.template.Template;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Where no other source is named, expected signatures come from botocore and oauthlib. */
class SigningTest {
  static final String AWS =
      "{type: AwsSigV4Authenticator, access_key_id: AKIDEXAMPLE, secret_access_key: '{{ config.secret }}', region: eu-west-1, service: s3}";
  static final String OAUTH =
      "{type: OAuth1Authenticator, consumer_key: c0nsumer, consumer_secret: '{{ config.secret }}', token: t0ken-1, token_secret: t0ken-2}";
  static final String RSA =
      "{type: OAuth1Authenticator, consumer_key: c0nsumer, signature_method: RSA-SHA1, private_key: '{{ config.private_key }}'}";
  private static final Instant NOW = Instant.parse(Workbench.NOW);
  private static final String PAGES =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {type: RequestPath}
        pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.next }}"}
      """;

  @AutoClose final Workbench bench = new Workbench();
  @AutoClose final MockApi otherServer = new MockApi();

  static String config() throws Exception {
    return Json.print(
        Map.of("secret", "s3cret-k3y", "private_key", TestKeys.pem("RSA", "traditional")));
  }

  static Stream<String> authenticators() {
    return Stream.of(AWS, OAUTH, RSA);
  }

  private static Request request(String url, String type, String body) {
    return new Request(
        body.isEmpty() ? "GET" : "POST",
        HttpUrl.get(url),
        body.isEmpty() ? Headers.of() : Headers.of("Content-Type", type),
        body);
  }

  private static OAuth1Signer oauth(
      SignatureMethod method, String secret, String token, String tokenSecret) {
    Location place = Location.of("test");
    Template none = new Template("", place, Map.of());
    OAuth1Authenticator spec =
        new OAuth1Authenticator(place, none, none, none, none, method, none, none, none);
    return new OAuth1Signer(
        spec, "c0nsumer", secret, token, tokenSecret, "", () -> TestKeys.pair("RSA").getPrivate());
  }

  @Test
  void awsMatchesTheListingExampleInTheManualOfS3() {
    Request signed =
        new AwsSigner(
                "AKIAIOSFODNN7EXAMPLE",
                "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY",
                "",
                "us-east-1",
                "s3")
            .sign(
                request("https://examplebucket.s3.amazonaws.com/?prefix=J&max-keys=2", "", ""),
                Instant.parse("2013-05-24T00:00:00Z"));

    assertThat(signed.headers().get("Authorization"))
        .endsWith("Signature=34b48302e7b5fa45bde8084f4b7868a86f0a534bc59db6670ed5711ef69dc6f7");
  }

  @Test
  void awsSendsTheUrlAsItIsSigned() {
    Request signed =
        new AwsSigner("AKIDEXAMPLE", "s3cret-k3y", "", "eu-west-1", "s3")
            .sign(
                request(
                    "http://127.0.0.1:9000/b/a b+c=é//x?list-type=2&prefix=a+b/*&versions", "", ""),
                NOW);

    assertThat(signed.url())
        .hasToString(
            "http://127.0.0.1:9000/b/a%20b%2Bc%3D%C3%A9//x?list-type=2&prefix=a%20b%2F%2A&versions");
    assertThat(signed.headers().get("Authorization"))
        .endsWith("Signature=9570eb9574fa3c31e4ae85d9d2d78ba0211fc42a3a204852f2eb99fcf7a0d354");
  }

  @Test
  void awsSignsTheBodyAndTheSessionToken() {
    Request signed =
        new AwsSigner("AKIDEXAMPLE", "s3cret-k3y", "s3ssion-t0ken", "eu-west-1", "execute-api")
            .sign(
                request(
                    "https://api.example.com/v1/a:b?z=1&a=2&a=1",
                    "application/json",
                    "{\"q\":\"é\"}"),
                NOW);

    assertThat(signed.headers().get("X-Amz-Security-Token")).isEqualTo("s3ssion-t0ken");
    assertThat(signed.headers().get("Authorization"))
        .endsWith("Signature=7fcb1de82773e6f907bea12c32eb11ff6245c9f53b50bae9729eef7b78e21906");
  }

  @ParameterizedTest
  @CsvSource({
    "HMAC_SHA1, %2FKkb7tXd9ZleMannzKmxc%2BK9Btc%3D",
    "HMAC_SHA256, X4Ve3PFDIJyx%2F27oh6BdxpQFmC91cr8%2BxaIKtaeGHgg%3D",
    "PLAINTEXT, s3cret%2520%2526k3y%26t0ken%252Fs3cret"
  })
  void oauthSignsTheQueryAndTheForm(SignatureMethod method, String signature) {
    Request request =
        request(
            "http://127.0.0.1:8080/a%2Cb/é?b5=%3D%253D&a3=a&c%40=&a2=r+b&a3=a&x%5B%5D=*",
            RequestParts.FORM, "c2=&a3=2+q");

    assertThat(
            oauth(method, "s3cret &k3y", "t0ken", "t0ken/s3cret")
                .sign(request, NOW, "n0nce")
                .headers()
                .get("Authorization"))
        .contains("oauth_signature=\"" + signature + "\"");
  }

  @ParameterizedTest
  @CsvSource({"RSA_SHA1, SHA1", "RSA_SHA256, SHA256"})
  void oauthSignsWithAnRsaKeyAndLeavesAJsonBodyOut(SignatureMethod method, String hash)
      throws Exception {
    Request signed =
        oauth(method, "", "", "")
            .sign(request("https://example.com:443/a", "application/json", "{}"), NOW, "n");
    String signature =
        signed.headers().get("Authorization").replaceFirst(".*oauth_signature=\"([^\"]*).*", "$1");

    Signature verifier = Signature.getInstance(hash + "withRSA");
    verifier.initVerify(TestKeys.pair("RSA").getPublic());
    verifier.update(
        ("POST&https%3A%2F%2Fexample.com%2Fa&oauth_consumer_key%3Dc0nsumer%26oauth_nonce%3Dn%26oauth_signature_method%3DRSA-"
                + hash
                + "%26oauth_timestamp%3D1772366400%26oauth_version%3D1.0")
            .getBytes(UTF_8));
    assertThat(verifier.verify(Base64.getDecoder().decode(URLDecoder.decode(signature, UTF_8))))
        .isTrue();
  }

  @Test
  void eachRetryRedirectAndPageIsSignedAnewAtTheRealTime() throws Exception {
    bench.api.on(
        "/items", Reply.status(500, ""), Reply.status(307, "").header("Location", "/moved?a=b+c"));
    bench
        .api
        .on("/moved", Reply.json("{'data':[{'id':1}],'next':'/last'}"))
        .on("/last", Reply.json("{'data':[{'id':2}]}"));
    long start = Instant.now().getEpochSecond();

    Result result =
        bench.stream("authenticator: " + OAUTH, PAGES, "", "")
            .option("--config", "c.json", config())
            .read();

    assertThat(result.succeeded().ids()).containsExactly("1", "2");
    assertThat(bench.api.calls())
        .hasSize(4)
        .map(call -> parameter(call, "nonce"))
        .doesNotHaveDuplicates();
    for (Call call : bench.api.calls()) {
      Instant time = Instant.ofEpochSecond(Long.parseLong(parameter(call, "timestamp")));
      Request arrived = new Request(call.method(), call.url(), call.headers(), call.body());
      assertThat(time.getEpochSecond()).isGreaterThanOrEqualTo(start);
      assertThat(
              oauth(SignatureMethod.HMAC_SHA1, "s3cret-k3y", "t0ken-1", "t0ken-2")
                  .sign(arrived, time, parameter(call, "nonce"))
                  .headers()
                  .get("Authorization"))
          .isEqualTo(call.headers().get("Authorization"));
    }
  }

  private static String parameter(Call call, String name) {
    return call.headers()
        .get("Authorization")
        .replaceFirst(".*oauth_" + name + "=\"([^\"]*).*", "$1");
  }

  @ParameterizedTest
  @MethodSource("authenticators")
  void anotherServerGetsNoSignatureAndAReplayNeedsNoKey(String authenticator) throws Exception {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}],'next':'/away'}"));
    bench.api.on("/away", Reply.status(302, "").header("Location", otherServer.url() + "/a"));
    otherServer
        .on("/a", Reply.json("{'data':[{'id':2}],'next':'" + otherServer.url() + "/b'}"))
        .on("/b", Reply.json("{'data':[{'id':3}]}"));
    bench.stream("authenticator: " + authenticator, PAGES, "", "")
        .option("--config", "c.json", config());
    Path recording = bench.folder.resolve("recording");

    assertThat(bench.read("--record", recording.toString()).succeeded().ids())
        .containsExactly("1", "2", "3");
    assertThat(bench.api.calls()).allMatch(call -> call.headers().get("Authorization") != null);
    assertThat(otherServer.calls())
        .hasSize(2)
        .allMatch(call -> call.headers().get("Authorization") == null);
    assertThat(bench.replay(recording.toString()).succeeded().ids()).containsExactly("1", "2", "3");
    try (Stream<Path> files = Files.walk(recording)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).content().doesNotContain("s3cret-k3y", "BEGIN RSA"));
    }
  }

  @Test
  void aFreshNonceDoesNotHidePagingThatGoesInCircles() throws Exception {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}],'next':'/items'}"));

    assertThat(
            bench.stream("authenticator: " + OAUTH, PAGES, "", "")
                .option("--config", "c.json", config())
                .read()
                .errors()
                .get(0))
        .contains("paging makes no progress");
  }

  @Test
  void aMissingKeyIsNotLookedForElsewhere() {
    bench.environment.put("AWS_SECRET_ACCESS_KEY", "fr0m-the-environment");

    assertThat(
            bench.requester("authenticator: " + AWS).config("{'secret':''}").read().errors().get(0))
        .endsWith("\"secret_access_key\" is empty; is it missing from the config?");
    assertThat(bench.api.calls()).isEmpty();
  }
}
