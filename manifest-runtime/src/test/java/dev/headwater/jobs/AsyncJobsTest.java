package dev.headwater.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.time.Duration;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AsyncJobsTest {
  private static final Reply WORKING = Reply.json("{'state':'working'}");
  private static final Reply BROKEN = Reply.json("{'state':'broken'}");
  private static final Reply READY = Reply.json("{'state':'ready','files':['/a','/b']}");
  private static final String ABORT =
      "abort_requester: {url: 'API/abort/{{ creation_response.id }}'}\n";

  @AutoClose final Workbench bench = new Workbench();

  @BeforeEach
  void serveFiles() {
    bench
        .api
        .on("/jobs", Reply.json("{'id':'j'}"))
        .on("/a", Reply.json("[{'id':1,'day':'2026-02-25'}]"))
        .on("/b", Reply.json("[{'id':2,'day':'2026-02-24'}]"))
        .on("*", Reply.json("{}"));
  }

  private Result read(String retriever, String stream, String root) {
    return bench
        .manifest(
            """
        streams:
        - name: items
          retriever:
            type: AsyncRetriever
            creation_requester: {url: API/jobs, http_method: POST, request_parameters: {from: "{{ stream_slice.start_time }}"}}
            polling_requester: {url: "API/jobs/{{ creation_response.id }}"}
            status_extractor: {field_path: [state]}
            status_mapping: {running: [working], completed: [ready], failed: [broken], timeout: [late], skipped: [empty]}
            download_target_extractor: {field_path: [files]}
            download_requester: {url: "API{{ download_target }}"}
            record_selector: {extractor: {field_path: []}}
        """
                + retriever.indent(4)
                + stream.indent(2)
                + root)
        .read();
  }

  private Result read(String retriever) {
    return read(retriever, "", "");
  }

  @Test
  void pollsThenDownloadsEachTargetThenDeletes() {
    bench.api.on("/jobs/j", WORKING, WORKING, WORKING, WORKING, READY);
    Result result =
        read(ABORT + "delete_requester: {url: 'API/delete/{{ creation_response.id }}'}");

    assertThat(result.succeeded().ids()).containsExactly("1", "2");
    assertThat(bench.ticker.secondsSlept()).containsExactly(1.0, 2.0, 4.0, 5.0);
    assertThat(bench.api.targets())
        .endsWith("/jobs/j", "/a", "/b", "/delete/j")
        .doesNotContain("/abort/j");
  }

  @Test
  void aJobThatOutlastsItsTimeIsAbortedAndCreatedAgain() {
    bench.api.on("/jobs/j", WORKING);
    Result result = read(ABORT + "polling_job_timeout: 2");

    assertThat(result.errors().get(0))
        .contains("still running after 120 s", "gave up after 3 attempts");
    assertThat(bench.api.targets().stream().filter(target -> !target.equals("/jobs/j")))
        .containsExactly("/jobs", "/abort/j", "/jobs", "/abort/j", "/jobs", "/abort/j");
    assertThat(bench.ticker.since(0)).isEqualTo(Duration.ofSeconds(3 * 120 + 2 * 5));
  }

  @Test
  void aFailedJobIsCreatedAgainAfterTheWaitAskedFor() {
    bench.api.on("/jobs/j", BROKEN, READY);

    assertThat(read(ABORT + "failed_retry_wait_time_in_seconds: 1800").succeeded().ids())
        .hasSize(2);
    assertThat(bench.ticker.secondsSlept()).containsExactly(1800.0);
    assertThat(bench.api.targets()).startsWith("/jobs", "/jobs/j", "/jobs", "/jobs/j");
  }

  @Test
  void aRefusedCreationIsTriedAgainUnlessTheConfigIsAtFault() {
    bench.api.on("/jobs", Reply.status(400, "busy"), Reply.status(403, "no"));

    assertThat(read("").errors().get(0)).startsWith("config_error");
    assertThat(bench.api.targets()).containsExactly("/jobs", "/jobs");
  }

  @Test
  void anUnknownStatusFailsAtOnce() {
    bench.api.on("/jobs/j", Reply.json("{'state':'paused'}"), READY);

    assertThat(read(ABORT).errors().get(0)).contains("m.yaml:8:", "the job's status is \"paused\"");
    assertThat(bench.api.targets()).containsExactly("/jobs", "/jobs/j", "/abort/j");
  }

  @ParameterizedTest
  @CsvSource({"empty, 2026-02-25", "broken, 2026-02-09"})
  void stateMovesPastASkippedJobButNotAFailedOne(String status, String day) {
    bench
        .api
        .on("/jobs", call -> Reply.json("{'id':'" + call.query("from") + "'}"))
        .on("/jobs/2026-02-09", Reply.json("{'state':'" + status + "'}"))
        .on("/jobs/2026-02-19", READY);
    Result result =
        read(
            "",
            """
        incremental_sync:
          type: DatetimeBasedCursor
          cursor_field: day
          datetime_format: "%Y-%m-%d"
          start_datetime: "2026-02-09"
          end_datetime: "2026-02-28"
          step: P10D
          cursor_granularity: P1D
        """,
            "");

    assertThat(result.ids()).containsExactly("1", "2");
    assertThat(result.lastState()).isEqualTo("{'day':'" + day + "'}");
  }

  @Test
  @Timeout(60)
  void asManyJobsRunAsTheLimitAllowsAndNoMore() {
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    Phaser pairs = new Phaser(2);
    bench
        .api
        .on(
            "/jobs",
            call -> {
              most.accumulateAndGet(running.incrementAndGet(), Math::max);
              return Reply.json("{'id':'j'}");
            })
        .on(
            "/jobs/j",
            call -> {
              pairs.arriveAndAwaitAdvance();
              running.decrementAndGet();
              return READY;
            });
    Result result =
        read(
            "partition_router: {type: ListPartitionRouter, cursor_field: p, values: [a, b, c, d, e, f]}",
            "",
            "concurrency_level: {default_concurrency: 6}\nmax_concurrent_async_job_count: '{{ 1 + 1 }}'");

    assertThat(result.succeeded().ids()).hasSize(12);
    assertThat(most).hasValue(2);
  }

  @Test
  void targetsMayComeFromARequestAndDownloadsArePaged() {
    bench
        .api
        .on("/jobs/j", Reply.json("{'state':'ready'}").header("X-Document", "d1"))
        .on("/documents/d1", Reply.json("{'files':'/c'}"))
        .on("/c", Reply.json("{'rows':[{'id':1}],'next':'n'}"), Reply.json("{'rows':[{'id':2}]}"));
    Result result =
        read(
            """
        download_target_requester: {url: "API/documents/{{ polling_response.headers['x-document'] }}"}
        download_extractor: {field_path: [rows]}
        download_paginator:
          type: DefaultPaginator
          page_token_option: {inject_into: request_parameter, field_name: after}
          pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.next }}"}
        """,
            "transformations: [{type: AddFields, fields: [{path: [id], value: '{{ record.id * 10 }}'}]}]",
            "");

    assertThat(result.succeeded().ids()).containsExactly("10", "20");
    assertThat(bench.api.targets()).endsWith("/c", "/c?after=n");
  }

  @ParameterizedTest
  @CsvSource({"false, null", "true, \"NA\""})
  void aFileExtractorReadsCsv(boolean preserve, String country) {
    bench
        .api
        .on("/jobs/j", READY)
        .on("/a", Reply.status(200, "id,id,,c\n0\0" + "1,2,,NA\n"))
        .on("/b", Reply.status(200, ""));

    assertThat(
            read("download_extractor: {type: ResponseToFileExtractor, preserve_na_values: "
                    + preserve
                    + "}")
                .succeeded()
                .records())
        .containsExactly(
            "{'id':'01','id.1':'2','Unnamed: 2':null,'c':" + country.replace('"', '\'') + "}");
  }
}
