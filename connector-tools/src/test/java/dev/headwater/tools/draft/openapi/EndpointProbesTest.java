package dev.headwater.tools.draft.openapi;

import static dev.headwater.tools.draft.openapi.Descriptions.chosen;
import static dev.headwater.tools.draft.openapi.Descriptions.draft;
import static dev.headwater.tools.draft.openapi.Descriptions.get;
import static dev.headwater.tools.draft.openapi.Descriptions.lintAndRead;
import static dev.headwater.tools.draft.openapi.Descriptions.listOf;
import static dev.headwater.tools.draft.openapi.Descriptions.picking;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.secret.Secrets;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.ProbeOptions;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.testing.Reading;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointProbesTest {
  private static final String BEARER =
      "components: {securitySchemes: {key: {type: http, scheme: bearer}}}";
  private static final Map<String, String> TOKEN = Map.of("api_token", "s3cret-token");
  private static final String NOTES = "/pets/{id}/notes";

  @AutoClose private final MockApi api = new MockApi();
  @AutoClose private final Network network = new Network(NetworkSettings.of(Map.of()));
  @TempDir private Path folder;
  private final Secrets secrets = new Secrets();
  private final List<String> purposes = new ArrayList<>();

  @Test
  void probesCorrectTheDescriptionAlsoForAChild() {
    api.on("/pets", call -> pageFromZero(call, 25));
    IntStream.rangeClosed(1, 25)
        .forEach(
            id -> api.on("/pets/" + id + "/notes", call -> pageFromZero(call, id == 2 ? 23 : 0)));

    OpenApiDraft draft = probe(pets(BEARER), TOKEN, 25, "/pets", NOTES);

    assertThat(purposes).hasSameSizeAs(api.calls()).contains("pets: The first page");
    for (int stream = 0; stream < 2; stream++) {
      assertThat(chosen(draft, stream, Topic.PAGINATOR).label())
          .isEqualTo("Count pages in page, from 0");
      assertThat(chosen(draft, stream, Topic.PAGINATOR).proven()).isTrue();
    }
    assertThat(draft.text()).doesNotContain("s3cret");
    Reading reading = lintAndRead(folder, draft, TOKEN);
    assertThat(reading.records("pets")).hasSize(25);
    assertThat(reading.records("pets_notes")).hasSize(23);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "3, 4"})
  void theLimitIsKept(int limit, int most) {
    api.on("/pets", call -> pageFromZero(call, 500));

    probe(pets(BEARER), TOKEN, limit, "/pets");

    assertThat(api.calls()).hasSizeBetween(Math.min(1, most), most);
  }

  @Test
  void aMissingOrRefusedCredentialIsSaidAndNotTriedAgain() {
    api.on("/pets", Reply.status(401, "no"));

    assertThat(probe(pets(BEARER), Map.of(), 25, "/pets").allNotes())
        .containsExactly("pets: It was not probed, since there is no test value for api_token.");
    assertThat(probe(pets(BEARER), TOKEN, 25, "/pets", NOTES).allNotes())
        .hasSize(2)
        .allMatch(note -> note.endsWith("the API refused the credentials (401)."));
    assertThat(api.calls()).hasSize(1);
  }

  @Test
  void aDescribedTokenIsKeptWhenAllRowsFitInOnePage() {
    api.on("/pets", Reply.json("{'pets': [{'id': 1}, {'id': 2}]}"));
    String response =
        "{properties: {next_cursor: {type: string}, pets: " + listOf("id:integer") + "}}";
    String keys = "parameters: [{name: cursor, in: query, schema: {type: string}}],";

    OpenApiDraft draft =
        probe(Descriptions.of(api.url(), "", get("/pets", keys, response)), Map.of(), 25, "/pets");

    assertThat(draft.streams().get(0).probed()).isTrue();
    assertThat(chosen(draft, 0, Topic.PAGINATOR).label())
        .isEqualTo("Send next_cursor back as cursor");
    assertThat(chosen(draft, 0, Topic.PAGINATOR).proven()).isFalse();
  }

  @Test
  void aClientLogsInButARefreshTokenIsNotRisked() {
    api.on("/token", Reply.json("{'access_token': 'fetched-token', 'expires_in': 3600}"));
    api.on("/pets", call -> pageFromZero(call, 25));
    String oauth =
        "components: {securitySchemes: {oauth: {type: oauth2, flows: {%s: {tokenUrl: /token, scopes: {}}}}}}";
    Map<String, String> values =
        Map.of("client_id", "me", "client_secret", "s3cret", "refresh_token", "r-1");

    assertThat(
            probe(pets(oauth.formatted("authorizationCode")), values, 25, "/pets")
                .streams()
                .get(0)
                .probed())
        .isFalse();
    assertThat(api.calls()).isEmpty();

    OpenApiDraft draft = probe(pets(oauth.formatted("clientCredentials")), values, 25, "/pets");

    assertThat(chosen(draft, 0, Topic.PAGINATOR).proven()).isTrue();
    assertThat(api.targets()).containsOnlyOnce("/token");
    assertThat(secrets.mask("fetched-token s3cret")).isEqualTo("**** ****");
  }

  private String pets(String security) {
    String keys =
        "parameters: [{name: page, in: query, schema: {type: integer}}, {name: size, in: query, schema: {type: integer}}],";
    return Descriptions.of(
        api.url(),
        security,
        get("/pets", keys, listOf("id:integer")),
        get(NOTES, keys, listOf("id:integer")));
  }

  private static Reply pageFromZero(Call call, int rows) {
    int size = Math.min(10, Integer.parseInt(call.query("size", "10")));
    return Reply.json(
        IntStream.rangeClosed(1, rows)
            .skip(Long.parseLong(call.query("page", "0")) * size)
            .limit(size)
            .mapToObj(id -> "{'id': " + id + "}")
            .collect(Collectors.joining(",", "[", "]")));
  }

  private OpenApiDraft probe(
      String description, Map<String, ?> values, int limit, String... paths) {
    return OpenApiImport.parse(description, "api.yaml")
        .draft(
            picking(values, paths),
            new EndpointProbes(
                network,
                new ProbeOptions(limit, false),
                secrets,
                probe -> purposes.add(probe.purpose())));
  }
}
