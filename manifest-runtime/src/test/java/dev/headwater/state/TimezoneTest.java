package dev.headwater.state;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimezoneTest {
  private static final DateTimeFormatter TEXT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
  private static final String CURSOR =
      """
      incremental_sync:
        type: DatetimeBasedCursor
        cursor_field: at
        datetime_format: "%Y-%m-%d %H:%M:%S"
        start_datetime: "{{ config.start }}"
        timezone: "{{ config.zone }}"
        start_time_option: {inject_into: request_parameter, field_name: from}
        end_time_option: {inject_into: request_parameter, field_name: to}
      """;

  @AutoClose final Workbench bench = new Workbench();

  /** The ways in which an API may compare a row with a bound that names no zone. */
  enum Comparison {
    AS_TEXT,
    AT_THE_EARLIER_OFFSET,
    AT_THE_LATER_OFFSET;

    int compare(ZonedDateTime row, String bound) {
      LocalDateTime local = LocalDateTime.parse(bound, TEXT);
      ZonedDateTime zoned = local.atZone(row.getZone());
      return switch (this) {
        case AS_TEXT -> row.toLocalDateTime().compareTo(local);
        case AT_THE_EARLIER_OFFSET -> row.toInstant().compareTo(zoned.toInstant());
        case AT_THE_LATER_OFFSET ->
            row.toInstant().compareTo(zoned.withLaterOffsetAtOverlap().toInstant());
      };
    }
  }

  @Test
  void boundsRecordsAndTheStateAreInTheZone() {
    bench.api.on(
        "/items",
        Reply.json("{'data':[{'at':'2026-03-01 20:30:00'},{'at':'2026-03-01T11:45:00Z'}]}"));
    bench.stream(CURSOR + "  cursor_datetime_formats: ['%Y-%m-%dT%H:%M:%SZ']\n");

    Result result =
        bench.config("{'zone':'Asia/Tokyo','start':'2026-03-01 00:00:00'}").read().succeeded();

    assertThat(bench.api.targets())
        .containsExactly("/items?from=2026-03-01 00:00:00&to=2026-03-01 21:00:00");
    assertThat(result.lastState()).isEqualTo("{'at':'2026-03-01 20:45:00'}");
  }

  @ParameterizedTest
  @CsvSource({"2026-03-28, 2026-03-29, 2026-03-30", "2026-10-24, 2026-10-25, 2026-10-26"})
  void daysRunFromMidnightToMidnightHoweverLongTheyAre(String before, String change, String after) {
    bench.api.on("/items", Reply.json("{'data':[]}"));
    for (String clamping : List.of("", "  clamping: {target: DAY}\n")) {
      bench.stream(CURSOR + "  step: P1D\n  cursor_granularity: PT1S\n" + clamping);
      bench.config("{'zone':'Europe/Berlin','start':'" + before + " 00:00:00'}");
      bench.read("--now", LocalDate.parse(after).plusDays(1) + "T12:00:00Z").succeeded();

      assertThat(bench.api.takeCalls())
          .map(call -> call.query("from") + "/" + call.query("to"))
          .containsAll(
              Stream.of(before, change, after)
                  .map(day -> day + " 00:00:00/" + day + " 23:59:59")
                  .toList());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 2026-10-25T01:00:00Z",
    "Europe/Berlin, 2026-03-29T01:00:00Z",
    "America/Havana, 2025-11-02T05:00:00Z",
    "Australia/Lord_Howe, 2026-04-04T15:00:00Z"
  })
  void noRowIsLostWhileTheClocksChange(ZoneId zone, Instant change) {
    Instant first = change.minus(Duration.ofMinutes(100));
    List<ZonedDateTime> rows =
        IntStream.range(0, 30).mapToObj(i -> first.plusSeconds(420L * i).atZone(zone)).toList();
    bench.config("{'zone':'" + zone + "','start':'" + TEXT.format(rows.get(0)) + "'}");
    for (Comparison comparison : Comparison.values()) {
      for (String more :
          List.of(
              "  step: PT20M\n  cursor_granularity: PT1S\n",
              "  is_client_side_incremental: true\n")) {
        bench.stream(CURSOR + more).state("{}");
        Set<String> seen = new HashSet<>();
        for (int count : List.of(13, 17, 22, 30)) {
          List<ZonedDateTime> present = rows.subList(0, count);
          bench.api.on("/items", call -> answer(present, comparison, call));
          Result read =
              bench
                  .read("--now", present.get(count - 1).toInstant().plusSeconds(60).toString())
                  .succeeded();
          seen.addAll(read.ids());
          bench.state(read.lastState());

          assertThat(read.warnings()).isEmpty();
          assertThat(seen).as("%s with %s", comparison, more).hasSize(count);
        }
      }
    }
  }

  private static Reply answer(List<ZonedDateTime> rows, Comparison comparison, Call call) {
    return Reply.json(
        rows.stream()
            .filter(row -> comparison.compare(row, call.query("from", "")) >= 0)
            .filter(row -> comparison.compare(row, call.query("to", "")) <= 0)
            .map(row -> "{'id':" + row.toEpochSecond() + ",'at':'" + TEXT.format(row) + "'}")
            .collect(joining(",", "{'data':[", "]}")));
  }

  @Test
  void anUnknownZoneIsRefusedAndAParameterOfThatNameIsNoZone() {
    bench.api.on("/items", Reply.json("{'data':[]}"));
    bench.config("{'zone':'Europe/Berln','start':'2026-03-01 00:00:00'}");

    assertThat(bench.stream(CURSOR).read().errors().get(0))
        .contains("unknown timezone \"Europe/Berln\"", "did you mean Europe/Berlin?");
    bench.stream(CURSOR.replaceFirst("timezone: .*", "\\$parameters: {timezone: Asia/Tokyo}"))
        .read()
        .succeeded();
    assertThat(bench.api.calls().get(0).query("to")).isEqualTo("2026-03-01 12:00:00");
  }
}
