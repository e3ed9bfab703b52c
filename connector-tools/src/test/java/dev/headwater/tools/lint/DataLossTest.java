package dev.headwater.tools.lint;

import static dev.headwater.tools.lint.Sample.CLEAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi;
import dev.headwater.tools.testing.Reading;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the rules warn of really happens, and their fixes really prevent it. */
class DataLossTest {
  private record Order(int id, Instant created, Instant updated, boolean paid) {}

  private final MockApi api = new MockApi();
  private final List<Order> orders = new CopyOnWriteArrayList<>();
  private volatile boolean filtersByCreation;
  private volatile boolean failsOnce;

  @TempDir Path folder;

  /** Nine orders, one at noon on each of the first days of January. */
  @BeforeEach
  void openShop() {
    for (int day = 1; day <= 9; day++) {
      Instant noon = Instant.parse("2026-01-0" + day + "T12:00:00Z");
      orders.add(new Order(day, noon, noon, day < 4 || day > 6));
    }
    api.on("/orders", this::list);
  }

  @AfterEach
  void closeShop() {
    api.close();
  }

  @Test
  void withoutALookbackALateRowIsLost() {
    Sample defective = CLEAN.without("lookback_window");
    Runnable late = () -> add(10, "2026-01-09T11:45:00Z", "2026-01-09T11:45:00Z");

    assertFinds(Rule.NO_LOOKBACK, defective, CLEAN);
    assertThat(idsAfter(late, defective)).containsExactly(9);
    assertThat(idsAfter(late, CLEAN)).containsExactly(9, 10);
  }

  @Test
  void aCreationCursorMissesAChange() {
    Sample defective = CLEAN.with("field: stamped_at", "field: created_at");
    Runnable change = () -> add(2, "2026-01-02T12:00:00Z", "2026-01-10T00:00:00Z");

    assertFinds(Rule.CREATION_CURSOR, defective, CLEAN);
    assertThat(idsAfter(change, CLEAN)).containsExactly(9, 2);
    filtersByCreation = true;
    assertThat(idsAfter(change, defective)).containsExactly(9);
  }

  @Test
  void aZonelessFormatSkipsHoursOfAnApiInAnotherZone() {
    Sample defective =
        CLEAN
            .with("%SZ\"", "%S\"")
            .with("00:00Z\"", "00:00\"")
            .before("lookback_window", "cursor_datetime_formats: [\"%Y-%m-%dT%H:%M:%SZ\"]");
    Runnable next = () -> add(10, "2026-01-09T14:00:00Z", "2026-01-09T14:00:00Z");

    assertFinds(Rule.ZONELESS_FORMAT, defective, CLEAN);
    assertThat(idsAfter(next, defective)).isEmpty();
    assertThat(idsAfter(next, CLEAN)).containsExactly(9, 10);
  }

  @Test
  void aCoarseGranularityLosesTheLastDayOfEachWindow() {
    Sample defective = CLEAN.windows("P1D");

    assertFinds(Rule.COARSE_GRANULARITY, defective, defective.fixed());
    assertThat(ids(read(defective))).containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 8, 9);
    assertThat(ids(read(defective.fixed()))).containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 7, 8, 9);
  }

  @Test
  void aFineGranularityHoldsTheStateInTheFirstWindow() {
    assertFinds(Rule.FINE_GRANULARITY, CLEAN.windows("PT0.001S"), CLEAN.windows("PT1S"));
    assertThat(read(CLEAN.windows("PT0.001S")).lastState("orders"))
        .containsValue("2026-01-07T12:00:00Z");
    assertThat(read(CLEAN.windows("PT1S")).lastState("orders"))
        .containsValue("2026-01-09T12:00:00Z");
  }

  @Test
  void aCursorThatIsNotSentRepeatsEveryRowInEachWindow() {
    Sample defective =
        CLEAN.windows("PT1S").without("start_time_option").without("end_time_option");

    assertFinds(Rule.CURSOR_NOT_SENT, defective, CLEAN.windows("PT1S"));
    assertThat(ids(read(defective))).hasSize(18);
    assertThat(ids(read(CLEAN.windows("PT1S")))).hasSize(9);
  }

  @Test
  void aPageSizeThatIsNotSentEndsPagingAtTheFirstPage() {
    Sample defective = CLEAN.without("page_size_option");

    assertFinds(Rule.PAGE_SIZE_NOT_SENT, defective, CLEAN);
    assertThat(ids(read(defective))).containsExactly(1, 2);
    assertThat(ids(read(CLEAN))).hasSize(9);
  }

  @Test
  void aPageSizeLargerThanTheOneSentEndsPagingAtTheFirstPage() {
    Sample defective = CLEAN.sendingLimit(2);

    assertFinds(Rule.PAGE_SIZE_MISMATCH, defective, defective.fixed());
    assertThat(ids(read(defective))).containsExactly(1, 2);
    assertThat(ids(read(defective.fixed()))).hasSize(9);
  }

  @Test
  void pagingFromTheLastRecordStopsAtAFilteredPage() {
    Sample paid = CLEAN.filtered("{{ record.paid }}");
    Sample defective = paid.pagingBy("cursor_value: \"{{ last_record.id if last_record }}\"");
    Sample correct = paid.pagingBy("cursor_value: \"{{ response.data[-1].id if response.data }}\"");

    assertFinds(Rule.FILTERED_STOP, defective, correct);
    assertThat(ids(read(defective))).containsExactly(1, 2, 3);
    assertThat(ids(read(correct))).containsExactly(1, 2, 3, 7, 8, 9);
  }

  @Test
  void anEditBetweenCountedPagesSkipsAnUntouchedRow() {
    Sample defective = CLEAN.byChange();
    Sample correct = defective.without("end_time_option").with("status: all", "sort: id");
    Order first = orders.get(0);
    Order edited = new Order(1, first.created(), Instant.parse("2026-01-12T00:00:01Z"), true);
    api.on(
        "/orders",
        call -> {
          orders.set(0, call.query("offset") == null ? first : edited);
          return list(call);
        });

    assertFinds(Rule.MOVING_ROWS, defective, correct);
    assertThat(ids(read(defective))).containsExactly(1, 2, 3, 5, 6, 7, 8, 9);
    assertThat(ids(read(correct))).hasSize(9);
  }

  @Test
  void aQuotedNumberInAJsonBodyGoesOutAsANumber() {
    Sample defective = CLEAN.posting("{shop: \"1042\"}");
    Sample correct = CLEAN.posting("{shop: \"'1042'\"}");

    assertFinds(Rule.RETYPED_CONSTANT, defective, correct);
    read(defective);
    assertThat(api.takeCalls()).map(MockApi.Call::body).containsOnly("{\"shop\":1042}");
    read(correct);
    assertThat(api.takeCalls()).map(MockApi.Call::body).containsOnly("{\"shop\":\"1042\"}");
  }

  @Test
  void anIgnoredServerErrorPassesForTheLastPage() {
    Sample defective = CLEAN.handling("{action: IGNORE, http_codes: [503]}");

    assertFinds(Rule.IGNORED_5XX, defective, CLEAN);
    failsOnce = true;
    assertThat(ids(read(defective))).containsExactly(1, 2, 3);
    failsOnce = true;
    assertThat(ids(read(CLEAN))).hasSize(9);
  }

  @Test
  void aCopiedIdTurnsIntoANumber() {
    Sample defective = CLEAN.copyingShop();

    assertFinds(Rule.RETYPED_ID, defective, defective.fixed());
    assertThat(read(defective).records("orders").get(0)).containsEntry("shop_id", 1042L);
    assertThat(read(defective.fixed()).records("orders").get(0)).containsEntry("shop_id", "1042");
  }

  private static void assertFinds(Rule rule, Sample defective, Sample correct) {
    assertThat(defective.findings(false)).map(Finding::rule).containsExactly(rule);
    assertThat(correct.lint()).isEmpty();
  }

  private void add(int id, String created, String updated) {
    orders.add(new Order(id, Instant.parse(created), Instant.parse(updated), true));
  }

  /** What a second read gets, when a row is listed between the two. */
  private List<Integer> idsAfter(Runnable addition, Sample manifest) {
    Reading first = read(manifest);
    addition.run();
    Reading second = read(manifest, "--state", first.savedIn(folder));
    orders.remove(orders.size() - 1);
    return ids(second);
  }

  private Reading read(Sample manifest, String... more) {
    String[] options =
        Stream.concat(Stream.of("--now", "2026-01-12T00:00:00Z"), Stream.of(more))
            .toArray(String[]::new);
    return Reading.of(
        folder, manifest.text(), Map.of("base_url", api.url(), "api_key", "shop-key"), options);
  }

  private static List<Integer> ids(Reading reading) {
    return reading.values("orders", "id").stream().map(Integer::valueOf).toList();
  }

  /** Pages have two rows unless asked otherwise, and a time without a zone is New York's. */
  private MockApi.Reply list(MockApi.Call call) {
    int offset = Integer.parseInt(Objects.requireNonNullElse(call.query("offset"), "0"));
    if (offset > 0 && failsOnce) {
      failsOnce = false;
      return MockApi.Reply.status(503, "{}");
    }
    Instant from = timeOf(call.query("from"), Instant.MIN);
    Instant to = timeOf(call.query("to"), Instant.MAX);
    Function<Order, Instant> time = filtersByCreation ? Order::created : Order::updated;
    return MockApi.Reply.json(
        orders.stream()
            .filter(order -> !time.apply(order).isBefore(from) && !time.apply(order).isAfter(to))
            .skip(offset)
            .limit(Integer.parseInt(Objects.requireNonNullElse(call.query("limit"), "2")))
            .map(
                order ->
                    "{'id':%d,'created_at':'%s','stamped_at':'%s','paid':%b}"
                        .formatted(order.id(), order.created(), order.updated(), order.paid()))
            .collect(Collectors.joining(",", "{'data':[", "]}")));
  }

  private static Instant timeOf(String text, Instant ifAbsent) {
    if (text == null) {
      return ifAbsent;
    }
    return OffsetDateTime.parse(text.endsWith("Z") ? text : text + "-05:00").toInstant();
  }
}
