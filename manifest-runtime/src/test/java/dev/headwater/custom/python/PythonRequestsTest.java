package dev.headwater.custom.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Fault;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.FieldPath;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import okio.ByteString;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One read serves nearly all of these, each with its own stream, since Python is slow to start. */
@Tag("full")
class PythonRequestsTest {
  private static final String KEY = "k3y-of-the-account";
  private static final String TICKET = "t1cket-0123456789-abcdefghij";
  private static final String MAC =
      ByteString.encodeUtf8("{\"stage\":\"final\"}").hmacSha256(ByteString.encodeUtf8(KEY)).hex();
  private static final Reply ONE = Reply.json("{'data':[{'id':1}]}");

  @AutoClose private static final Workbench BENCH = new Workbench();
  @AutoClose private static final MockApi STRANGER = new MockApi();
  private static Result result;

  @BeforeAll
  static void read() throws IOException {
    STRANGER.on("*", Reply.json("{'data':[{'id':2}]}"));
    serveAuthenticators(BENCH.api);
    serveRequesters(BENCH.api);
    serveProbes(BENCH.api);
    BENCH
        .api
        .on("/busy", Reply.json("{'note':'slow down','wait':10}"))
        .on(
            "/composite",
            Reply.status(503, "{\"wait\":40}"),
            Reply.json("{'data':[{'id':1}],'next':'/gone'}"))
        .on("/gone", Reply.status(410, ""));
    result = prepared(BENCH).read();
  }

  private static Workbench prepared(Workbench bench) throws IOException {
    return bench
        .manifest(resource("manifest.yaml"))
        .components(resource("components.py"))
        .config(
            "{'key':'%s','mode':'ticket','own_refresh':'own-refresh-0','credentials':{'refresh_token':'refresh-0'}}"
                .formatted(KEY));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = PythonRequestsTest.class.getResourceAsStream("requests/" + name)) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    }
  }

  private static void serveAuthenticators(MockApi api) {
    api.on("/login", Reply.json("{'ticket':'%s'}".formatted(TICKET)))
        .on("/mine", ONE)
        .on("/signed", ONE)
        .on("/badge", Reply.json("{'b':'Zq7xw'}"))
        .on("/door", Reply.status(400, "Zq7xw is too old for 2026-01"))
        .on(
            "/token",
            Reply.json("{'access_token':'access-1','refresh_token':'refresh-1','expires_in':60}"),
            Reply.json("{'access_token':'access-2','refresh_token':'refresh-2','expires_in':60}"))
        .on("/rotating", Reply.status(401, ""), ONE)
        .on("/own-token", Reply.json("{'refreshToken':'own-refresh-1'}"));
  }

  private static void serveRequesters(MockApi api) {
    api.on(
            "/shared-token",
            Reply.json("{'access_token':'shared-1'}"),
            Reply.json("{'access_token':'shared-2'}"))
        .on(
            "/regions/eu",
            Reply.status(401, ""),
            ONE,
            Reply.status(500, ""),
            Reply.json("{'data':[]}"))
        .on("/linked", linkTo("/more"))
        .on("/report", Reply.status(404, ""), Reply.json("{'rows':[{'id':1}]}"))
        .on("/make", Reply.json("{}"))
        .on("/refused", Reply.status(403, "no"))
        .on("/own-client", Reply.status(500, ""))
        .on("/own-linked", linkTo("/own"))
        .on("/retriever-linked", linkTo("/retrieved"))
        .on("/retriever-trusting", linkTo("/trusted"))
        .on("/raw", Reply.json("{'data':[{'id':1}],'next':'down'}"))
        .on("/down", Reply.status(500, "try later"))
        .on("/absent", Reply.status(404, ""))
        .on("/jobs", Reply.json("{'id':'j'}"))
        .on("/jobs/j", Reply.json("{'state':'ready','files':['/file']}"))
        .on("/file", ONE);
  }

  private static Reply linkTo(String path) {
    return Reply.json("{'data':[{'id':1}],'next':'%s'}".formatted(STRANGER.url() + path));
  }

  private static void serveProbes(MockApi api) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write("a\nb\n".getBytes(UTF_8));
    }
    api.on(
            "/probe/first",
            new Reply(200, "\uFEFF{\"price\":1.50,\"text\":\"\u00e9\"}".getBytes(UTF_8))
                .header("Content-Type", "text/plain")
                .header("Link", "</two>; rel=\"next\"")
                .header("Set-Cookie", "seat=7"))
        .on(
            "/probe/echo",
            call -> Reply.json("{'cookie':'%s'}".formatted(call.headers().get("Cookie"))))
        .on("/probe/gzip", new Reply(200, packed.toByteArray()).header("Content-Encoding", "gzip"))
        .on("/probe/large", new Reply(200, new byte[5_000_000]))
        .on("/probe/binary", Reply.status(200, ""))
        .on("/probe/away", Reply.status(302, "").header("Location", STRANGER.url() + "/away"))
        .on("/probe/reset", Reply.json("{}").with(Fault.RESET));
  }

  private static List<Call> calls(MockApi api, String path) {
    return api.calls().stream().filter(call -> call.url().encodedPath().equals(path)).toList();
  }

  private static List<String> headers(String path, String name) {
    return calls(BENCH.api, path).stream().map(call -> call.headers().get(name)).toList();
  }

  private static List<String> records(Result read, String stream) {
    return read.all("record").stream()
        .filter(record -> stream.equals(FieldPath.parse("stream").first(record)))
        .map(record -> Result.show(requireNonNull(FieldPath.parse("data").first(record))))
        .toList();
  }

  private static String error(String stream) {
    return result.all("trace/error").stream()
        .filter(error -> stream.equals(FieldPath.parse("stream_descriptor/name").first(error)))
        .map(
            error ->
                FieldPath.parse("failure_type").first(error)
                    + " "
                    + FieldPath.parse("message").first(error))
        .findFirst()
        .orElse("");
  }

  private static Object lastSaved(String path) {
    List<Object> saved = result.all("control/connectorConfig/config/" + path);
    return saved.get(saved.size() - 1);
  }

  @Test
  void anAuthenticatorLogsInOnceAndItsTicketIsMasked() {
    assertThat(records(result, "login")).containsExactly("{'id':1}");
    assertThat(calls(BENCH.api, "/login")).hasSize(1);
    assertThat(BENCH.api.targets()).contains("/mine?tenant=acme");
    assertThat(headers("/mine", "X-Pass")).containsExactly(TICKET);
    assertThat(result.out()).contains("logged in:").doesNotContain(TICKET);
  }

  @Test
  void anAuthenticatorChangesAndSignsTheFinishedRequest() {
    assertThat(calls(BENCH.api, "/signed").get(0).body()).isEqualTo("{\"stage\":\"final\"}");
    assertThat(headers("/signed", "X-Mac")).containsExactly(MAC);
  }

  @Test
  void aRefusedTokenIsRenewedAndEachRefreshTokenIsSaved() {
    assertThat(headers("/rotating", "Authorization"))
        .containsExactly("Bearer access-1", "Bearer access-2");
    assertThat(calls(BENCH.api, "/token"))
        .extracting(call -> call.form("refresh_token"))
        .containsExactly("refresh-0", "refresh-1");
    assertThat(lastSaved("credentials/refresh_token")).isEqualTo("refresh-2");
    assertThat(lastSaved("credentials/access_token")).isEqualTo("access-2");
  }

  @Test
  void aRefreshTokenIsSavedThoughTheClassFailsAfterSpendingTheOldOne() {
    assertThat(error("spent")).contains("components.py:", "a fault after the token was spent");
    assertThat(lastSaved("own_refresh")).isEqualTo("own-refresh-1");
  }

  @Test
  void aRequesterGetsPagesAndPropertiesWithTheEnginesTokensAndRetries() {
    assertThat(records(result, "paths")).containsExactly("{'id':1}");
    assertThat(calls(BENCH.api, "/regions/eu"))
        .extracting(call -> call.query("fields") + " " + call.query("page"))
        .containsExactly("id,name null", "id,name null", "id,name 2", "id,name 2");
    assertThat(headers("/regions/eu", "Authorization"))
        .containsExactly(
            "Bearer shared-1", "Bearer shared-2", "Bearer shared-2", "Bearer shared-2");
    assertThat(headers("/regions/eu", "X-Made-By")).containsOnly("paths");
  }

  @Test
  void aRequestersCredentialsDoNotFollowALinkToAStranger() {
    assertThat(records(result, "linked")).containsExactly("{'id':1}", "{'id':2}");
    assertThat(BENCH.api.targets()).contains("/linked?key=" + KEY);
    assertThat(STRANGER.targets()).contains("/more");
  }

  @Test
  void aRequesterCanCatchAFailureSendMoreAndChangeTheAnswer() {
    assertThat(records(result, "creating")).containsExactly("{'id':1}");
    assertThat(calls(BENCH.api, "/make")).extracting(Call::method).containsExactly("PUT");
    assertThat(headers("/make", "Authorization")).containsExactly("Bearer " + KEY);
  }

  @Test
  void aFailureThatARequesterLetsPassIsTheEnginesOwn() {
    assertThat(error("refused"))
        .startsWith("config_error m.yaml:")
        .endsWith("GET API/refused returned 403: no; check that the credentials may read this");
  }

  @Test
  void aClientOfARequestersOwnRetriesAlone() {
    assertThat(headers("/own-client", "Authorization"))
        .containsExactly("Bearer " + KEY, "Bearer " + KEY);
    assertThat(error("own_client")).contains("OwnClient");
  }

  @Test
  void theCredentialsOfAClientOfItsOwnFollowALinkOnlyToATrustedHost() {
    assertThat(List.of("own_linked", "retriever_linked", "retriever_trusting"))
        .allSatisfy(
            stream -> assertThat(records(result, stream)).containsExactly("{'id':1}", "{'id':2}"));
    assertThat(headers("/own-linked", "Authorization")).containsExactly("Bearer " + KEY);
    assertThat(List.of("/own", "/retrieved", "/trusted"))
        .map(path -> calls(STRANGER, path).get(0).headers().get("Authorization"))
        .containsExactly(null, null, "Bearer " + KEY);
  }

  @Test
  void anErrorStatusFailsTheStreamUnlessAnErrorHandlerIgnoresIt() {
    assertThat(error("raw")).endsWith("GET API/down returned 500: try later");
    assertThat(error("raw_ignored")).isEmpty();
    assertThat(error("lenient")).isEmpty();
  }

  @Test
  void aRequesterThatReturnsNothingDrawsAWarning() {
    assertThat(result.warnings()).anyMatch(text -> text.contains("Forgetful returned None"));
  }

  @Test
  void aShortTokenUnderAnOddNameIsMasked() {
    assertThat(error("badge")).endsWith("**** is too old for 2026-01");
  }

  @Test
  void requestersRunAJob() {
    assertThat(records(result, "job")).containsExactly("{'id':1}");
  }

  @Test
  void requestsAndUrllibWorkAsUsual() {
    assertThat(error("probing")).isEmpty();
    assertThat(records(result, "probing"))
        .containsExactly(
            "{'link':'/two','price':1.50,'text':'\u00e9','cookie':'seat=7','lines':['a','b'],"
                + "'large':5000000,'head':200,'urllib':[200,'{\\'data\\':[{\\'id\\':2}]}'],"
                + "'threads':[200,200],'broken':'/probe/reset'}");
    assertThat(headers("/probe/binary", "Content-Length")).endsWith("21");
    assertThat(headers("/probe/echo", "User-Agent")).containsOnly("headwater");
  }

  @Test
  void aComponentsOwnRequestsCountOnceAgainstTheBudget() {
    assertThat(calls(BENCH.api, "/probe/echo")).hasSize(3);
    assertThat(BENCH.ticker.secondsSlept()).filteredOn(seconds -> seconds > 300).hasSize(2);
  }

  @Test
  void aRedirectToAStrangerLeavesCredentialsBehind() {
    List<Call> redirected = calls(STRANGER, "/away");

    assertThat(redirected).hasSize(2);
    assertThat(redirected.get(0).headers().names()).contains("X-plain").doesNotContain("X-key");
    assertThat(redirected.get(1).headers().get("Authorization")).isNull();
  }

  @Test
  void aSocketIsRefused() {
    assertThat(error("dialling"))
        .contains("components.py:", "a component may not open a connection of its own");
  }

  @Test
  void anErrorHandlerSetsTheActionTheWaitsAndTheirNumber() {
    assertThat(error("busy"))
        .startsWith("transient_error")
        .contains("Busy (GET API/busy returned 200", "gave up after 3 attempts");
    assertThat(BENCH.ticker.secondsSlept()).contains(11.0, 21.0);
    assertThat(result.out()).contains("RATE_LIMITED");
  }

  @Test
  void anErrorHandlerJudgesABrokenConnection() {
    assertThat(error("broken")).startsWith("config_error").contains("Is the VPN up?");
  }

  @Test
  void anErrorHandlerWithNoOpinionLeavesTheResponseToTheNext() {
    assertThat(error("composite")).isEmpty();
    assertThat(records(result, "composite")).containsExactly("{'id':1}");
    assertThat(BENCH.ticker.secondsSlept()).contains(41.0);
  }

  @Test
  void aComponentsOwnRequestsAreRecordedWithoutSecretsAndReplayed() throws IOException {
    try (Workbench bench = prepared(new Workbench())) {
      serveAuthenticators(bench.api);
      Path folder = bench.folder.resolve("tests/first");
      List<String> streams = List.of("login", "signed", "rotating");
      Result recorded =
          bench.read(
              "--record",
              folder.toString(),
              "--stream",
              "login",
              "--stream",
              "signed",
              "--stream",
              "rotating");
      assertThat(recorded.succeeded().warnings()).isEmpty();
      bench.api.close();

      Result replayed = bench.replay(folder.toString()).succeeded();

      assertThat(streams)
          .allSatisfy(stream -> assertThat(records(replayed, stream)).containsExactly("{'id':1}"));
      assertThat(replayed.all("control")).isEmpty();
      StringBuilder kept = new StringBuilder();
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          kept.append(Files.readString(file));
        }
      }
      assertThat(kept)
          .contains("/login", "/token")
          .doesNotContain(KEY, TICKET, MAC, "refresh-0", "refresh-1", "refresh-2", "access-1");
    }
  }
}
