package dev.headwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  private static final String SPEC =
      "spec: {connection_specification: {properties: {key: {airbyte_secret: true}, pin: {airbyte_secret: true}}}}";

  @AutoClose final Workbench bench = new Workbench();

  private void sendAsParameter(String template) {
    bench.stream("request_parameters:\n  sig: \"" + template + "\"", "", "", SPEC)
        .config("{'key':'k3y<Zq8&vLm2>/9x-us7','pin':'p1n','user':'ann-of-sales'}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "config.key | base64encode",
        "(config.user ~ ':' ~ config.key) | base64encode",
        "(config.user ~ ':' ~ config.pin) | base64encode",
        "config.pin | hash('sha256')",
        "config.user | hash('md5', config.key)",
        "now_utc().isoformat() | hmac(config.key) | base64encode",
        "config.key | e",
        "config.key.upper()",
        "config.key.split('-')[0]",
        "config.key.split('-') | join('_')",
        "[config.user, config.key] | hash('md5')",
        "sanitize_url(config.key)",
        "config.key[::-1]"
      })
  void whatATemplateMakesOfASecretIsInNoMessageOrRecording(String expression) throws IOException {
    bench.api.on("/items", call -> Reply.status(400, "refused [" + call.query("sig") + "]"));
    sendAsParameter("{{ " + expression + " }}");
    Path folder = bench.folder.resolve("recording");

    Result result = bench.read("--debug", "--record", folder.toString());

    String sent = bench.api.calls().get(0).query("sig");
    assertThat(result.errors().get(0)).contains("sig=****", "refused [****]");
    assertThat(result.out()).doesNotContain(sent);
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file)).doesNotContain(sent);
      }
    }
    assertThat(bench.read("--replay", folder.toString()).errors().get(0))
        .contains("refused [redacted]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "config.user | upper; ANN-OF-SALES",
        "config.key.split('-')[1]; us7",
        "[config.user, config.key] | first; ann-of-sales",
        "config.user | default(config.key); ann-of-sales",
        "('version-2 ' ~ config.key) | replace(' ', '.'); version-2.****"
      })
  void whatGivesNoSecretAwayStaysReadable(String expression, String shown) {
    bench.api.on("/items", Reply.status(400, ""));
    sendAsParameter("{{ " + expression + " }}");

    assertThat(bench.read().errors().get(0)).contains("sig=" + shown);
  }
}
