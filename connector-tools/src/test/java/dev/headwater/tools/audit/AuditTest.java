package dev.headwater.tools.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.demo.DemoShop;
import dev.headwater.tools.testing.Invocation;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pairs of a real API and a manifest: each defect is found, and its cure comes out clean. */
class AuditTest {
  private static final String MANIFEST =
      """
      streams:
      - name: entries
        primary_key: [id]
        retriever:
          requester:
            url: "{{ config.url }}/entries"
            authenticator: {type: ApiKeyAuthenticator, api_token: hush-hush, inject_into: {inject_into: request_parameter, field_name: key}}
          record_selector: {extractor: {field_path: [data]}}
          paginator:
            type: DefaultPaginator
            page_token_option: {inject_into: request_parameter, field_name: page}
            page_size_option: {inject_into: request_parameter, field_name: size}
            pagination_strategy:
              type: PageIncrement
              page_size: 6
              start_from_page: 1
        incremental_sync:
          type: DatetimeBasedCursor
          cursor_field: at
          datetime_format: "%Y-%m-%dT%H:%M:%S"
          start_datetime: "2026-01-01T00:00:00"
          start_time_option: {inject_into: request_parameter, field_name: from}
      """;
  private static final String WINDOWS =
      """
          end_time_option: {inject_into: request_parameter, field_name: to}
          step: P20D
          cursor_granularity: PT1S
      """;
  private static final String UNSIZED = MANIFEST.replaceAll(" +page_size.*\n", "");
  private static final String UNPAGED =
      MANIFEST.replaceFirst("(?s) +paginator:.*start_from_page: 1\n", "");
  private static final String ONE_REQUEST = UNPAGED.substring(0, UNPAGED.indexOf("  incremental"));
  private static final String LOOKBACK = "    lookback_window: PT6H\n";
  private static final Reply GRANT =
      Reply.json("{'access_token':'granted','refresh_token':'second','expires_in':60}");

  @AutoClose final MockApi api = new MockApi();
  @TempDir Path folder;

  private final Ledger ledger = new Ledger();

  @BeforeEach
  void serve() {
    api.on("/entries", ledger::answer);
  }

  private Invocation audit(String manifest, String... options) throws IOException {
    Path config = folder.resolve("c.json");
    if (!Files.exists(config)) {
      Files.writeString(config, Json.print(Map.of("url", api.url())));
    }
    List<String> arguments = new ArrayList<>(List.of("audit", "--now=2026-03-01T12:00:00Z"));
    arguments.add("--manifest=" + Files.writeString(folder.resolve("m.yaml"), manifest));
    arguments.add("--config=" + config);
    arguments.addAll(List.of(options));
    Invocation done = Invocation.in(folder, arguments.toArray(String[]::new));
    return new Invocation(done.exit(), done.out().replace(api.url(), "API"), done.err());
  }

  private void assertClean(String manifest) throws IOException {
    Invocation audit = audit(manifest);
    assertThat(audit.exit()).as(audit.out() + audit.err()).isZero();
  }

  @Test
  void aTokenThatTheApiIgnoresIsFoundAndAFeedMayRepeatAKey() throws IOException {
    api.on(
        "/entries",
        call ->
            Reply.json(
                call.query("since") == null
                    ? "{'seq':2,'data':[{'id':1,'n':1},{'id':1,'n':2}]}"
                    : "{'seq':2,'data':[]}"));
    String manifest =
        ONE_REQUEST
            + "  incremental_sync: {type: TokenCursor, token: '{{ response.seq }}', token_option: {inject_into: request_parameter, field_name: since}}\n";

    assertClean(manifest);
    assertThat(audit(manifest.replace("since", "after")).out())
        .contains("the token filters nothing");
  }

  @Test
  void aFeedMayChangeARecordBackButMustNotRepeatAChange() throws IOException {
    String manifest =
        ONE_REQUEST
            + """
                  paginator:
                    type: DefaultPaginator
                    page_token_option: {inject_into: request_parameter, field_name: since}
                    pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.seq }}", stop_condition: "{{ not response.data }}"}
                incremental_sync: {type: TokenCursor, token: "{{ response.seq }}", token_option: {inject_into: request_parameter, field_name: since}}
              """;

    serveFeed("open", "closed", "open");
    assertThat(audit(manifest).out()).doesNotContain("failed  ");
    serveFeed("open", "closed", "closed");
    assertThat(audit(manifest).out()).contains("paging repeats 1 record");
  }

  /** Serves the versions of one record, each in a page of its own. */
  private void serveFeed(String... versions) {
    api.on(
        "/entries",
        call -> {
          int since = call.query("since") == null ? 0 : Integer.parseInt(call.query("since"));
          return Reply.json(
              since == versions.length
                  ? "{'seq':%d,'data':[]}".formatted(since)
                  : "{'seq':%d,'data':[{'id':1,'is':'%s'}]}".formatted(since + 1, versions[since]));
        });
  }

  @Test
  void aCursorInAnotherZoneIsAuditedInThatZone() throws IOException {
    assertClean(MANIFEST + WINDOWS + LOOKBACK + "    timezone: America/Chicago\n");
  }

  /** Returns the finding of the one check that is named. */
  private Map<String, Object> assertFinds(String manifest, String check, long line, String message)
      throws IOException {
    Invocation audit = audit(manifest, "--format=json");
    Map<String, Object> finding =
        FieldPath.parse("checks/*").values(Json.parse(audit.out())).stream()
            .map(Values::objectOrEmpty)
            .filter(result -> check.equals(result.get("check")))
            .findFirst()
            .orElseThrow();
    assertThat(finding)
        .containsEntry("verdict", "failed")
        .containsEntry("message", message)
        .containsEntry("line", line);
    assertThat(audit.exit()).isOne();
    return finding;
  }

  @Test
  void aCorrectPairIsClean() throws IOException {
    Invocation audit = audit(MANIFEST + WINDOWS);

    assertThat(audit.out())
        .isEqualTo(
            """
            entries
              passed        key      22 records, and no key is shared
              passed        paging   pages of 6 and of 4 give the same 22 records
              passed        windows  3 windows give all that one does, and a record on a boundary is kept
              passed        cursor   a read from 2026-02-25T06:40Z leaves older records out
              passed        resume   nothing is lost by resuming from 5 states
            0 failed, 0 inconclusive, 5 passed. Sent %d of at most 500 requests.
            """
                .formatted(api.takeCalls().size()));
    assertThat(audit.exit()).isZero();
  }

  @Test
  void anExclusiveEndLosesARecordOnTheBoundary() throws IOException {
    ledger.excludesEnd = true;
    Invocation audit = audit(MANIFEST + WINDOWS);

    assertThat(audit.out())
        .contains(
            """
              failed        windows  a window that ends at 2026-01-28T16:50Z loses 1 record
                keys:    11
                request: GET API/entries?size=6&from=2026-01-26T16%3A50%3A00&to=2026-01-28T16%3A50%3A00&key=****
                request: GET API/entries?size=6&from=2026-01-28T16%3A50%3A01&to=2026-01-30T16%3A50%3A01&key=****
                at:      m.yaml:25:25
            """);
    assertClean(MANIFEST + WINDOWS.replace("PT1S", "PT0S"));
  }

  @Test
  void anExclusiveStartLosesARecordOnTheBoundary() throws IOException {
    ledger.excludesStart = true;

    assertFinds(
        MANIFEST + WINDOWS,
        "windows",
        25,
        "a window that starts at 2026-01-28T16:50Z loses 1 record");
    assertClean(MANIFEST + WINDOWS.replace("PT1S", "PT0S") + LOOKBACK);
  }

  @Test
  void aCoarseGranularityLeavesGaps() throws IOException {
    String daily = MANIFEST + WINDOWS.replace("PT1S", "P1D").replace("P20D", "P11D");

    assertThat(
            assertFinds(daily, "windows", 25, "windows lose 2 records that a single one returns"))
        .containsEntry("keys", List.of("4", "13"));
  }

  @Test
  void anExclusiveCursorLosesRecordsThatShareItsTime() throws IOException {
    ledger.excludesStart = true;

    assertThat(
            assertFinds(
                MANIFEST,
                "resume",
                22,
                "2 records would be lost by resuming from {\"at\":\"2026-02-20T06:20:00\"}"))
        .containsEntry("keys", List.of("20", "21"));
    assertClean(MANIFEST + LOOKBACK);
  }

  @Test
  void anApiInAnotherTimeZoneSkipsHoursAfterEachState() throws IOException {
    ledger.hoursBehindUtc = 5;

    assertThat(
            assertFinds(
                MANIFEST,
                "resume",
                22,
                "1 record would be lost by resuming from {\"at\":\"2026-01-28T16:50:00\"}"))
        .containsEntry("keys", List.of("12"))
        .containsEntry(
            "requests", List.of("GET API/entries?size=6&from=2026-01-28T16%3A50%3A00&key=****"));
    assertClean(MANIFEST + LOOKBACK);
  }

  @Test
  void aFilterOnTheCreationTimeMissesUpdates() throws IOException {
    ledger.filtersOnCreation = true;

    assertFinds(
        MANIFEST,
        "resume",
        22,
        "12 records would be lost by resuming from {\"at\":\"2026-01-26T04:40:00\"}");
  }

  @Test
  void aListWithTheOldestFirstIsNoDataFeed() throws IOException {
    ledger.ignoresFilter = true;
    String feed = MANIFEST + "    is_data_feed: true\n";

    assertFinds(
        feed,
        "resume",
        23,
        "12 records would be lost by resuming from {\"at\":\"2026-01-26T04:40:00\"}");
    ledger.newestFirst = true;
    assertClean(feed);
  }

  @Test
  void anIgnoredFilterIsFound() throws IOException {
    ledger.ignoresFilter = true;

    assertFinds(
        MANIFEST,
        "cursor",
        22,
        "the cursor filters nothing: a read from 2026-02-25T06:40Z returns 21 records from long before");
    assertClean(MANIFEST + "    is_client_side_incremental: true\n");
  }

  @Test
  void aPageSizeAboveTheApisCapEndsPagingEarly() throws IOException {
    ledger.largestPage = 5;

    assertFinds(MANIFEST, "paging", 15, "paging loses 17 records that pages of 4 return");
    assertClean(MANIFEST.replace("page_size: 6", "page_size: 5"));
  }

  @Test
  void countingPagesFromOneSkipsTheSecondOfAnApiThatCountsFromZero() throws IOException {
    ledger.firstPage = 0;

    assertThat(assertFinds(MANIFEST, "paging", 14, "paging loses 4 records that pages of 4 return"))
        .containsEntry("keys", List.of("9", "10", "11", "12"));
    assertClean(MANIFEST.replace("start_from_page: 1", "start_from_page: 0"));
  }

  @Test
  void aDefectThatOnlyASecondPageWouldShowIsFoundToday() throws IOException {
    ledger.firstPage = 0;

    assertFinds(
        MANIFEST.replace("page_size: 6", "page_size: 50"),
        "paging",
        14,
        "paging loses 7 records once pages hold 15");
  }

  @Test
  void countingPagesFromZeroRepeatsTheFirst() throws IOException {
    assertFinds(
        MANIFEST.replace("start_from_page: 1", "start_from_page: 0"),
        "paging",
        14,
        "paging repeats 4 records");
  }

  @Test
  void anUnstableOrderLosesRecordsBetweenPages() throws IOException {
    ledger.shufflesEachPage = true;

    assertThat(audit(MANIFEST).out()).containsPattern("failed +paging +paging loses");
  }

  @Test
  void aWrongFirstPageIsFoundWithoutAPageSize() throws IOException {
    ledger.largestPage = 6;
    String fromZero = UNSIZED.replace("start_from_page: 1", "start_from_page: 0");

    assertThat(audit(UNSIZED).out())
        .contains("passed        paging   pages of 6 give 22 records, each once");
    assertFinds(fromZero, "paging", 13, "paging repeats 6 records");
    ledger.firstPage = 0;
    assertFinds(
        UNSIZED,
        "paging",
        13,
        "paging loses 6 records that the API returns if the first request has its page number");
    assertClean(fromZero);
  }

  @ParameterizedTest
  @ValueSource(strings = {"?size=6\"", "\"\n      request_parameters: {size: 6}"})
  void aSizeThatTheRequestStatesIsVaried(String size) throws IOException {
    assertThat(audit(UNSIZED.replace("/entries\"", "/entries" + size)).out())
        .contains("passed        paging   pages of 6 and of 4 give the same 22 records");
    assertFinds(
        ONE_REQUEST.replace("/entries\"", "/entries" + size),
        "paging",
        5,
        "paging loses 6 records that the API returns with a size of 12");
  }

  @Test
  void aFilterThatIsNamedLikeASizeIsNotTakenForOne() throws IOException {
    api.on(
        "/entries",
        call -> {
          int page = call.query("page") == null ? 1 : Integer.parseInt(call.query("page"));
          String shoes =
              "{'id':'%1$s-%2$sa'},{'id':'%1$s-%2$sb'}".formatted(call.query("size"), page);
          return Reply.json("{'data':[%s]}".formatted(page > 2 ? "" : shoes));
        });
    String paged = UNSIZED.substring(0, UNSIZED.indexOf("  incremental"));

    assertClean(paged.replace("/entries", "/entries?size=42"));
    assertClean(ONE_REQUEST.replace("/entries", "/entries?size=2"));
  }

  @Test
  void aMissingPaginatorIsFoundByALaterStart() throws IOException {
    ledger.largestPage = 6;

    assertFinds(
        UNPAGED,
        "paging",
        5,
        "paging loses 5 records that the API returns to a read from 2026-01-16T04:00Z");
  }

  @Test
  void aNextPageThatIsNotReadIsADoubtAndFailsPaging() throws IOException {
    ledger.largestPage = 6;
    ledger.linksNextPage = true;

    Invocation text = audit(ONE_REQUEST);
    Object json = Json.parse(audit(ONE_REQUEST, "--format=json").out());

    assertThat(text.out())
        .contains(
            "failed        paging   two reads end in doubt (more-pages)",
            "entries is in doubt (more-pages)")
        .doesNotContain("keys:", "hush");
    assertThat(text.exit()).isOne();
    assertThat(FieldPath.parse("doubts/*/code").values(json)).containsExactly("more-pages");
    assertThat(audit(ONE_REQUEST + "  dismiss_doubts: [more-pages]\n", "--strict").exit()).isZero();
  }

  @Test
  void aDoubtThatDoesNotComeAgainFailsOnlyAStrictAudit() throws IOException {
    AtomicInteger calls = new AtomicInteger();
    api.on(
        "/entries",
        call -> {
          ledger.largestPage = calls.getAndIncrement() == 0 ? 21 : 22;
          return ledger.answer(call);
        });
    ledger.linksNextPage = true;

    assertThat(audit(ONE_REQUEST).exit()).isZero();
    calls.set(0);
    assertThat(audit(ONE_REQUEST, "--strict").exit()).isOne();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 6, 500})
  void readsThatTheAuditCutsShortOrReshapesRaiseNoDoubt(int budget) throws IOException {
    ledger.linksNextPage = true;

    assertThat(audit(MANIFEST + WINDOWS, "--max-requests=" + budget, "--format=json").out())
        .contains("\"doubts\":[]")
        .doesNotContain("\"failed\"");
  }

  @Test
  void aLonePageThatLooksFullIsNamedAsUncheckedAndFailsOnlyAStrictAudit() throws IOException {
    assertThat(audit(ONE_REQUEST, "--strict").exit()).isZero();
    ledger.largestPage = 20;

    Invocation audit = audit(ONE_REQUEST);
    Invocation strict = audit(ONE_REQUEST, "--strict", "--format=json");

    assertThat(audit.out())
        .contains("skipped       paging   one page of exactly 20 records may be all")
        .endsWith("Could not check entries: paging.\n");
    assertThat(audit.exit()).isZero();
    assertThat(strict.out()).contains("\"unchecked\":[\"entries\"]");
    assertThat(strict.exit()).isOne();
    assertThat(audit(ONE_REQUEST + "  dismiss_doubts: [more-pages]\n", "--strict").exit()).isZero();
  }

  @Test
  void aKeyThatIsSharedOrMissingIsFound() throws IOException {
    ledger.idsWrapAt = 20;

    assertThat(
            assertFinds(
                MANIFEST,
                "key",
                3,
                "records that differ share 2 keys, and a destination keeps one for each"))
        .containsEntry("keys", List.of("1", "2"));
    assertFinds(
        MANIFEST.replace("[id]", "[uuid]"), "key", 3, "the primary key is missing from 22 records");
    assertClean(MANIFEST.replace("[id]", "[id, at]"));
  }

  @Test
  void aCursorThatNoRecordHasIsFound() throws IOException {
    assertFinds(
        MANIFEST.replace("cursor_field: at", "cursor_field: updated"),
        "cursor",
        19,
        "no readable \"updated\" is in any of 22 records, so the state never moves");
  }

  /** Whichever request it precedes, one change of the data is never blamed on the manifest. */
  @ParameterizedTest
  @ValueSource(strings = {"delete", "insert", "update"})
  void recordsThatChangeDuringTheAuditAreNotBlamed(String change) throws IOException {
    List<Ledger.Entry> original = List.copyOf(ledger.entries);
    LocalDateTime late = LocalDateTime.parse("2026-02-10T00:00:00");
    for (int moment = 1; moment < 30; moment += 2) {
      ledger.entries.clear();
      ledger.entries.addAll(original);
      AtomicInteger countdown = new AtomicInteger(moment);
      api.on(
          "/entries",
          call -> {
            if (countdown.getAndDecrement() == 0) {
              switch (change) {
                case "delete" -> ledger.entries.removeIf(entry -> entry.id() % 7 == 2);
                case "insert" -> ledger.entries.add(3, new Ledger.Entry(99, late, late));
                default ->
                    ledger.entries.add(new Ledger.Entry(ledger.entries.remove(1).id(), late, late));
              }
            }
            return ledger.answer(call);
          });
      assertClean(MANIFEST + WINDOWS);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 9, 15})
  void theBudgetIsKeptAndWhatItCutsShortNeverPasses(int budget) throws IOException {
    Invocation audit = audit(MANIFEST + WINDOWS, "--max-requests=" + budget);

    assertThat(api.takeCalls()).hasSize(budget);
    assertThat(audit.out())
        .contains("inconclusive  resume   the budget of requests ran out", "Raise --max-requests");
    assertThat(audit.exit()).isEqualTo(3);
  }

  @Test
  void recordsThatNoTwoReadsShareProveNothing() throws IOException {
    ledger.stampsEachAnswer = true;
    ledger.largestPage = 5;

    Invocation audit = audit(MANIFEST.replace("  primary_key: [id]\n", ""));

    assertThat(audit.out())
        .contains("inconclusive  paging   no record is the same in two reads")
        .doesNotContain("passed        paging");
    assertThat(audit.exit()).isEqualTo(3);
  }

  @Test
  void anIgnoredFilterDoesNotPassBecauseRecordsChange() throws IOException {
    ledger.stampsEachAnswer = true;
    ledger.ignoresFilter = true;
    ledger.entries.removeIf(entry -> entry.id() != 11 && entry.id() != 12);

    assertThat(audit(MANIFEST.replace("  primary_key: [id]\n", "")).out())
        .contains("inconclusive  cursor   the records are too close in time to tell");
  }

  @Test
  void aReadThatFailsProvesNothing() throws IOException {
    api.on("/entries", call -> Reply.status(403, "no"));
    Invocation audit = audit(MANIFEST);

    assertThat(audit.out()).contains("returned 403", "0 passed").doesNotContain("hush");
    assertThat(audit.exit()).isEqualTo(3);
  }

  @Test
  void noJobIsCreated() throws IOException {
    Invocation audit =
        audit(
            "streams: [{name: a, retriever: {type: AsyncRetriever, creation_requester: {url: x}}}]");

    assertThat(audit.out())
        .contains(
            "skipped       key      reading it would create jobs",
            "Could not check a: key, paging, windows, cursor, resume.");
    assertThat(api.takeCalls()).isEmpty();
    assertThat(audit.exit()).isEqualTo(3);
  }

  /** Returns a manifest whose refresh token works only once. */
  private String rotateTokens() throws IOException {
    Files.writeString(
        folder.resolve("c.json"),
        Json.print(Map.of("url", api.url(), "credentials", Map.of("refresh_token", "first"))));
    api.on("/token", call -> GRANT);
    return MANIFEST.replaceFirst(
        "authenticator: .*",
        "authenticator: {type: OAuthAuthenticator, token_refresh_endpoint: '{{ config.url }}/token', refresh_token_updater: {}}");
  }

  @Test
  void aTokenIsSavedThroughALinkForItsOwnerAlone() throws IOException {
    String rotating = rotateTokens();
    Path link = Files.createSymbolicLink(folder.resolve("link.json"), folder.resolve("c.json"));

    assertThat(audit(rotating, "--save-config=" + link).exit()).isZero();
    assertThat(link).isSymbolicLink().content().contains("\"refresh_token\":\"second\"");
    assertThat(Files.getPosixFilePermissions(link))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void valuesFromTheEnvironmentStayOutOfTheSavedConfig() throws IOException {
    Path saved = folder.resolve("saved.json");
    Invocation.of(
        Map.of("SECRET", "from-a-variable"),
        "audit",
        "--manifest=" + Files.writeString(folder.resolve("m.yaml"), rotateTokens()),
        "--config=" + folder.resolve("c.json"),
        "--config-env=credentials.client_secret=SECRET",
        "--save-config=" + saved,
        "--max-requests=2");

    assertThat(saved)
        .content()
        .contains(api.url(), "\"refresh_token\":\"second\"")
        .doesNotContain("client_secret");
  }

  @Test
  void aTokenWhoseSuccessorCouldNotBeSavedIsNotSpent() throws IOException {
    String rotating = rotateTokens();
    Path secret = Files.createDirectory(folder.resolve("..2026_03_01"));
    Files.createSymbolicLink(folder.resolve("..data"), secret);
    Files.writeString(secret.resolve("c.json"), "{}");

    for (String file : List.of("..data/c.json", "missing/c.json", ".")) {
      Invocation audit = audit(rotating, "--save-config=" + folder.resolve(file));

      assertThat(audit.err()).contains("so it was not spent");
      assertThat(audit.exit()).isEqualTo(2);
    }
    assertThat(api.takeCalls()).isEmpty();
  }

  @Test
  void aTokenThatCannotBeSavedAfterAllIsAnError() throws IOException {
    String rotating = rotateTokens();
    Path vanishing = Files.createDirectory(folder.resolve("vanishing"));
    api.on("/token", call -> vanishing.toFile().delete() ? GRANT : Reply.json("{}"));

    Invocation audit = audit(rotating, "--save-config=" + vanishing.resolve("c.json"));

    assertThat(audit.err()).contains("the connector changed its config, which cannot be saved");
    assertThat(audit.exit()).isEqualTo(2);
  }

  @Test
  void aRefreshTokenThatRotatesIsKept() throws IOException {
    String rotating = rotateTokens();

    assertThat(audit(rotating).err()).contains("name a file for the new one with --save-config");
    assertThat(api.takeCalls()).isEmpty();
    assertThat(audit(rotating, "--save-config=" + folder.resolve("c.json")).exit()).isZero();
    assertThat(api.takeCalls()).filteredOn(call -> call.method().equals("POST")).hasSize(1);
    assertThat(folder.resolve("c.json")).content().contains("\"refresh_token\":\"second\"");
  }

  @Test
  void theDemoShopIsClean() throws IOException {
    try (DemoShop shop = DemoShop.start(0)) {
      Files.writeString(folder.resolve("c.json"), Json.print(shop.config()));
      Files.writeString(folder.resolve("m.yaml"), DemoShop.manifestText());
      Invocation audit =
          Invocation.in(
              folder,
              "audit",
              "--strict",
              "--manifest=" + folder.resolve("m.yaml"),
              "--config=" + folder.resolve("c.json"));

      assertThat(audit.exit()).as(audit.out()).isZero();
    }
  }
}
