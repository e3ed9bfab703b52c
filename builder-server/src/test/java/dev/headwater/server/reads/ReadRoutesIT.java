package dev.headwater.server.reads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headwater.server.api.Position;
import dev.headwater.server.api.RunApi.DiscoveredStream;
import dev.headwater.server.api.RunApi.MessageKind;
import dev.headwater.server.api.RunApi.Purpose;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunApi.RecordWarning;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunApi.TemplateValue;
import dev.headwater.server.api.RunApi.WarningKind;
import dev.headwater.server.api.RunEvent.CatalogEvent;
import dev.headwater.server.api.RunEvent.CheckpointEvent;
import dev.headwater.server.api.RunEvent.CursorEvent;
import dev.headwater.server.api.RunEvent.EstimateEvent;
import dev.headwater.server.api.RunEvent.ExchangeEvent;
import dev.headwater.server.api.RunEvent.FailureEvent;
import dev.headwater.server.api.RunEvent.LimitEvent;
import dev.headwater.server.api.RunEvent.MessageEvent;
import dev.headwater.server.api.RunEvent.PageEvent;
import dev.headwater.server.api.RunEvent.SliceEvent;
import dev.headwater.server.api.RunEvent.StartedEvent;
import dev.headwater.server.api.RunEvent.SummaryEvent;
import dev.headwater.server.api.RunEvent.TemplatesEvent;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadRoutesIT {
  private static final String PAGED =
      """
            paginator:
              type: DefaultPaginator
              pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.next }}", stop_condition: "{{ not response.next }}"}
              page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: page}
      """;
  private static final String DAILY =
      """
          incremental_sync:
            type: DatetimeBasedCursor
            cursor_field: day
            datetime_format: "%Y-%m-%d"
            start_datetime: "2024-01-01"
            end_datetime: "2024-01-04"
            step: P1D
            cursor_granularity: P1D
            start_time_option: {type: RequestOption, inject_into: request_parameter, field_name: day}
      """;

  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void numbersKeepTheirDigits() {
    api.on(
        "/items",
        Reply.json(
            "{'data': [{'id': 9223372036854775807123, 'parent': 7310000000000005391, 'price': 0.10000000000000000001, 'total': 74.00}]}"));

    Run run = project("").read().ended(RunOutcome.COMPLETE);

    String record =
        "{'id':9223372036854775807123,'parent':7310000000000005391,'price':0.10000000000000000001,'total':74.00}";
    assertThat(run.records()).containsExactly(record);
    assertThat(run.all(MessageEvent.class))
        .extracting(message -> message.line().replace('"', '\''))
        .anyMatch(
            line ->
                line.startsWith("{'type':'RECORD','record':{'stream':'items','data':" + record));
    assertThat(
            Ide.parse(run.only(SummaryEvent.class).inferredSchema(), JsonNode.class)
                .findValuesAsText("airbyte_type"))
        .containsExactly("big_integer", "big_integer", "big_number");
  }

  @Test
  void requestsShowTheirSlicePageRetryAndCounts() {
    AtomicInteger attempts = new AtomicInteger();
    api.on(
        "/items",
        call ->
            attempts.incrementAndGet() == 2
                ? Reply.status(503, "{}")
                : Reply.json(
                    call.query("page", "").isEmpty()
                        ? "{'data': [{'id': 1}, {'id': -1}], 'next': 'b', 'total': 3}"
                        : "{'data': [{'id': 2}]}"));
    Project project =
        project(
            """
                error_handler: {backoff_strategies: [{type: ConstantBackoffStrategy, backoff_time_in_seconds: 0.01}]}
              total_count: "{{ response.total }}"
        """
                + PAGED);

    Run run =
        project
            .edited(
                project
                    .text()
                    .replace(
                        "[data]}", "[data]}, record_filter: {condition: '{{ record.id > 0 }}'}"))
            .read()
            .ended(RunOutcome.COMPLETE);

    assertThat(run.all(ExchangeEvent.class))
        .extracting(
            ExchangeEvent::slice,
            ExchangeEvent::page,
            ExchangeEvent::retry,
            event -> event.http().status())
        .containsExactly(tuple(1, 1, 0, 200), tuple(1, 2, 0, 503), tuple(1, 2, 1, 200));
    assertThat(run.all(PageEvent.class))
        .containsExactly(new PageEvent(1, 1, 1, 2, 1, 1), new PageEvent(1, 2, 3, 1, 0, 1));
    assertThat(run.only(EstimateEvent.class)).isEqualTo(new EstimateEvent("items", 3));
    assertThat(run.all(ExchangeEvent.class).get(2).http().curl())
        .isEqualTo("curl '" + api.url() + "/items?page=b'");
    assertThat(run.only(TemplatesEvent.class).values())
        .extracting(TemplateValue::line, TemplateValue::json)
        .contains(tuple(12, "\"b\""));
    assertThat(run.reasonsToStop()).containsExactly("stop_condition was true");
  }

  @ParameterizedTest
  @CsvSource({"5, 9, 9, 5 records, 5", "9, 9, 2, 2 slices, 4"})
  void theStateOfACutSliceIsNotOffered(
      int records, int pages, int slices, String limit, int emitted) {
    serveTwoPagesADay();
    Project project = project(PAGED + DAILY);

    Run cut =
        project
            .startRead(new ReadLimits(records, pages, slices), null)
            .toEnd()
            .ended(RunOutcome.LIMITED);

    assertThat(cut.only(LimitEvent.class).limit()).isEqualTo(limit);
    assertThat(cut.records()).hasSize(emitted);
    assertThat(cut.data(MessageKind.STATE)).containsExactly("{'day':'2024-01-02'}");
    assertThat(cut.only(SummaryEvent.class).stateComplete()).isFalse();
    Run resumed = project.startRead(null, cut.only(SummaryEvent.class).resumeState()).toEnd();
    assertThat(resumed.records())
        .contains(
            "{'id':'2024-01-03/1','day':'2024-01-03'}", "{'id':'2024-01-03/2','day':'2024-01-03'}");
    assertThat(resumed.only(SummaryEvent.class).stateComplete()).isTrue();
  }

  @Test
  void aPageLimitIsTheReasonForEverySliceThatItCuts() {
    serveTwoPagesADay();

    Run run =
        project(PAGED + DAILY)
            .startRead(new ReadLimits(9, 1, 9), null)
            .toEnd()
            .ended(RunOutcome.LIMITED);

    assertThat(run.reasonsToStop())
        .hasSize(3)
        .containsOnly("the limit of 1 page in a slice was reached");
    assertThat(run.all(CheckpointEvent.class)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'day': '2024-01-03'}",
        "{'items': {'day': '2024-01-03'}}",
        "[{'type': 'STREAM', 'stream': {'stream_descriptor': {'name': 'items'}, 'stream_state': {'day': '2024-01-03'}}}]"
      })
  void aPastedStateShowsItsLookback(String state) {
    serveTwoPagesADay();

    Run run =
        project(DAILY + "      lookback_window: P1D\n")
            .startRead(null, state.replace('\'', '"'), "items")
            .toEnd();

    assertThat(run.only(CursorEvent.class))
        .isEqualTo(
            new CursorEvent(
                "items",
                "items",
                "day",
                "2024-01-01T00:00:00Z",
                "2024-01-03T00:00:00Z",
                "2024-01-02T00:00:00Z"));
    assertThat(run.all(SliceEvent.class))
        .extracting(SliceEvent::start)
        .containsExactly("2024-01-02T00:00:00Z", "2024-01-03T00:00:00Z");
    assertThat(run.all(CheckpointEvent.class).get(0))
        .extracting(CheckpointEvent::starting, CheckpointEvent::cursor)
        .containsExactly(true, "2024-01-03T00:00:00Z");
  }

  @Test
  void recordsArriveBeforeTheEndAndACancelledRunSumsThemUp() {
    api.on(
        "/items",
        call ->
            call.query("page", "").isEmpty()
                ? Reply.json("{'data': [{'id': 1, 'day': '2024-01-01'}], 'next': 'b'}")
                : Reply.json("{}").after(new CountDownLatch(1)));
    Run run = project(PAGED + DAILY).startRead(null, null);
    String id = run.await(StartedEvent.class).runId();
    run.await(PageEvent.class);

    assertThat(ide.send("DELETE", "/api/runs/" + id, null).status()).isEqualTo(204);

    run.toEnd().ended(RunOutcome.CANCELLED);
    assertThat(run.reasonsToStop()).containsExactly("the run was cancelled");
    assertThat(run.only(SummaryEvent.class))
        .extracting(SummaryEvent::records, SummaryEvent::stateComplete, SummaryEvent::resumeState)
        .containsExactly(1L, false, null);
  }

  @Test
  void keysAndCursorsAreChecked() {
    api.on(
        "/items",
        Reply.json(
            "{'data': [{'id': 7, 'day': '2024-01-01'}, {'id': 7, 'day': '2024-01-01'}, {'name': 'x'}]}"));
    Project project = project(DAILY.replace("01-04", "01-02"));

    assertThat(project.read().only(SummaryEvent.class).warnings())
        .extracting(RecordWarning::message)
        .containsExactly(
            "1 of 3 records have no value for the primary key (id). Choose a field that every record has.",
            "1 of 3 records repeat a primary key (id), such as 7. A destination keeps one record for each key: add a field to it, or check the paginator.",
            "1 of 3 records have no value for the cursor (day), so they do not move the state.");
    assertThat(
            project
                .edited(Project.itemsManifest(api, "").replace("primary_key: id", ""))
                .read()
                .only(SummaryEvent.class)
                .warnings())
        .extracting(RecordWarning::kind)
        .containsExactly(WarningKind.NO_PRIMARY_KEY);
  }

  @Test
  void aFailureNamesItsLine() {
    api.on("/items", Reply.status(401, "{\"message\": \"who are you?\"}"));
    Project project = project("");

    FailureEvent refused = project.read().ended(RunOutcome.FAILED).only(FailureEvent.class);
    FailureEvent broken =
        project.edited("streams:\n  - $ref: '#/nothing'").read().only(FailureEvent.class);
    FailureEvent badState =
        project.startRead(null, "\n{\"items\":").toEnd().only(FailureEvent.class);

    assertThat(refused)
        .isEqualTo(
            new FailureEvent(
                "items",
                "GET "
                    + api.url()
                    + "/items returned 401: {\"message\": \"who are you?\"}; check the credentials in the config",
                new Position("manifest.yaml", 7, 9),
                null));
    assertThat(project.run("check").ended(RunOutcome.FAILED).only(FailureEvent.class).position())
        .isEqualTo(refused.position());
    assertThat(broken)
        .isEqualTo(
            new FailureEvent(
                null,
                "the reference \"#/nothing\" leads nowhere: there is no \"nothing\"",
                new Position("manifest.yaml", 2, 11),
                null));
    assertThat(badState.position().file()).isEqualTo("state");
  }

  @Test
  void aParentsRequestsAreToldApart() {
    Run run =
        Project.open(ide, "demo-shop")
            .startRead(new ReadLimits(100, 10, 2), null, "reviews")
            .toEnd()
            .ended(RunOutcome.LIMITED);

    assertThat(run.all(ExchangeEvent.class))
        .extracting(ExchangeEvent::reading, ExchangeEvent::purpose)
        .containsOnly(tuple("products", Purpose.PARENT), tuple("reviews", Purpose.RECORDS));
    assertThat(run.all(SliceEvent.class))
        .filteredOn(slice -> slice.reading().equals("reviews"))
        .hasSize(2)
        .allMatch(slice -> slice.partition().contains("product_id"));
  }

  @Test
  void dynamicStreamsAreDiscoveredAndRead() {
    api.on("/tables", Reply.json("{'data': [{'name': 'cats'}, {'name': 'dogs'}]}"));
    api.on("/dogs", Reply.json("{'data': [{'id': 1}]}"));
    Project project =
        Project.create(
            ide,
            """
        dynamic_streams:
          - stream_template:
              name: placeholder
              primary_key: id
              retriever:
                requester: {url_base: "%1$s", path: placeholder}
                record_selector: &data {extractor: {field_path: [data]}}
            components_resolver:
              type: HttpComponentsResolver
              retriever: {requester: {url: "%1$s/tables"}, record_selector: *data}
              components_mapping:
                - {field_path: [name], value: "{{ components_values.name }}"}
                - {field_path: [retriever, requester, path], value: "{{ components_values.name }}"}
        """
                .formatted(api.url()));

    Run read = project.read("dogs").ended(RunOutcome.COMPLETE);

    assertThat(project.run("discover").only(CatalogEvent.class).streams())
        .extracting(DiscoveredStream::name, DiscoveredStream::primaryKey)
        .containsExactly(
            tuple("cats", List.of(List.of("id"))), tuple("dogs", List.of(List.of("id"))));
    assertThat(read.records()).containsExactly("{'id':1}");
    assertThat(read.all(ExchangeEvent.class))
        .extracting(ExchangeEvent::purpose)
        .containsExactly(Purpose.LOOKUP, Purpose.RECORDS);
    assertThat(project.diagnostics()).isEmpty();
  }

  private Project project(String rest) {
    return Project.create(ide, Project.itemsManifest(api, rest));
  }

  private void serveTwoPagesADay() {
    api.on(
        "/items",
        call -> {
          String page = call.query("page", "1");
          return Reply.json(
              "{'data': [{'id': '%1$s/%2$s', 'day': '%1$s'}], 'next': %3$s}"
                  .formatted(call.query("day", ""), page, page.equals("1") ? "2" : "null"));
        });
  }
}
