package dev.headwater.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Location;
import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tokens.TokenHistory;
import dev.headwater.tokens.TokenKeeper;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Refresh tokens that work only once. */
class TokenRotationTest {
  private static final String MANIFEST =
      """
      streams:
        - name: items
          retriever:
            record_selector: {extractor: {field_path: []}}
            requester:
              url: %1$s/items
              authenticator:
                type: OAuthAuthenticator
                token_refresh_endpoint: %1$s/token
                client_id: app
                client_secret: s3cret
                refresh_token: "{{ config['token'] }}"
                %2$s
      """;
  private static final String UPDATER =
      "refresh_token_updater: {refresh_token_config_path: [token]}";
  private static final Listener DEAF = new Listener() {};

  @AutoClose final MockApi api = new MockApi();

  private final AtomicInteger issued = new AtomicInteger();
  private final TokenHistory history = new TokenHistory();
  private final List<String> stored = new CopyOnWriteArrayList<>();

  @BeforeEach
  void rotate() {
    api.on("/items", Reply.json("[{'id': 1}]"));
    api.on(
        "/token",
        call ->
            ("r-" + issued).equals(call.form("refresh_token"))
                ? Reply.json(
                    "{'access_token': 'pass', 'refresh_token': 'r-%s'}"
                        .formatted(issued.incrementAndGet()))
                : Reply.status(400, "{\"error\": \"invalid_grant\"}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", UPDATER})
  void runsThatBeganWithTheSameTokenEachSendTheNewest(String more) {
    List<TokenKeeper> keepers = List.of(keeper(), keeper(), keeper());

    assertThat(keepers.parallelStream().map(keeper -> read(more, keeper, DEAF)))
        .containsOnly(Outcome.COMPLETE);
    assertThat(stored).containsExactly("r-1", "r-2", "r-3");
  }

  @Test
  void aSpentTokenThatIsEnteredAgainIsSentAsItIs() {
    read("", keeper(), DEAF);

    assertThat(read("", keeper(), DEAF)).isEqualTo(Outcome.FAILED);
  }

  @Test
  void theTokenIsKeptThoughTheAccessTokenIsNotFound() {
    assertThat(read("access_token_name: mistyped", keeper(), DEAF)).isEqualTo(Outcome.FAILED);
    assertThat(stored).containsExactly("r-1");
  }

  @Test
  void theTokenIsKeptThoughAListenerStopsTheRunAtItsArrival() {
    Listener gone =
        new Listener() {
          @Override
          public void exchanged(Origin origin, Exchange exchange) {
            throw new Cancelled();
          }
        };

    assertThat(read("", keeper(), gone)).isEqualTo(Outcome.CANCELLED);
    assertThat(stored).containsExactly("r-1");
  }

  @Test
  void aFieldThatOnlySharesTheRequestsNameIsNoRefreshToken() {
    api.on("/token", Reply.json("{'code': 'OK', 'access_token': 'pass'}"));

    assertThat(read("refresh_token_name: code", keeper(), DEAF)).isEqualTo(Outcome.COMPLETE);
    assertThat(stored).isEmpty();
  }

  @Test
  void aKeyThatAnotherGrantSendsIsNotReplaced() {
    assertThat(read("grant_type: api_key", keeper(), DEAF)).isEqualTo(Outcome.COMPLETE);
    assertThat(issued).hasValue(1);
    assertThat(stored).isEmpty();
  }

  @Test
  void aTokenThatNothingKeepsIsAWarning() {
    List<String> lines = new CopyOnWriteArrayList<>();
    Listener log =
        new Listener() {
          @Override
          public void log(Level level, String message) {
            lines.add(level + " " + message);
          }
        };

    assertThat(read("", TokenKeeper.none(), log)).isEqualTo(Outcome.COMPLETE);
    assertThat(lines)
        .filteredOn(line -> line.startsWith("WARN"))
        .singleElement()
        .asString()
        .contains("manifest.yaml:8", "a new refresh token, which is not saved");
  }

  private TokenKeeper keeper() {
    return new TokenKeeper(history, (spent, successor) -> stored.add(successor));
  }

  private Outcome read(String more, TokenKeeper keeper, Listener listener) {
    Node document = Documents.parse(MANIFEST.formatted(api.url(), more), "manifest.yaml");
    try (Connector connector =
        Connector.builder(Manifest.load(document))
            .config((Node.Mapping) Node.of(Map.of("token", "r-0"), Location.of("config")))
            .tokenKeeper(keeper)
            .listener(listener)
            .build()) {
      return connector.read(ReadRequest.ALL);
    }
  }
}
