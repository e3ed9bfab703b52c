package dev.headwater.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Main;
import dev.headwater.cli.Shell;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingTest {
  private static final String SECRET = "s3cr+t/K\u00e9y=42&more";
  private static final String SPEC =
      """
      spec:
        connection_specification:
          type: object
          properties:
            key: {type: string, airbyte_secret: true, minLength: 10}
            pin: {type: integer, airbyte_secret: true}
      """;
  private static final String PAGED =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {inject_into: request_parameter, field_name: page}
        pagination_strategy: {type: PageIncrement, page_size: 2, start_from_page: 1}
      """;

  @AutoClose final Workbench bench = new Workbench();

  private final Path folder = bench.folder.resolve("tests/first");

  @BeforeEach
  void serve() {
    bench.config(Json.print(Map.of("key", SECRET, "pin", 73519046L)));
    bench.api.on(
        "/items",
        call ->
            Reply.json(
                call.query("page") == null
                    ? "{'data':[{'id':1,'price':1.50},{'id':2}],'other':[{'id':9}]}"
                    : "{'data':[{'id':3}]}"));
  }

  private Result record(String... more) {
    List<String> arguments = new ArrayList<>(List.of("--record", folder.toString()));
    arguments.addAll(List.of(more));
    return bench.read(arguments.toArray(String[]::new));
  }

  /** With no config, state or clock but the recorded ones, and with no server. */
  private Result replay() {
    bench.api.close();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String[] arguments = {
      "read", "--manifest", bench.folder.resolve("m.yaml").toString(), "--replay", folder.toString()
    };
    int exit = Main.run(arguments, new Shell(Map.of(), out, System.err, false, bench.ticker));
    return new Result(
        exit,
        out.toString(UTF_8).replace(bench.api.url(), "API").replace(bench.folder + "/", ""),
        "");
  }

  private String allFiles() throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        InputStream bytes = new ByteArrayInputStream(Files.readAllBytes(file));
        bytes = file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes;
        text.append(new String(bytes.readAllBytes(), UTF_8).replace("\0", ""));
      }
    }
    return text.toString();
  }

  @Test
  void theFilesAreReadable() throws IOException {
    bench.api.on("/items", Reply.json("{'data':[{'id':2},{'id':1,'price':1.50}]}"));
    bench.stream(
        "authenticator: {type: BearerAuthenticator, api_token: '{{ config.key }}'}", "", "", SPEC);
    bench.config("{'key':'0123456789abcdef'}");
    record("--limit", "5").succeeded();

    assertThat(
            Files.readString(folder.resolve("recording.json"))
                .replace(bench.api.url(), "API")
                .replaceAll("Date: [^\"]*", "Date: DATE"))
        .isEqualTo(
            """
            {
              "version": 1,
              "description": "Recorded from 127.0.0.1.",
              "manifest": "../../m.yaml",
              "now": "2026-03-01T12:00:00Z",
              "config": {
                "key": "redacted"
              },
              "limits": {
                "records": 5
              },
              "exchanges": [
                {
                  "method": "GET",
                  "url": "API/items",
                  "request_headers": {
                    "authorization": "Bearer redacted"
                  },
                  "status": 200,
                  "response_headers": [
                    "Date: DATE"
                  ],
                  "response": "responses/0001.json"
                }
              ]
            }
            """);
    assertThat(folder.resolve("expected.jsonl"))
        .hasContent(
            """
            {"stream":"items","record":{"id":1,"price":1.50}}
            {"stream":"items","record":{"id":2}}
            {"stream":"items","state":{"__ab_no_cursor_state_message":true}}
            {"stream":"items","ending":"complete"}
            """);
  }

  @Test
  void aReplayHasTheRecordedClockAndStateAndDoesNotWait() {
    bench.api.on(
        "/items",
        Reply.status(429, ""),
        Reply.json("{'data':[{'id':7}]}").with(MockApi.Fault.CUT_BODY),
        Reply.json("{'data':[{'id':1,'at':'2026-02-20'}]}"));
    bench.stream(
            """
            incremental_sync:
              type: DatetimeBasedCursor
              cursor_field: at
              datetime_format: "%Y-%m-%d"
              start_datetime: "2026-01-01"
              start_time_option: {inject_into: request_parameter, field_name: from}
              end_time_option: {inject_into: request_parameter, field_name: to}
            """)
        .state("{'at':'2026-02-10'}");
    Result live = record().succeeded();
    Result replayed = replay().succeeded();

    assertThat(replayed.records()).isEqualTo(live.records()).hasSize(1);
    assertThat(replayed.lastState()).isEqualTo("{'at':'2026-02-20'}");
    assertThat(bench.ticker.secondsSlept()).containsExactly(1.0, 2.0);
  }

  @Test
  void aChangedSelectorRunsOnTheRecordedResponses() {
    bench.retriever(PAGED);
    record().succeeded();
    bench.retriever("record_selector: {extractor: {field_path: [other]}}");

    assertThat(replay().succeeded().ids()).containsExactly("9");
  }

  @Test
  void aRequestWithNoRecordingSaysWhatDiffersFromTheNearest() {
    bench.retriever(PAGED);
    record().succeeded();
    bench.retriever(PAGED.replace("start_from_page: 1", "start_from_page: 2"));

    assertThat(replay().errors())
        .containsExactly(
            "config_error: GET API/items?page=3 has no recording; the nearest is GET API/items?page=2,"
                + " but the parameter page was \"2\" and is now \"3\"");
  }

  static List<Reply> echoes() throws IOException {
    byte[] bytes = SECRET.getBytes(UTF_8);
    String once = URLEncoder.encode(SECRET, UTF_8);
    String body =
        "{\"data\":[{\"id\":1,\"pin\":73519046,\"seen\":[\"%s\"]}]}"
            .formatted(
                String.join(
                    "\",\"",
                    SECRET,
                    once,
                    URLEncoder.encode(once, UTF_8),
                    "s3cr\\u002Bt\\/K\\u00e9y\\u003d42\\u0026more",
                    "s3cr&#43;t/K&eacute;y=42&amp;more",
                    HexFormat.of().formatHex(bytes),
                    Base64.getEncoder().encodeToString(bytes),
                    Base64.getUrlEncoder().encodeToString(("me:" + SECRET).getBytes(UTF_8)),
                    Base64.getEncoder().encodeToString(("a:" + SECRET + "!").getBytes(UTF_8)),
                    Base64.getEncoder().encodeToString(("ann:" + SECRET).getBytes(UTF_8))));
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(body.getBytes(UTF_8));
    }
    return List.of(
        Reply.status(200, body).header("X-Echo", once),
        new Reply(200, body.getBytes(StandardCharsets.UTF_16)),
        new Reply(200, body.getBytes("X-UTF-32LE-BOM")),
        // With nothing beyond ASCII, these bytes are valid UTF-8 too.
        new Reply(200, body.replace("é", "\\u00e9").getBytes("UTF-32BE"))
            .header("Content-Type", "application/json; charset=utf-32be"),
        new Reply(200, body.getBytes(StandardCharsets.ISO_8859_1))
            .header("Content-Type", "application/json; charset=iso-8859-1"),
        new Reply(200, packed.toByteArray()));
  }

  @ParameterizedTest
  @MethodSource("echoes")
  void anEchoedSecretIsRemovedInEveryEncoding(Reply echo) throws IOException {
    bench.api.on("/items", echo);
    bench.stream(
        "request_parameters: {k: '{{ config.key }}', p: '{{ config.pin }}'}",
        "decoder: {type: GzipDecoder, decoder: {type: JsonDecoder}}",
        "",
        SPEC);

    assertThat(record().succeeded().warnings()).isEmpty();
    assertThat(allFiles()).doesNotContain("s3cr", "more", "73519046", "73336372");
    List<Object> seen = replay().succeeded().all("record/data/seen/*");
    assertThat(seen.subList(0, 7)).containsOnly("redacted");
    assertThat(seen).hasSize(10).allMatch(text -> text.toString().matches(".{0,8}redacted.{0,8}"));
  }

  @Test
  void whatTemplatesDeriveFromASecretIsRemovedAndStillReplays() throws IOException {
    bench.stream(
        """
        http_method: POST
        url: "API/{{ config.key | hash('md5') }}"
        request_parameters: {s: "{{ (config.key ~ next_page_token) | hash('sha256') }}"}
        request_headers: {X-Proof: "v1 {{ 'text' | hmac(config.key) }}"}
        request_body_json: {a: {b: "{{ config.key[::-1] }}"}}
        """,
        PAGED,
        "",
        SPEC);
    bench.api.on(
        "*",
        call ->
            Reply.json(
                (call.query("page") == null ? "{'data':[{'id':1},{'id':2}]" : "{'data':[{'id':3}]")
                    + ",'proof':'"
                    + call.headers().get("X-Proof").substring(3)
                    + "'}"));

    assertThat(record().succeeded().warnings()).isEmpty();
    for (MockApi.Call call : bench.api.calls()) {
      assertThat(allFiles())
          .doesNotContain(
              call.url().pathSegments().get(0),
              call.query("s"),
              call.headers().get("X-Proof").substring(3),
              "rc3s");
    }
    assertThat(replay().succeeded().ids()).containsExactly("1", "2", "3");
    assertThat(bench.read("--replay", folder.toString()).succeeded().ids()).hasSize(3);
  }

  @Test
  void tokensAndCookiesAreRemovedAndAReplayAnnouncesNoConfig() throws IOException {
    bench.config(
        "{'credentials':{'client_id':'app','client_secret':'hush-1','refresh_token':'old-1'}}");
    bench.api.on(
        "/token",
        Reply.json(
                "{'access_token':'acc-1','refresh_token':'new-1','extra':'odd-1','code':'8675309123','expires_in':60}")
            .header("Set-Cookie", "sid=crumb-123456"));
    bench.requester(
        """
        request_headers: {X-Api-Key: written-in-the-manifest, X-Security-Token: written-there-too}
        authenticator: {type: OAuthAuthenticator, token_refresh_endpoint: API/token, refresh_token_updater: {}}
        """);

    assertThat(record().succeeded().all("control")).hasSize(1);
    assertThat(allFiles())
        .doesNotContain("hush", "old-1", "acc-1", "new-1", "odd-1", "8675309", "crumb", "written");
    assertThat(replay().succeeded().all("control")).isEmpty();
    assertThat(replay().ids()).containsExactly("1", "2");
  }

  @Test
  void aLoginThatStartsWithAByteOrderMarkLosesItsTokensToo() throws IOException {
    bench.config(
        "{'credentials':{'client_id':'app','client_secret':'hush-1','refresh_token':'old-1'}}");
    bench.api.on("/token", Reply.json("\uFEFF{'access_token':'acc-1','extra':'odd-1'}"));
    bench.requester(
        "authenticator: {type: OAuthAuthenticator, token_refresh_endpoint: API/token, refresh_token_updater: {}}");

    record().succeeded();

    assertThat(allFiles()).doesNotContain("acc-1", "odd-1");
    assertThat(replay().succeeded().ids()).containsExactly("1", "2");
  }

  @Test
  void unmarkedInputsThatAreSentAsCredentialsAreRemoved() throws IOException {
    bench.config(
        Json.print(
            Map.of(
                "server", bench.api.url().replace("://", "://me:in-the%2Faddress@"),
                "login", "in-a-cookie",
                "pagerduty_api_key", "never-sent-1",
                "typeform_token", "never-sent-2",
                "code", "in-a-header",
                "token_url", "kept-as-it-is")));
    bench.requester(
        """
        url: "{{ config.server }}/items"
        request_headers: {Cookie: "a=1; sid={{ config.login }}", Aftership-Api-Key: "{{ config.code }}"}
        """);

    assertThat(record().succeeded().warnings()).isEmpty();

    assertThat(allFiles())
        .doesNotContain("address", "in-a-cookie", "never-sent", "in-a-header")
        .contains("kept-as-it-is");
    assertThat(replay().succeeded().ids()).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pageToken", "$skiptoken", "pagination_token", "resumptionToken"})
  void aPageTokenIsNoCredential(String name) throws IOException {
    bench.api.on(
        "/items",
        Reply.json("{'data':[{'id':1}],'next':'second-page'}"),
        Reply.json("{'data':[{'id':2}],'next':'third-page'}"),
        Reply.json("{'data':[{'id':3}]}"));
    bench.retriever(
        """
        paginator:
          type: DefaultPaginator
          page_token_option: {inject_into: request_parameter, field_name: "%s"}
          pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.next }}"}
        """
            .formatted(name));

    assertThat(record().succeeded().warnings()).isEmpty();
    assertThat(allFiles()).contains("=third-page");
    assertThat(replay().succeeded().ids()).containsExactly("1", "2", "3");
  }

  @Test
  void aReplayThatFailsWhereTheReadDidNotIsWarnedOf() {
    bench.api.on("/items", Reply.json("{'data':[]}"));
    bench.stream(
        "request_parameters: {k: '{{ config.key.split(\"/\")[1].upper() }}'}", "", "", SPEC);

    assertThat(record().succeeded().warnings())
        .singleElement()
        .asString()
        .startsWith("tests/first: without its secrets, the recording fails in items: ");
  }

  @Test
  void aServiceAccountKeepsItsShapeButNotItsKey() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    String key =
        Base64.getEncoder().encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
    String account =
        Json.print(
            Map.of(
                "private_key",
                "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n",
                "token_uri",
                bench.api.url() + "/token"));
    bench.config(Json.print(Map.of("key", account)));
    bench.api.on("/token", Reply.json("{'access_token':'granted-1'}"));
    bench.stream(
        """
        authenticator:
          type: OAuthAuthenticator
          token_refresh_endpoint: API/token
          use_profile_assertion: true
          profile_assertion: {algorithm: ES256, secret_key: "{{ json_loads(config.key).private_key }}"}
        """,
        "",
        "",
        SPEC);

    assertThat(record().succeeded().warnings()).isEmpty();
    assertThat(allFiles()).doesNotContain(key.substring(50, 70), "eyJ", "granted");
    assertThat(replay().succeeded().ids()).containsExactly("1", "2");
  }

  @Test
  void aReadThatNeedsItsSecretToGiveTheSameIsWarnedOf() {
    bench.stream(
        "",
        "record_selector: {extractor: {field_path: [data]}, record_filter: {condition: '{{ config.key | length > 9 }}'}}",
        "",
        SPEC);

    assertThat(record().succeeded().warnings())
        .containsExactly(
            "tests/first: without its secrets, the recording gives 0 of the 2 records of items");
  }

  @Test
  void aRecordingReplacesAnotherButNothingElse() {
    bench.retriever(PAGED);
    record().succeeded();
    bench.retriever("");
    record().succeeded();
    assertThat(folder.resolve("responses").toFile().list()).containsExactly("0001.json");

    bench.api.takeCalls();
    assertThat(bench.read("--record", bench.folder.resolve("tests").toString()).errors())
        .containsExactly(
            "config_error: tests: this holds something other than a recording; record into a new or empty folder");
    assertThat(bench.api.calls()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1 | "version": 2 | 2:14: this Headwater reads only recordings of "version" 1
          responses/0001.json | ../../config.json | ../../config.json lies outside the recording's folder
          responses/0001.json | gone.json | cannot read the response gone.json
          2026-03-01T12 | noon | "now" must be an instant such as 2026-03-01T12:00:00Z
          """)
  void aDamagedRecordingIsRefusedAtItsLine(String text, String edited, String message)
      throws IOException {
    bench.retriever("");
    record().succeeded();
    Path index = folder.resolve("recording.json");
    Files.writeString(index, Files.readString(index).replace(text.strip(), edited));

    assertThat(replay().errors().get(0))
        .startsWith("config_error: tests/first/recording.json:")
        .endsWith(message);
  }

  @Test
  void aRecordingSavedOnWindowsReplays() throws IOException {
    bench.retriever("");
    record().succeeded();
    Path index = folder.resolve("recording.json");
    Files.writeString(
        index, Files.readString(index).replace("\n", "\r\n"), StandardCharsets.UTF_16);

    assertThat(replay().succeeded().ids()).containsExactly("1", "2");
  }
}
