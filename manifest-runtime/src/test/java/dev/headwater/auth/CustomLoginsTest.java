package dev.headwater.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.auth.CustomLogins.Kind;
import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.http.Body;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Listener;
import dev.headwater.run.Run;
import dev.headwater.run.StagingFolder;
import dev.headwater.secret.Secrets;
import dev.headwater.testing.FakeTicker;
import dev.headwater.tokens.TokenHistory;
import dev.headwater.tokens.TokenKeeper;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CustomLoginsTest implements Listener {
  private static final Location PLACE = Location.of("m.yaml");
  private static final Request REFRESH =
      post("/token", "grant_type=refresh_token&refresh_token=r-0");

  private final List<String> events = new ArrayList<>();
  private final Secrets secrets = new Secrets();
  private int rotations;

  private static Request post(String path, String body) {
    return new Request("POST", HttpUrl.get("http://127.0.0.1" + path), Headers.of(), body);
  }

  private Run run(TokenKeeper keeper) {
    Node.Mapping config = (Node.Mapping) Node.of(Map.of("refresh", "r-0"), PLACE);
    return new Run(
        config,
        config,
        false,
        new Run.Environment(
            Clock.systemUTC(),
            new FakeTicker(),
            request -> {
              events.add("sent " + request.body());
              String body = "{\"refresh_token\":\"r-" + ++rotations + "\"}";
              return new Response(request, 200, Headers.of(), Body.of(body));
            },
            this,
            secrets,
            new StagingFolder(""),
            keeper,
            false,
            Map.of()));
  }

  @Override
  public void configWillChange(List<String> token) {
    events.add("will change " + token);
  }

  @Override
  public void configChanged(Map<String, Object> config) {
    events.add("saved " + config);
  }

  @Override
  public void log(Level level, String message) {
    events.add(message);
  }

  @Test
  void aSingleUseTokenIsSpentOnlyOnceTheConfigIsKnownToBeSavable() throws IOException {
    try (Run run = run(TokenKeeper.none())) {
      new CustomLogins(run.context(), PLACE).send(REFRESH, Kind.SINGLE_USE).close();
    }

    assertThat(events).startsWith("will change [refresh]").endsWith("saved {refresh=r-1}");
    assertThat(secrets.mask("r-0 r-1")).isEqualTo("**** ****");
  }

  @Test
  void aKeeperStoresEachTokenAndHasTheNewestSent() throws IOException {
    TokenKeeper keeper =
        new TokenKeeper(new TokenHistory(), (spent, next) -> events.add(spent + " became " + next));
    try (Run run = run(keeper)) {
      new CustomLogins(run.context(), PLACE).send(REFRESH, Kind.OAUTH).close();
      new CustomLogins(run.context(), PLACE).send(REFRESH, Kind.OAUTH).close();
    }

    assertThat(events)
        .containsExactly(
            "sent grant_type=refresh_token&refresh_token=r-0",
            "r-0 became r-1",
            "sent grant_type=refresh_token&refresh_token=r-1",
            "r-1 became r-2");
  }

  @Test
  void aTokenThatNobodySavesGetsAWarning() throws IOException {
    try (Run run = run(TokenKeeper.none())) {
      new CustomLogins(run.context(), PLACE).send(REFRESH, Kind.OAUTH).close();
    }

    assertThat(events).hasSize(2).last().asString().contains("which is not saved");
  }

  @ParameterizedTest
  @CsvSource({
    "/any, grant_type=client_credentials, true",
    "/v1/login, '{\"user\":\"a\",\"password\":\"b\"}', true",
    "/v1/orders, '{\"user\":\"a\",\"password\":\"b\"}', false",
    "/v1/session, '{\"page\":\"2\"}', false"
  })
  void aLoginIsToldFromARequestForData(String path, String body, boolean login) {
    assertThat(CustomLogins.isLogin(post(path, body))).isEqualTo(login);
  }

  @ParameterizedTest
  @CsvSource({
    "Authorization, abc, true",
    "X-Session, 12345678, true",
    "X-Mac, 0123456789abcdef0123456789abcdef, true",
    "Content-Type, application/x-amz-json-1.1, false",
    "Host, trail.us-east-1.example.invalid, false",
    "X-Auth-Version, 2026-01-01, false",
    "X-Auth-Timestamp, 1772366400, false",
    "tenant, acme, false"
  })
  void onlyWhatLooksLikeACredentialIsMasked(String name, String value, boolean masked) {
    new CustomSecrets(secrets, PLACE).findIn(Map.of(name, value));

    assertThat(secrets.occurIn(value)).isEqualTo(masked);
  }
}
