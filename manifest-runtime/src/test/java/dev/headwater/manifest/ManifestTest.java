package dev.headwater.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestTest {
  @AutoClose final Workbench bench = new Workbench();

  @BeforeEach
  void answerEverything() {
    bench.api.on("*", Reply.json("{'data':[{'id':1}]}"));
  }

  @Test
  void referencesOverridesAndParametersBuildStreamsFromOneDefinition() {
    bench.manifest(
        """
        definitions:
          requester: {url_base: API, request_parameters: {kind: "{{ parameters.name }}"}}
          base:
            retriever:
              requester: "#/definitions/requester"
              record_selector: {extractor: {field_path: [data]}}
        streams:
          - $ref: "#/definitions/base"
            $parameters: {name: cats, path: /felines}
          - $ref: "#/streams/0"
            $parameters: {name: dogs, path: /canines}
        """);

    assertThat(bench.read().succeeded().all("record/stream"))
        .containsExactlyInAnyOrder("cats", "dogs");
    assertThat(bench.api.targets())
        .containsExactlyInAnyOrder("/felines?kind=cats", "/canines?kind=dogs");
  }

  @Test
  void explicitZeroWinsOverAParameter() {
    bench.retriever(
        """
        $parameters: {start_from_page: 7}
        paginator:
          type: DefaultPaginator
          page_token_option: {inject_into: request_parameter, field_name: page}
          pagination_strategy: {type: PageIncrement, page_size: 5, start_from_page: 0, inject_on_first_request: true}
        """);

    bench.read().succeeded();

    assertThat(bench.api.targets()).containsExactly("/items?page=0");
  }

  @Test
  void unknownKeysAndBrokenTemplatesThatNeverRunAreNoError() {
    bench.requester(
        "colour: blue\nerror_handler: {response_filters: [{action: FAIL, http_codes: [410], error_message: '{{ ('}]}");

    assertThat(bench.read().succeeded().ids()).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          paginator: {type: DefaultPaginator, pagination_strategy: {type: CursorPaginaton}} | m.yaml:7:69: unknown pagination_strategy "CursorPaginaton"; did you mean CursorPagination?
          paginator: {type: DefaultPaginator, pagination_strategy: {page_size: 5}}          | m.yaml:7:62: "pagination_strategy" needs a type, one of CursorPagination, OffsetIncrement, PageIncrement
          paginator: {type: DefaultPaginator, pagination_stratgy: {}}                       | m.yaml:7:61: DefaultPaginator needs "pagination_strategy" and has the unknown "pagination_stratgy"; did you mean pagination_strategy?
          paginator: [1]                                                                    | m.yaml:7:16: "paginator" must be an object, not a list
          paginator: "#/streams/0/retriever/reqester"                                       | m.yaml:7:16: the reference "#/streams/0/retriever/reqester" leads nowhere: there is no "reqester"; did you mean requester?
          paginator: "#/streams/0"                                                          | m.yaml:7:16: the reference "#/streams/0" leads back to itself
          ignore_stream_slicer_parameters_on_paginated_requests: maybe                      | m.yaml:7:60: "ignore_stream_slicer_parameters_on_paginated_requests" must be true or false, not text
          pagination_reset: {action: RESETT}                                                | m.yaml:7:32: unknown action "RESETT"; did you mean RESET?
          """)
  void mistakeIsNamedWithItsPlaceAndSendsNothing(String retriever, String message) {
    Result result = bench.retriever(retriever).read();

    assertThat(result.errors()).containsExactly("config_error: " + message);
    assertThat(result.messages()).hasSize(1);
    assertThat(result.all("trace/error/stack_trace")).isEmpty();
    assertThat(result.exit()).isEqualTo(1);
    assertThat(bench.api.calls()).isEmpty();
  }

  @Test
  void mistakeInALaterStreamStopsTheReadBeforeTheFirst() {
    bench.stream("", "", "", "- {name: later, retriever: {requester: {url: API/later}}}");

    assertThat(bench.read().errors())
        .containsExactly("config_error: m.yaml:7:28: SimpleRetriever needs \"record_selector\"");
    assertThat(bench.api.calls()).isEmpty();
    assertThat(bench.read("--stream", "items").succeeded().ids()).containsExactly("1");
  }

  @Test
  void conditionalStreamsExistOnlyUnderTheirConfig() {
    bench.stream(
        "",
        "",
        "",
        "- {type: ConditionalStreams, condition: '{{ config.extra }}', streams: [{$ref: '#/streams/0', name: extra}]}");

    assertThat(bench.run("discover").all("catalog/streams/*/name")).containsExactly("items");
    assertThat(bench.config("{'extra': true}").run("discover").all("catalog/streams/*/name"))
        .containsExactly("items", "extra");
  }

  @Test
  void referencesThatExplodeAreRefused() {
    String levels =
        IntStream.range(1, 12)
            .mapToObj(
                level ->
                    "  l"
                        + level
                        + ": ["
                        + ("'#/definitions/l" + (level - 1) + "',").repeat(10)
                        + "]\n")
            .collect(Collectors.joining());

    Result result = bench.stream("", "", "", "definitions:\n  l0: x\n" + levels).read();

    assertThat(result.errors())
        .containsExactly(
            "config_error: m.yaml:15:7: this holds more than 2000000 values once its aliases and references are expanded");
  }
}
