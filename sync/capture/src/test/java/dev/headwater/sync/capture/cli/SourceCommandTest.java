package dev.headwater.sync.capture.cli;

import static dev.headwater.failure.Failure.Kind.CONFIG_ERROR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.protocol.Message.ConnectionStatusMessage;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.SpecMessage;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no server. */
class SourceCommandTest {
  @TempDir Path folder;

  @Test
  void specMarksThePasswordAsSecret() {
    Map<String, Object> schema =
        Printed.by(Map.of(), "spec").succeeds().all(SpecMessage.class).get(0).configSchema();
    assertThat(schema).containsEntry("required", List.of("url"));
    assertThat(Values.objectOrEmpty(Values.objectOrEmpty(schema.get("properties")).get("password")))
        .containsEntry("airbyte_secret", true);
  }

  @Test
  void aMisuseIsAMessageToo() {
    Printed printed = Printed.by(Map.of(), "raed");
    assertThat(printed.exit()).isEqualTo(2);
    assertThat(printed.all(ErrorTrace.class).get(0).message())
        .contains("raed", "source-database --help");
    Printed.by(Map.of(), "read").fails(CONFIG_ERROR, "name one with --config FILE");
  }

  @Test
  void aWrongSettingFailsTheCheck() throws IOException {
    Path config =
        Files.writeString(folder.resolve("config.yaml"), "url: oracle://u:hidden@host/db");
    Printed printed = Printed.by(Map.of(), "check", "--config", config.toString()).succeeds();
    ConnectionStatusMessage status = printed.all(ConnectionStatusMessage.class).get(0);
    assertThat(status.succeeded()).isFalse();
    assertThat(status.message())
        .contains("config.yaml:1:", "\"url\" takes")
        .doesNotContain("hidden");
  }

  @Test
  void aStateOfNoStreamIsRefused() throws IOException {
    Path state =
        Files.writeString(
            folder.resolve("state.json"),
            "[{\"stream\": {\"stream_descriptor\": {\"name\": null}, \"stream_state\": {}}}]");
    Printed.by(
            Map.of("URL", "postgresql://tester@127.0.0.1/shop"),
            "read",
            "--config-env=url=URL",
            "--state=" + state)
        .fails(CONFIG_ERROR, "state.json:1:", "a stream's name must be text");
  }

  @Test
  void anOutputWithoutAStateIsNoReasonToStartAnew() throws IOException {
    Path output =
        Files.writeString(
            folder.resolve("output"),
            "{\"type\":\"LOG\",\"log\":{\"level\":\"INFO\",\"message\":\"hello\"}}\n");
    Printed.by(
            Map.of("URL", "postgresql://tester@127.0.0.1/shop"),
            "read",
            "--config-env=url=URL",
            "--state=" + output)
        .fails(CONFIG_ERROR, "this output has no STATE");
  }
}
