package dev.headwater.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** runtime.jar holds only parts of the libraries that sign, which these runs prove to be enough. */
class PackagedSigningIT {
  @AutoClose final Workbench bench = new Workbench();

  static Stream<String> authenticators() {
    return Stream.of(
        SigningTest.AWS,
        SigningTest.OAUTH,
        SigningTest.OAUTH.replace("token:", "realm: é, signature_method: HMAC-SHA256, token:"),
        SigningTest.RSA);
  }

  @ParameterizedTest
  @MethodSource("authenticators")
  void theJarSigns(String authenticator) throws Exception {
    bench.requester(
        "http_method: POST\nrequest_body_data: {q: é}\nauthenticator: " + authenticator);
    bench.option("--config", "c.json", SigningTest.config());

    PackagedJwtIT.loadedClasses(bench);

    assertThat(bench.api.calls().get(0).headers().get("Authorization"))
        .containsIgnoringCase("signature=");
  }
}
