package dev.headwater.tools;

import static dev.headwater.testkit.MockApi.Reply.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.demo.DemoShop;
import dev.headwater.tools.testing.Reading;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs each example against a mock that is shaped like the documented API. With -Dregenerate, the
 * reads become the examples' recorded tests.
 */
class ExampleManifestsTest {
  private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

  private final MockApi api = new MockApi();
  private final Map<String, String> config = new HashMap<>(Map.of("base_url", api.url()));

  @TempDir Path folder;

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void theDemoShopsOrdersAreRecorded() throws IOException {
    try (DemoShop shop = DemoShop.start(0)) {
      Path test = folder.resolve("tests/orders");
      Reading read =
          Reading.of(
              folder, manifest("demo-shop"), shop.config(), "--stream=orders", "--record=" + test);

      assertThat(test.resolve("recording.json")).content().doesNotContain(shop.token());
      assertThat(Files.readAllLines(test.resolve("expected.jsonl")))
          .hasSize(read.records("orders").size() + 2);
      if (System.getProperty("regenerate") != null) {
        ship(test, Path.of("../manifests/demo-shop/tests/orders"));
      }
    }
  }

  @Test
  void githubFollowsLinksAndResumesWithSince() throws IOException {
    config.putAll(Map.of("repository", "acme/widgets", "access_token", "github-token"));
    String query = "?state=all&sort=updated&direction=desc&since=2008-01-01T00:00:00Z&per_page=100";
    String link = "<" + api.url() + "/repositories/7/issues" + query + "&page=%d>; rel=\"%s\"";
    api.on(
        "/repos/acme/widgets/issues",
        call ->
            reply(
                200,
                "[{'id':2,'updated_at':'2026-02-20T10:00:00Z'}]",
                call.query("since").startsWith("2008")
                    ? Map.of("Link", link.formatted(2, "next") + ", " + link.formatted(2, "last"))
                    : Map.of()));
    api.on(
        "/repositories/7/issues",
        call ->
            reply(
                200,
                "[{'id':1,'updated_at':'2026-01-05T08:00:00Z'}]",
                Map.of("Link", link.formatted(1, "prev"))));

    Reading first = read("github", null);

    assertThat(first.values("issues", "id")).containsExactly("2", "1");
    assertThat(first.lastState("issues")).isEqualTo(Map.of("updated_at", "2026-02-20T10:00:00Z"));
    List<Call> calls = api.takeCalls();
    assertThat(calls).allMatch(call -> authorization(call).equals("Bearer github-token"));
    assertThat(calls.get(0).headers().get("X-GitHub-Api-Version")).isEqualTo("2022-11-28");
    assertThat(calls.get(0).target().split("[?&]"))
        .containsExactlyInAnyOrder(("/repos/acme/widgets/issues" + query).split("[?&]"));
    assertThat(calls.get(1).target()).isEqualTo("/repositories/7/issues" + query + "&page=2");

    read("github", first);

    assertThat(api.takeCalls())
        .map(call -> call.query("since"))
        .containsExactly("2026-02-20T09:50:00Z");
  }

  @Test
  void githubWaitsForTheResetOfItsHourlyLimit() throws IOException {
    Reading read = githubAfter(reply(403, "{'message':'Slow down'}", callsLeft(0)));

    assertThat(read.values("issues", "id")).containsExactly("1");
    assertThat(waited(read)).isBetween(Duration.ofMinutes(40), Duration.ofMinutes(41));
  }

  @Test
  void githubWaitsOutALimitOnBurstsForAsLongAsAskedOrElseAMinute() throws IOException {
    String body = "{'message':'You have exceeded a secondary rate limit.'}";
    Reading read =
        githubAfter(
            reply(403, body, callsLeft(4000)), reply(403, body, Map.of("retry-after", "7")));

    assertThat(read.values("issues", "id")).containsExactly("1");
    assertThat(read.waits()).containsExactly(Duration.ofMinutes(1), Duration.ofSeconds(8));
  }

  @Test
  void githubNamesALimitThatOutlastsItsRetries() throws IOException {
    Reply[] replies = new Reply[50];
    Arrays.fill(replies, reply(403, "{'message':'secondary rate limit'}", callsLeft(4000)));

    assertThat(githubAfter(replies).out())
        .contains("rate limit is spent")
        .doesNotContain("credentials");
  }

  @Test
  void githubKeepsThePageOfItsLastCallAndBlamesOnlyARealRefusalOnTheToken() throws IOException {
    Reading last = githubAfter(reply(200, "[{'id':2,'message':'rate limit'}]", callsLeft(0)));
    Reading refused =
        githubAfter(reply(403, "{'message':'Resource not accessible'}", callsLeft(4000)));

    assertThat(last.values("issues", "id")).containsExactly("2");
    assertThat(refused.out()).contains("config_error", "check that the credentials may read this");
    assertThat(refused.waits()).isEmpty();
  }

  @Test
  void stripePagesWithinWindowsAndLooksBack() throws IOException {
    config.put("secret_key", "stripe-key");
    long now = NOW.getEpochSecond();
    List<Long> events = List.of(now - 60, now - 120, now - 20 * 86400);
    api.on(
        "/v1/events",
        call -> {
          String after = call.query("starting_after");
          List<Long> rest =
              events.stream()
                  .filter(created -> created >= Long.parseLong(call.query("created[gte]")))
                  .filter(created -> created <= Long.parseLong(call.query("created[lte]")))
                  .filter(created -> after == null || created < Long.parseLong(after.substring(4)))
                  .toList();
          String data =
              rest.isEmpty() ? "" : "{'id':'evt_%1$d','created':%1$d}".formatted(rest.get(0));
          return json(
              "{'object':'list','data':[%s],'has_more':%s}".formatted(data, rest.size() > 1));
        });

    Reading first = read("stripe", null);

    assertThat(first.values("events", "id"))
        .containsExactlyInAnyOrderElementsOf(events.stream().map(time -> "evt_" + time).toList());
    assertThat(first.lastState("events")).isEqualTo(Map.of("created", Long.toString(now - 60)));
    List<Call> calls = api.takeCalls();
    assertThat(calls).allMatch(call -> authorization(call).equals("Bearer stripe-key"));
    long start = now - 30 * 86400;
    long week = 7 * 86400;
    assertThat(calls)
        .map(ExampleManifestsTest::window)
        .containsExactlyInAnyOrder(
            List.of(start, start + week - 1),
            List.of(start + week, start + 2 * week - 1),
            List.of(start + 2 * week, start + 3 * week - 1),
            List.of(start + 3 * week, start + 4 * week - 1),
            List.of(start + 4 * week, now),
            List.of(start + 4 * week, now));

    read("stripe", first);

    assertThat(api.takeCalls())
        .map(ExampleManifestsTest::window)
        .containsOnly(List.of(now - 660, now));
  }

  @Test
  void linearNestsTheTokenAndTheCursorInVariables() throws IOException {
    config.put("api_key", "linear-key");
    String page =
        "{'data':{'issues':{'nodes':[{'id':'%s','updatedAt':'%s'}],"
            + "'pageInfo':{'hasNextPage':%s,'endCursor':'after-%1$s'}}}}";
    Queue<Reply> replies =
        new ArrayDeque<>(
            List.of(
                json(page.formatted("b", "2026-02-20T10:00:00.250Z", true)),
                reply(
                    400,
                    "{'errors':[{'message':'Wait','extensions':{'code':'RATELIMITED'}}]}",
                    Map.of()),
                json(page.formatted("a", "2026-01-05T08:00:00.000Z", false))));
    api.on("/graphql", call -> replies.remove());

    Reading read = read("linear", null);

    assertThat(read.values("issues", "id")).containsExactly("b", "a");
    assertThat(read.lastState("issues")).isEqualTo(Map.of("updatedAt", "2026-02-20T10:00:00.250Z"));
    List<Call> calls = api.takeCalls();
    assertThat(calls)
        .hasSize(3)
        .allMatch(call -> call.method().equals("POST") && authorization(call).equals("linear-key"));
    String since = "2019-01-01T00:00:00.000Z";
    assertThat(body(calls.get(0))).containsEntry("variables", Map.of("since", since));
    assertThat(body(calls.get(2)))
        .containsEntry("variables", Map.of("since", since, "after", "after-b"));
    assertThat(body(calls.get(2)).get("query")).asString().contains("after: $after", "gte: $since");
  }

  @Test
  void linearFailsOnAnErrorThatComesWithStatus200() throws IOException {
    config.put("api_key", "linear-key");
    api.on("/graphql", call -> json("{'data':null,'errors':[{'message':'Too complex'}]}"));

    Reading read = Reading.attempt(folder, manifest("linear"), config);

    assertThat(read.exit()).isEqualTo(1);
    assertThat(read.out()).contains("Linear refused the query: Too complex");
  }

  @Test
  void googleTasksRefreshesItsTokenAndKeepsACursorForEachList() throws IOException {
    signInToGoogle();
    api.on(
        "/tasks/v1/users/@me/lists",
        call ->
            "more".equals(call.query("pageToken"))
                ? json("{'items':[{'id':'home'},{'id':'empty'}]}")
                : json("{'items':[{'id':'work'}],'nextPageToken':'more'}"));
    String tasks = "{'items':[{'id':'%s','updated':'%s'}]}";
    api.on(
        "/tasks/v1/lists/work/tasks",
        call -> json(tasks.formatted("w", "2026-02-20T10:00:00.000Z")));
    api.on(
        "/tasks/v1/lists/home/tasks",
        call ->
            "true".equals(call.query("showAssigned"))
                ? json(tasks.formatted("assigned", "2026-01-05T08:00:00.000Z"))
                : json("{}"));
    api.on("/tasks/v1/lists/empty/tasks", call -> json("{'kind':'tasks#tasks'}"));

    Reading first = read("google-tasks", null);

    assertThat(first.values("task_lists", "id")).containsExactly("work", "home", "empty");
    assertThat(first.records("tasks"))
        .map(task -> task.get("list_id") + "/" + task.get("id"))
        .containsExactlyInAnyOrder("work/w", "home/assigned");
    List<Call> calls = api.takeCalls();
    assertThat(calls.get(0).body().split("&"))
        .containsExactlyInAnyOrder(
            "grant_type=refresh_token",
            "client_id=app",
            "client_secret=hush",
            "refresh_token=lasting");
    assertThat(calls.subList(1, calls.size()))
        .allMatch(call -> authorization(call).equals("Bearer fleeting"));

    read("google-tasks", first);

    assertThat(api.takeCalls())
        .filteredOn(call -> "true".equals(call.query("showDeleted")))
        .map(call -> call.url().pathSegments().get(3) + " " + call.query("updatedMin"))
        .contains("work 2026-02-20T09:50:00.000Z", "home 2026-01-05T07:50:00.000Z");
  }

  @ParameterizedTest
  @CsvSource({"quotaExceeded, 0", "rateLimitExceeded, 0", "insufficientPermissions, 1"})
  void googleTasksTellsAQuotaFromARefusal(String reason, int exit) throws IOException {
    signInToGoogle();
    String error = "{'error':{'code':403,'errors':[{'reason':'%s'}]}}".formatted(reason);
    Queue<Reply> replies =
        new ArrayDeque<>(List.of(reply(403, error, Map.of()), json("{'items':[{'id':'a'}]}")));
    api.on("/tasks/v1/users/@me/lists", call -> replies.remove());

    Reading read = Reading.attempt(folder, manifest("google-tasks"), config, "--stream=task_lists");

    assertThat(read.exit()).isEqualTo(exit);
    assertThat(read.records("task_lists")).hasSize(1 - exit);
  }

  @Test
  void musicbrainzPagesPastAPageWithoutAlbumsAtOneRequestASecond() throws IOException {
    config.putAll(Map.of("artist_id", "some-band", "contact", "https://example.com"));
    List<String> groups =
        List.of(
            "{'id':'debut','primary-type':'Album','secondary-types':[]}",
            "{'id':'hit','primary-type':'Single','secondary-types':[]}",
            "{'id':'concert','primary-type':'Album','secondary-types':['Live']}",
            "{'id':'untyped','primary-type':null,'secondary-types':[]}",
            "{'id':'comeback','primary-type':'Album','secondary-types':[]}");
    api.on(
        "/ws/2/release-group",
        call -> {
          int offset = call.query("offset") == null ? 0 : Integer.parseInt(call.query("offset"));
          return json(
              "{'release-group-count':5,'release-group-offset':%d,'release-groups':%s}"
                  .formatted(offset, groups.subList(offset, Math.min(offset + 2, 5))));
        });

    Reading read = read("musicbrainz", null);

    assertThat(read.values("studio_albums", "id")).containsExactly("debut", "comeback");
    List<Call> calls = api.takeCalls();
    assertThat(calls).map(call -> call.query("offset")).containsExactly(null, "2", "4");
    assertThat(calls.get(0).target()).contains("artist=some-band", "fmt=json", "limit=100");
    assertThat(calls.get(0).headers().values("User-Agent"))
        .containsExactly("headwater-example/1.0 ( https://example.com )");
    assertThat(waited(read)).isBetween(Duration.ofSeconds(2), Duration.ofSeconds(3));
  }

  /** Reads from a GitHub that gives these replies, and then one issue. */
  private Reading githubAfter(Reply... first) throws IOException {
    config.putAll(Map.of("repository", "acme/widgets", "access_token", "github-token"));
    Queue<Reply> replies = new ArrayDeque<>(List.of(first));
    replies.add(json("[{'id':1,'updated_at':'2026-01-05T08:00:00Z'}]"));
    api.on("/repos/acme/widgets/issues", call -> replies.remove());
    return Reading.attempt(folder, manifest("github"), config, "--now=" + NOW);
  }

  private static Reply reply(int status, String json, Map<String, String> headers) {
    Reply reply = Reply.status(status, json.replace('\'', '"'));
    headers.forEach(reply::header);
    return reply;
  }

  private static Map<String, String> callsLeft(int calls) {
    long reset = NOW.plus(Duration.ofMinutes(40)).getEpochSecond();
    return Map.of(
        "x-ratelimit-remaining",
        Integer.toString(calls),
        "x-ratelimit-reset",
        Long.toString(reset));
  }

  private void signInToGoogle() {
    config.putAll(Map.of("client_id", "app", "client_secret", "hush", "refresh_token", "lasting"));
    config.put("token_url", api.url() + "/token");
    api.on("/token", call -> json("{'access_token':'fleeting','expires_in':3599}"));
  }

  private static Duration waited(Reading read) {
    return read.waits().stream().reduce(Duration.ZERO, Duration::plus);
  }

  private Reading read(String example, Reading earlier) throws IOException {
    String now = "--now=" + NOW;
    List<String> options = new ArrayList<>(List.of(now));
    if (earlier != null) {
      options.add("--state=" + earlier.savedIn(folder));
    }
    String test = "tests/" + (earlier == null ? "first-read" : "resumed");
    options.add("--record=" + folder.resolve(test));
    Reading reading = Reading.of(folder, manifest(example), config, options.toArray(String[]::new));
    assertThat(reading.out()).doesNotContain("without its secrets", "\"WARN\"");
    if (System.getProperty("regenerate") != null) {
      ship(folder.resolve(test), Path.of("../manifests", example, test));
    }
    return reading;
  }

  private static void ship(Path recorded, Path shipped) throws IOException {
    try (Stream<Path> files = Files.walk(recorded)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = shipped.resolve(recorded.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.writeString(
            copy,
            Files.readString(file)
                .replace(
                    "Recorded from 127.0.0.1.", "Recorded from a mock, not from the real API."));
      }
    }
  }

  private static String manifest(String example) throws IOException {
    return Files.readString(Path.of("../manifests", example, "manifest.yaml"));
  }

  private static String authorization(Call call) {
    return String.valueOf(call.headers().get("Authorization"));
  }

  private static List<Long> window(Call call) {
    return List.of(
        Long.valueOf(call.query("created[gte]")), Long.valueOf(call.query("created[lte]")));
  }

  private static Map<String, Object> body(Call call) throws IOException {
    return Values.objectOrEmpty(Json.parse(call.body()));
  }
}
