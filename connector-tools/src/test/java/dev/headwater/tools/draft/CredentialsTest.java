package dev.headwater.tools.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.document.Documents;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.curl.CurlCommand;
import dev.headwater.tools.testing.Reading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  private static final String RANDOM = "7f3a9c41e0b85d26c7a1f904";

  @AutoClose private final MockApi api = new MockApi();
  @AutoClose private final Network network = new Network(NetworkSettings.of(Map.of()));
  @TempDir private Path folder;

  @BeforeEach
  void answer() {
    api.on("*", Reply.json("[{'id': 1}]"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      URL -H 'Authorization: Bearer hidden'                      | bearer               | api_token
      URL -H 'Authorization: Token hidden'                       | header:Authorization | api_key
      URL -u hidden:                                             | basic                | api_key
      URL -u hidden:X                                            | basic                | api_key
      URL -u someone:hidden                                      | basic                | username password
      URL?api_key=hidden&sort=name                               | query:api_key        | api_key
      URL?shop=RANDOM&consumer_key=hidden                        | query:consumer_key   | shop api_key
      URL?k=RANDOM&k=other                                       | none                 | k
      URL?w=hidden99                                             | none                 | w
      URL?RANDOM                                                 | none                 | query_secret
      URL -H 'X-Api-Key: hidden' -b 'sid=hidden2'                | header:X-Api-Key     | cookie api_key
      URL -H 'X-Club: hiddenword' -H 'Grant: RANDOM'             | header:Grant         | club api_key
      URL -H 'Referer: https://app.test/?token=hidden'           | none                 | token
      URL/bot12:RANDOM/list.json                                 | none                 | path_secret
      URL/RANDOM.json?also=x,RANDOM                              | none                 | also_secret
      URL --json '{"auth": {"token": "hidden"}, "top": true}'    | none                 | token
      URL --json '{"who": [{"a": "RANDOM"}], "pwd": "1234567"}'  | none                 | a pwd
      URL --json '{"password": 1234567}'                         | none                 | password
      URL --json '{"query": "{ a(apiKey: \\"hidden\\") { id } }"}' | none               | api_key
      URL --json '[{"secret": "hidden"}]'                        | none                 | secret
      URL -d 'password=hidden&q=a+b'                             | none                 | password
      URL -H 'Content-Type: text/xml' -d '<a><pwd>hidden</pwd></a>' | none              | pwd
      MY_TOKEN=hidden curl URL/$MY_TOKEN/a                       | none                 | my_token
      """)
  void credentialsMoveIntoSecretInputsAndAreSentAsBefore(
      String arguments, String proposal, String inputs) throws IOException {
    String command = arguments.replace("URL", api.url() + "/items").replace("RANDOM", RANDOM);
    PastedRequest pasted =
        PastedRequest.parse(command.contains("curl") ? command : "curl " + command);

    ProposedConnector draft = readAsPasted(pasted);

    assertThat(pasted.authentications(200, null).get(0).id()).isEqualTo(proposal);
    assertThat(draft.secretInputs()).containsExactlyInAnyOrder(inputs.split(" ", -1));
    String shown = pasted.secrets().mask(pasted.request() + pasted.request().body());
    assertThat(draft.text() + draft.questions() + draft.name() + shown)
        .doesNotContain("hidden", RANDOM, "1234567");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "URL/v1beta1/reports2024/purchaseOrderLines.json?versions&fields=address1,lastModifiedDateTime",
        "URL?since=2024-01-01T00:00:00%2B01:00&a=20240101T000000Z&b=1704067200000&api-version=2023-05-01-preview",
        "URL?pageToken=RANDOM&starting_after=cus_RANDOM&startkey=RANDOM&max-keys=30&sort_key=created_at",
        "URL?$filter=ModifiedOn%20ge%202024-01-01T00:00:00Z&keyword=sneakers&max_tokens=100&author=someone",
        "URL -H 'Notion-Version: 2022-06-28' -H 'X-Zone: Europe/Berlin' -H 'X-Env: prod' -A 'Mozilla/5.0 Gecko/20100101'",
        "URL -H 'Content-Type: application/vnd.api+json' -d '{\"bookmark\": \"RANDOM\", \"zip\": \"10115\", \"path\": \"\"}'",
        "URL -H 'Host: other.test' -d 'q=a+b&tag=1&tag=2'",
        "URL --json '{\"query\": \"{ a(after: \\\"RANDOM\\\") { sha256Hash customField10Value } }\"}'"
      })
  void ordinaryValuesStayInTheManifest(String arguments) throws IOException {
    String command =
        "curl " + arguments.replace("URL", api.url() + "/items").replace("RANDOM", RANDOM);

    assertThat(readAsPasted(PastedRequest.parse(command)).secretInputs()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "0123456789abcdef, 16, 0",
    "0123456789abcdef, 28, 0",
    "0123456789abcdefghijklmnopqrstuvwxyz, 20, 0",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567, 24, 0",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz, 24, 10",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_, 32, 0"
  })
  void generatedKeysAreKnownByTheirShape(String alphabet, int length, int tolerated) {
    Random random = new Random(1);
    Stream<String> keys =
        Stream.generate(
            () ->
                random
                    .ints(length, 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(Collectors.joining()));

    assertThat(keys.limit(1000).filter(key -> !SecretShapes.isRandom(key)))
        .hasSizeLessThanOrEqualTo(tolerated);
  }

  @ParameterizedTest
  @CsvSource({
    "BEARER, '', Authorization: Bearer word",
    "HEADER, Authorization, Authorization: Token word",
    "HEADER, Club, Club: word",
    "QUERY, club, club=word"
  })
  void aLoginReplacesTheCommandsOwnAndIsSecretUnderAnyName(
      Login.Method method, String name, String sent) throws IOException {
    CurlCommand command =
        CurlCommand.parse(
            "curl " + api.url() + "?club=a -H 'Authorization: Token old' | jq .", none -> null);

    ProposedConnector draft =
        readAsPasted(new PastedRequest(command, new Login(method, name, "word")));

    assertThat(
            api.calls().get(0).url()
                + " "
                + api.calls().get(0).headers().toMultimap().entrySet().stream()
                    .map(header -> header.getKey() + ": " + header.getValue().get(0))
                    .toList())
        .containsIgnoringCase(sent);
    assertThat(draft.text()).doesNotContainPattern("\\bword\\b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      -k                                             | always checks the server's certificate
      -H 'Authorization: AWS4-HMAC-SHA256 Signature=1' | Use --aws-sigv4
      --json '{"selector": {"deleted": null}}'       | leaves out selector.deleted
      --json '{"or": [{"a": null}, {"b": null}]}'    | leaves out or.a, or.b, which are null
      -G -d 'state=&a=1&versions'                    | leaves out state, which is empty in the URL
      -d 'a=1&b=&c'                                  | leaves out b, c, which are empty in the body
      -d '{"a": 1}'                                  | declares this body as JSON
      """)
  void whatAConnectorSendsDifferentlyIsNoted(String arguments, String note) {
    assertThat(PastedRequest.parse("curl https://a.test " + arguments).notes())
        .singleElement()
        .asString()
        .contains(note);
  }

  @Test
  void aDoubleSlashInThePathIsNoted() {
    assertThat(PastedRequest.parse("https://a.test/a//b").notes()).hasSize(1);
    assertThat(PastedRequest.parse("https://a.test/a/?b=https://c.test").notes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "URL?club=sesame&state=closed",
        "URL?a=aaaa&b=bbbb&c=cccc&state=closed&club=sesame",
        "URL?state=closed -H 'Club: sesame' -H 'Authorization: Bearer other'",
        "URL -d 'state=closed&club=sesame'",
        "URL --json '{\"state\": \"closed\", \"who\": {\"club\": \"sesame\"}}'"
      })
  void anOrdinaryWordIsSecretIfTheApiRefusesARequestWithoutIt(String arguments) throws IOException {
    api.on(
        "/search",
        call ->
            (call.url() + call.body() + call.headers()).contains("sesame")
                ? Reply.json("[{'id': 1}]")
                : Reply.status(403, "{}"));
    PastedRequest pasted =
        PastedRequest.parse("curl " + arguments.replace("URL", api.url() + "/search"));
    StringBuilder shown = new StringBuilder();

    ProposedConnector draft =
        ApiSample.take(
                pasted,
                network,
                ProbeOptions.DEFAULT,
                probe ->
                    shown.append(pasted.secrets().mask(probe.exchange().request().url() + " ")))
            .propose(Choices.NONE, "");

    assertThat(draft.text() + shown).contains("closed").doesNotContain("sesame");
    assertThat(draft.notes()).singleElement().asString().containsIgnoringCase("club");
    assertThat(Reading.of(folder, draft.text(), draft.values()).values(draft.streamName(), "id"))
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"400, API key is missing, 1", "200, not_authed, 1", "400, club is required, 0"})
  void aRefusalUnderAnotherStatusIsKnownByItsWords(int status, String error, int secrets)
      throws IOException {
    api.on(
        "/books",
        call ->
            call.query("club", "").isEmpty()
                ? Reply.status(status, "{\"error\": \"" + error + "\"}")
                : Reply.json("[{'id': 1}]"));
    PastedRequest pasted = PastedRequest.parse(api.url() + "/books?club=sesame");

    ApiSample sample = ApiSample.take(pasted, network, new ProbeOptions(1, false), probe -> {});

    assertThat(sample.propose(Choices.NONE, "").secretInputs()).hasSize(secrets);
  }

  @Test
  void aPostThatMayWriteIsNotRepeatedToFindCredentials() throws IOException {
    PastedRequest pasted = PastedRequest.parse("curl " + api.url() + "/orders -d club=sesame");

    ApiSample.take(pasted, network, ProbeOptions.DEFAULT, probe -> {});

    assertThat(api.calls()).hasSize(1);
  }

  @Test
  void awsKeysSignEachRequest() throws IOException {
    PastedRequest pasted =
        PastedRequest.parse(
            "curl --aws-sigv4 aws:amz:eu-west-1:s3 -u hiddenId:hiddenKey " + api.url() + "/bucket");

    ProposedConnector draft =
        ApiSample.take(pasted, network, ProbeOptions.DEFAULT, probe -> {})
            .propose(Choices.NONE, "");

    assertThat(api.calls())
        .isNotEmpty()
        .allSatisfy(
            call ->
                assertThat(call.headers().get("Authorization"))
                    .matches("AWS4-HMAC-SHA256 Credential=hiddenId/.*/eu-west-1/s3/.*"));
    assertThat(draft.secretInputs()).containsExactly("access_key_id", "secret_access_key");
    assertThat(draft.text()).doesNotContain("hidden");
  }

  @Test
  void aCredentialPastTheLimitIsRefused() {
    assertThatThrownBy(() -> PastedRequest.parse("curl https://a.test -d a=" + "ab1".repeat(6000)))
        .hasMessageEndingWith("is longer than 16 KB.");
  }

  @Test
  void aLongTextIsNoCredential() throws IOException {
    String command =
        "curl " + api.url() + " --json '{\"q\": \"" + "some words ".repeat(10_000) + "more\"}'";

    assertThat(readAsPasted(PastedRequest.parse(command)).secretInputs()).isEmpty();
  }

  @Test
  void aCredentialIsProvenOnlyIfTheApiTookIt() {
    PastedRequest pasted = PastedRequest.parse("curl https://a.test --oauth2-bearer hidden");

    assertThat(pasted.authentications(200, null).get(0))
        .returns(true, Candidate::proven)
        .returns(
            "Proven: the request has Authorization: Bearer, and the API answered 200.",
            Candidate::evidence);
    assertThat(pasted.authentications(401, null)).noneMatch(Candidate::proven);
  }

  /** Drafts a connector, and checks that its read sends what the command does. */
  private ProposedConnector readAsPasted(PastedRequest pasted) throws IOException {
    network.send(pasted.request()).close();
    ManifestDraft manifest = new ManifestDraft("A test");
    manifest.requester.put("url_base", api.url());
    StreamDraft stream = manifest.addStream("items");
    pasted.describe(manifest, stream);
    pasted.authentications(200, null).get(0).effect().accept(manifest, stream);
    Reading.of(folder, manifest.text(), manifest.values);

    assertThat(essenceOf(api.calls().get(1))).isEqualTo(essenceOf(api.calls().get(0)));
    return ApiSample.take(pasted, network, new ProbeOptions(0, false), probe -> {})
        .propose(Choices.NONE, "");
  }

  /** What an API would make of a request, whatever the order and the spelling of its parts. */
  private static List<Object> essenceOf(MockApi.Call call) {
    Map<String, Object> parts = new TreeMap<>(call.headers().toMultimap());
    parts.remove("content-length");
    call.url()
        .queryParameterNames()
        .forEach(name -> parts.put("?" + name, call.url().queryParameterValues(name)));
    Object body =
        call.body().startsWith("{") ? Documents.parse(call.body(), "body").value() : call.body();
    return List.of(call.method(), call.url().encodedPath(), parts, body);
  }
}
