package dev.headwater.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JwtTest {
  @AutoClose final Workbench bench = new Workbench();

  @BeforeEach
  void serve() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));
  }

  static Workbench signing(Workbench bench, String algorithm, String key, String more) {
    return bench
        .config(Json.print(Map.of("key", key)))
        .requester(
            "authenticator:\n  type: JwtAuthenticator\n  secret_key: '{{ config.key }}'\n  algorithm: "
                + algorithm
                + "\n"
                + more.indent(2));
  }

  private String sent(int call) {
    return bench.api.calls().get(call).headers().get("Authorization");
  }

  private static String part(String token, int index) {
    return new String(Base64.getUrlDecoder().decode(token.split("\\.", -1)[index]), UTF_8)
        .replace('"', '\'');
  }

  @ParameterizedTest
  @ValueSource(strings = {"256", "384", "512"})
  void aSharedSecretOfAnyLengthSignsVerbatim(String bits) throws Exception {
    signing(bench, "HS" + bits, "12e3", "").read().succeeded();

    Mac mac = Mac.getInstance("HmacSHA" + bits);
    mac.init(new SecretKeySpec("12e3".getBytes(UTF_8), mac.getAlgorithm()));
    String signed = sent(0).substring(0, sent(0).lastIndexOf('.'));
    assertThat(sent(0))
        .isEqualTo(
            signed
                + "."
                + Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(mac.doFinal(signed.getBytes(UTF_8))));
  }

  @ParameterizedTest
  @CsvSource({
    "RS256, RSA, pkcs8, SHA256withRSA",
    "RS384, RSA, traditional, SHA384withRSA",
    "RS512, RSA, pkcs8-des, SHA512withRSA",
    "PS256, RSA, pkcs8-aes, SHA256withRSAandMGF1",
    "PS384, RSA, AES-256-CBC, SHA384withRSAandMGF1",
    "PS512, RSA, pkcs8-pkcs12, SHA512withRSAandMGF1",
    "ES256, secp256r1, traditional, SHA256withPLAIN-ECDSA",
    "ES256K, secp256k1, traditional, SHA256withPLAIN-ECDSA",
    "ES256K, secp256k1, pkcs8-aes, SHA256withPLAIN-ECDSA",
    "ES384, secp384r1, DES-EDE3-CBC, SHA384withPLAIN-ECDSA",
    "ES512, secp521r1, pkcs8, SHA512withPLAIN-ECDSA",
    "EdDSA, Ed25519, pkcs8, Ed25519",
    "EdDSA, Ed448, pkcs8-aes, Ed448"
  })
  void everyKindOfKeySigns(String algorithm, String kind, String form, String signature)
      throws Exception {
    signing(bench, algorithm, TestKeys.pem(kind, form), "passphrase: " + TestKeys.PASSPHRASE)
        .read()
        .succeeded();

    assertThat(part(sent(0), 0)).isEqualTo("{'alg':'" + algorithm + "','typ':'JWT'}");
    assertThat(TestKeys.verifies(sent(0), kind, signature)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"AES-256-CBC", "pkcs8-aes"})
  void aPassphraseMayHaveAccents(String form) throws Exception {
    signing(bench, "RS256", TestKeys.pem("RSA", form, "sésame €"), "passphrase: sésame €")
        .read()
        .succeeded();

    assertThat(TestKeys.verifies(sent(0), "RSA", "SHA256withRSA")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "\\n", "\r\n"})
  void aKeyMayHaveLostItsLineBreaks(String separator) throws Exception {
    for (String form : List.of("pkcs8", "AES-128-CBC")) {
      String key = TestKeys.pem("RSA", form).replace("\n", separator);
      signing(bench, "RS256", key, "passphrase: " + TestKeys.PASSPHRASE).read().succeeded();

      assertThat(TestKeys.verifies(sent(0), "RSA", "SHA256withRSA")).isTrue();
      bench.api.takeCalls();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "RS256, pkcs8-aes, '', the private key is encrypted",
    "RS256, pkcs8-aes, wrong, the passphrase does not decrypt",
    "RS256, AES-128-CBC, wrong, the passphrase does not decrypt",
    "ES256, pkcs8, '', 'ES256 needs a key of the kind P-256, but this one is RSA'",
    "HS256, pkcs8, '', HS256 takes a shared secret"
  })
  void aKeyThatCannotSignIsExplained(
      String algorithm, String form, String passphrase, String message) throws Exception {
    Result result =
        signing(bench, algorithm, TestKeys.pem("RSA", form), "passphrase: '" + passphrase + "'")
            .read();

    assertThat(result.errors().get(0)).startsWith("config_error: m.yaml:8:").contains(message);
    assertThat(bench.api.calls()).isEmpty();
  }

  @Test
  void claimsAreRenderedAndTheTokenIsMasked() {
    bench.api.on("/items", call -> Reply.status(400, call.query("jwt")));
    Result result =
        signing(
                bench,
                "HS256",
                "{\"app\": 42}",
                """
        token_duration: 60
        jwt_headers: {kid: "007"}
        jwt_payload: {iss: "{{ json_loads(config.key).app }}", aud: "{{ ['a', 'b'] }}"}
        additional_jwt_payload: {level: "{{ 1 + 1 }}"}
        request_option: {inject_into: request_parameter, field_name: jwt}
        """)
            .read();

    String token = bench.api.calls().get(0).query("jwt");
    assertThat(part(token, 0)).isEqualTo("{'alg':'HS256','kid':'007','typ':'JWT'}");
    assertThat(part(token, 1))
        .isEqualTo(
            "{'level':2,'iss':'42','aud':['a','b'],'iat':1772366400,'exp':1772366460,'nbf':1772366400}");
    assertThat(result.out()).contains("returned 400").doesNotContain(token);
  }

  @Test
  void aReservedClaimIsRefused() {
    assertThat(
            signing(bench, "HS256", "key-1", "additional_jwt_payload: {exp: 1}")
                .read()
                .errors()
                .get(0))
        .contains("\"exp\" is reserved");
  }

  @Test
  void anAssertionIsExchangedForAnAccessToken() {
    bench.api.on("/token", Reply.json("{'access_token':'granted'}"));
    bench
        .requester(
            """
        authenticator:
          type: OAuthAuthenticator
          token_refresh_endpoint: API/token
          use_profile_assertion: true
          profile_assertion: {secret_key: key-1, algorithm: HS256, jwt_payload: {iss: app}}
        """)
        .read()
        .succeeded();

    String[] form = bench.api.calls().get(0).body().split("&assertion=", -1);
    assertThat(form[0])
        .isEqualTo("grant_type=urn%3Aietf%3Aparams%3Aoauth%3Agrant-type%3Ajwt-bearer");
    assertThat(part(form[1], 1)).startsWith("{'iss':'app'");
    assertThat(sent(1)).isEqualTo("Bearer granted");
  }
}
