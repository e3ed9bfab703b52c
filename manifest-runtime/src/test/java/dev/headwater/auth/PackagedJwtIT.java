package dev.headwater.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** runtime.jar holds only a part of Bouncy Castle, which these runs prove to be enough. */
class PackagedJwtIT {
  private static final Path JAR = Path.of("target", "runtime.jar");

  @AutoClose final Workbench bench = new Workbench();

  static String loadedClasses(Workbench bench) throws Exception {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                JAR.toString()));
    command.addAll(List.of(bench.arguments("read")));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor())
        .as("%s", output.lines().filter(line -> line.contains("TRACE")).toList())
        .isZero();
    return output;
  }

  @ParameterizedTest
  @CsvSource({
    "RS256, RSA, AES-256-CBC, SHA256withRSA",
    "ES256K, secp256k1, traditional, SHA256withPLAIN-ECDSA",
    "ES384, secp384r1, pkcs8-des, SHA384withPLAIN-ECDSA",
    "EdDSA, Ed25519, pkcs8, Ed25519"
  })
  void theJarSigns(String algorithm, String kind, String form, String signature) throws Exception {
    JwtTest.signing(
        bench, algorithm, TestKeys.pem(kind, form), "passphrase: " + TestKeys.PASSPHRASE);

    assertThat(loadedClasses(bench)).contains("org.bouncycastle");
    assertThat(
            TestKeys.verifies(
                bench.api.calls().get(0).headers().get("Authorization"), kind, signature))
        .isTrue();
  }

  @Test
  void otherReadsLoadNoneOfIt() throws Exception {
    bench.requester("authenticator: {type: BearerAuthenticator, api_token: token-1}");

    assertThat(loadedClasses(bench))
        .doesNotContain(" org.bouncycastle", " org.jose4j", " software.amazon", " com.google");
    assertThat(Files.size(JAR)).isLessThan(15_000_000);
  }
}
