package dev.headwater.airbyte;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.FieldPath;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Checks each kind of message for the fields that the Airbyte protocol requires of it. */
class MessagesTest {
  private static final Map<String, Map<String, Class<?>>> REQUIRED =
      Map.ofEntries(
          Map.entry(
              "RECORD",
              Map.of(
                  "record/stream",
                  String.class,
                  "record/data",
                  Map.class,
                  "record/emitted_at",
                  Long.class)),
          Map.entry(
              "STATE",
              Map.of(
                  "state/type",
                  String.class,
                  "state/stream/stream_descriptor/name",
                  String.class,
                  "state/stream/stream_state",
                  Map.class,
                  "state/sourceStats/recordCount",
                  Number.class)),
          Map.entry("LOG", Map.of("log/level", String.class, "log/message", String.class)),
          Map.entry(
              "TRACE ERROR",
              Map.of(
                  "trace/emitted_at",
                  Number.class,
                  "trace/error/message",
                  String.class,
                  "trace/error/failure_type",
                  String.class)),
          Map.entry(
              "TRACE STREAM_STATUS",
              Map.of(
                  "trace/emitted_at",
                  Number.class,
                  "trace/stream_status/stream_descriptor/name",
                  String.class,
                  "trace/stream_status/status",
                  String.class)),
          Map.entry(
              "TRACE ESTIMATE",
              Map.of(
                  "trace/emitted_at",
                  Number.class,
                  "trace/estimate/name",
                  String.class,
                  "trace/estimate/type",
                  String.class)),
          Map.entry(
              "CONTROL",
              Map.of(
                  "control/type",
                  String.class,
                  "control/emitted_at",
                  Number.class,
                  "control/connectorConfig/config",
                  Map.class)),
          Map.entry("SPEC", Map.of("spec/connectionSpecification", Map.class)),
          Map.entry(
              "CATALOG",
              Map.of(
                  "catalog/streams/0/name",
                  String.class,
                  "catalog/streams/0/json_schema",
                  Map.class,
                  "catalog/streams/0/supported_sync_modes/0",
                  String.class)),
          Map.entry("CONNECTION_STATUS", Map.of("connectionStatus/status", String.class)));

  @AutoClose final Workbench bench = new Workbench();

  @Test
  void everyKindHasItsRequiredFields() {
    bench.api.on("/token", Reply.json("{'access_token':'abc123'}"));
    bench.api.on(
        "/items", Reply.status(429, ""), Reply.json("{'data':[{'id':1}]}"), Reply.status(400, ""));
    bench.stream(
        "authenticator: {type: OAuthAuthenticator, token_refresh_endpoint: API/token, refresh_token_updater: {}}",
        "total_count: '1'",
        "",
        "");
    Set<String> seen = new HashSet<>();

    for (String command : List.of("spec", "discover", "read", "read", "check")) {
      for (Map<String, Object> message : bench.run(command).messages()) {
        Object trace = FieldPath.parse("trace/type").first(message);
        String kind = message.get("type") + (trace == null ? "" : " " + trace);
        seen.add(kind);
        REQUIRED
            .get(kind)
            .forEach(
                (path, type) ->
                    assertThat(FieldPath.parse(path).first(message))
                        .as("%s of %s", path, message)
                        .isInstanceOf(type));
      }
    }

    assertThat(seen).isEqualTo(REQUIRED.keySet());
  }
}
