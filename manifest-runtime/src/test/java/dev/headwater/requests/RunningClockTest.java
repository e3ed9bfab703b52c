package dev.headwater.requests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads under a clock that moves on whenever it is read. */
class RunningClockTest {
  @AutoClose final Workbench bench = new Workbench();

  private void read(String requester) {
    bench.requester(requester.replace("NOW", "'{{ timestamp(now_utc()) }}'"));
    AtomicLong seconds = new AtomicLong(1_772_366_400);
    InstantSource running = () -> Instant.ofEpochSecond(seconds.incrementAndGet());
    Clock clock = running.withZone(ZoneOffset.UTC);
    Manifest manifest = bench.load();
    try (Connector connector =
        Connector.builder(manifest).clock(clock).ticker(bench.ticker).build()) {
      connector.read(ReadRequest.ALL);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{type: BearerAuthenticator, api_token: NOW}",
        "{type: ApiKeyAuthenticator, header: Authorization, api_token: NOW}",
        "{type: SessionTokenAuthenticator, login_requester: {url: API/token, request_headers: {X-Time: NOW}}, session_token_path: [access_token], request_authentication: {type: ApiKey, api_token: NOW, inject_into: {inject_into: header, field_name: Authorization}}}"
      })
  void allTemplatesOfAnAttemptSeeOneInstantAndARetryALaterOne(String authenticator) {
    bench.api.on("/token", Reply.json("{'access_token':'t-1'}"));
    bench.api.on("/items", Reply.status(503, ""), Reply.json("{}"));

    read(
        """
        http_method: POST
        request_headers: {X-Time: NOW}
        request_parameters: {at: NOW}
        request_body_data: NOW
        authenticator:\s"""
            + authenticator);

    List<Call> attempts =
        bench.api.calls().stream().filter(call -> call.method().equals("POST")).toList();
    assertThat(attempts).extracting(Call::body).hasSize(2).isSorted().doesNotHaveDuplicates();
    for (Call call : attempts) {
      assertThat(List.of(call.query("at"), call.headers().get("X-Time"))).containsOnly(call.body());
      assertThat(call.headers().get("Authorization")).endsWith(call.body());
    }
  }

  @Test
  void tokenRequestHasAnInstantOfItsOwn() {
    bench.api.on("/token", Reply.json("{'access_token':'t-1'}")).on("/items", Reply.json("{}"));

    read(
        """
        request_headers: {X-Time: NOW}
        authenticator:
          type: OAuthAuthenticator
          token_refresh_endpoint: API/token
          grant_type: client_credentials
          client_id: app
          client_secret: NOW
          refresh_request_headers: {X-Time: NOW}
        """);

    String signed = bench.api.calls().get(0).headers().get("X-Time");
    assertThat(bench.api.calls().get(0).body()).endsWith("client_secret=" + signed);
    assertThat(bench.api.calls().get(1).headers().get("X-Time")).isGreaterThan(signed);
  }
}
