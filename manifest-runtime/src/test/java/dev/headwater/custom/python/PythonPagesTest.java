package dev.headwater.custom.python;

import static dev.headwater.custom.python.PythonRecordsTest.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Extractors, decoders and pagination strategies. Each test starts Python once. */
@Tag("full")
class PythonPagesTest {
  private static final String COMPONENTS =
      """
      from dataclasses import dataclass

      from airbyte_cdk.sources.declarative.decoders import Decoder
      from airbyte_cdk.sources.declarative.extractors import DpathExtractor
      from airbyte_cdk.sources.declarative.extractors.record_extractor import RecordExtractor
      from airbyte_cdk.sources.declarative.requesters.paginators.strategies import PageIncrement
      from airbyte_cdk.sources.declarative.requesters.paginators.strategies.pagination_strategy import PaginationStrategy
      from airbyte_cdk.sources.declarative.transformations import RecordTransformation

      @dataclass
      class Wraps(DpathExtractor):
          def extract_records(self, response):
              return [{"in": record} for record in super().extract_records(response)]

      class Reuses(RecordExtractor):
          def extract_records(self, response):
              row = {"tag": response.headers["x-tag"], "path": response.request.path_url}
              for row["n"] in response.json()["data"]:
                  yield row

      class Forgets(RecordExtractor):
          def extract_records(self, response):
              response.json()

      class Bare(RecordExtractor):
          def extract_records(self, response):
              return response.json()["data"]

      class Status(RecordExtractor):
          def extract_records(self, response):
              yield response.json()["state"].lower()

      class Words(Decoder):
          def is_stream_response(self):
              return False
          def decode(self, response):
              for word in response.text.split():
                  yield {"word": word, "status": response.status_code}

      class Length(RecordTransformation):
          def transform(self, record, **_):
              record["length"] = len(record.pop("in")["word"])

      class Counts(PageIncrement):
          def __post_init__(self, parameters):
              super().__post_init__(parameters)
              self.page = 1
          def next_page_token(self, response, last_page_size, last_record, last_page_token_value):
              self.page += 1
              return self.page if last_page_size == self.get_page_size() else None

      class Pairs(PaginationStrategy):
          initial_token = ("after", 0)
          def get_page_size(self):
              raise AssertionError("nothing needs a page size")
          def next_page_token(self, response, last_page_size, last_record, last_page_token_value):
              assert isinstance(last_page_token_value, tuple)
              return last_record and ("after", last_record.data["id"])
      """;
  private static final String COUNTS =
      """
      type: DefaultPaginator, pagination_strategy: {py:Counts, page_size: 2}, \
      page_token_option: {inject_into: request_parameter, field_name: page}, \
      page_size_option: {inject_into: request_parameter, field_name: size}""";

  @AutoClose final Workbench bench = new Workbench();

  private Result read(String yaml) {
    String streams = yaml.replace("COUNTS", COUNTS);
    return bench
        .components(COMPONENTS)
        .manifest("streams:\n" + streams.replaceAll("py:(\\w+)", "class_name: components.$1"))
        .read();
  }

  @Test
  void extractorsAndDecodersReadResponsesAndDownloads() {
    bench.api.on("/json", Reply.json("\uFEFF{'data': [1.50, 2]}").header("X-Tag", "t"));
    bench.api.on("/plain", Reply.json("{'data': [1.50, 2]}").header("X-Tag", "t"));
    bench.api.on("/csv", Reply.status(200, "a\n" + ("x".repeat(999) + "\n").repeat(1500)));
    bench.api.on("/words", Reply.status(201, "one three"));
    bench.api.on("/jobs", Reply.json("{'state': 'READY', 'files': ['/words', '/words']}"));
    Result result =
        read("""
            - name: wrapped
              retriever: {requester: {url: API/json}, record_selector: {extractor: {py:Wraps, field_path: [data]}}}
            - name: reused
              retriever: {requester: {url: API/plain}, record_selector: {extractor: {py:Reuses}}}
            - name: table
              retriever:
                requester: {url: API/csv}
                decoder: {type: CsvDecoder}
                record_selector: {extractor: {py:Wraps, field_path: []}}
            - name: words
              retriever:
                requester: {url: API/words}
                decoder: {type: GzipDecoder, decoder: {py:Words}}
                record_selector: {extractor: {field_path: []}}
            - name: export
              transformations: [{py:Length}]
              retriever:
                type: AsyncRetriever
                creation_requester: {url: API/jobs, http_method: POST}
                polling_requester: {url: API/jobs}
                status_extractor: {py:Status}
                status_mapping: {running: [], completed: [ready], failed: [], timeout: []}
                download_target_extractor: {field_path: [files]}
                download_requester: {url: "API{{ download_target }}"}
                download_decoder: {py:Words}
                download_extractor: {py:Wraps, field_path: []}
                record_selector: {extractor: {field_path: []}}
            """)
            .succeeded();

    assertThat(rows(result, "wrapped")).containsExactly("{'in':1.50}", "{'in':2}");
    assertThat(rows(result, "reused"))
        .containsExactly(
            "{'tag':'t','path':'/plain','n':1.50}", "{'tag':'t','path':'/plain','n':2}");
    assertThat(rows(result, "table"))
        .hasSize(1500)
        .containsOnly("{'in':{'a':'" + "x".repeat(999) + "'}}");
    assertThat(rows(result, "words"))
        .containsExactly("{'word':'one','status':201}", "{'word':'three','status':201}");
    assertThat(rows(result, "export"))
        .containsExactly("{'length':3}", "{'length':5}", "{'length':3}", "{'length':5}");
    assertThat(result.warnings()).isEmpty();
  }

  @Test
  void strategiesPageEachSliceAndCountBeforeFilters() {
    bench.api.on(
        "/counted",
        call ->
            Reply.json(
                switch (call.query("page", "1")) {
                  case "1" -> "[{'id': 1}, {'id': 2}]";
                  case "2" -> "[{'id': 3}, {'id': 4}]";
                  default -> "[{'id': 5}]";
                }));
    bench.api.on(
        "/keyed",
        call -> Reply.json("0".equals(call.query("after")) ? "[{'id': 7}, {'id': 8}]" : "[]"));
    Result result =
        read("""
            - name: counted
              retriever:
                requester: {url: API/counted}
                record_selector: {extractor: {field_path: []}, record_filter: {condition: "{{ record.id == 3 }}"}}
                partition_router: {type: ListPartitionRouter, cursor_field: region, values: [eu, us]}
                paginator: {COUNTS}
            - name: keyed
              retriever:
                requester:
                  url: API/keyed
                  request_parameters: {after: "{{ next_page_token.next_page_token[1] }}"}
                record_selector: {extractor: {field_path: []}}
                paginator: {type: DefaultPaginator, pagination_strategy: {py:Pairs, $parameters: {columns: [{type: number}]}}}
            """)
            .succeeded();

    assertThat(rows(result, "counted")).containsExactly("{'id':3}", "{'id':3}");
    assertThat(rows(result, "keyed")).containsExactly("{'id':7}", "{'id':8}");
    assertThat(bench.api.targets())
        .hasSize(8)
        .containsOnly(
            "/counted?size=2",
            "/counted?page=2&size=2",
            "/counted?page=3&size=2",
            "/keyed?after=0",
            "/keyed?after=8");
    assertThat(result.warnings()).isEmpty();
  }

  @Test
  void theSafeguardsHold() {
    bench.api.on("/html", Reply.status(200, "<html>"));
    bench.api.on("/same", Reply.json("{'data': [{'id': 1}, {'id': 2}]}"));
    bench.api.on("/numbers", Reply.json("{'data': [1]}"));
    Result result =
        read(
            """
            - name: unreadable
              retriever: {requester: {url: API/html}, record_selector: {extractor: {py:Wraps, field_path: []}}}
            - name: ignored
              retriever:
                requester:
                  url: API/html?ignored
                  error_handler: {type: DefaultErrorHandler, response_filters: [{http_codes: [200], action: IGNORE}]}
                record_selector: {extractor: {py:Wraps, field_path: []}}
            - name: forgotten
              retriever: {requester: {url: API/same}, record_selector: {extractor: {py:Forgets}}}
            - name: stray
              retriever: {requester: {url: API/numbers}, record_selector: {extractor: {py:Bare}}}
            - name: looping
              retriever: {requester: {url: API/same}, record_selector: {extractor: {py:Bare}}, paginator: {COUNTS}}
            - name: blind
              retriever:
                requester: {url: API/same}
                record_selector: {extractor: {py:Bare}, record_filter: {condition: "{{ false }}"}}
                paginator: {type: DefaultPaginator, pagination_strategy: {py:Pairs}}
            """);

    assertThat(String.join("\n", result.errors()))
        .contains(
            "cannot read the response to GET API/html (status 200): the JSON is malformed at line 1, column 1. It starts with: <html>",
            "Forgets returned None from extract_records, which must yield its results or return a list",
            "Bare gave a number in place of a record",
            "paging makes no progress: 3 pages in a row had the same records")
        .doesNotContain("ignored");
    assertThat(result.warnings()).anyMatch(warning -> warning.contains("left last_record empty"));
  }
}
