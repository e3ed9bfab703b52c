package dev.headwater.doubts;

import static dev.headwater.doubts.PagingDoubtsTest.codes;
import static dev.headwater.doubts.PagingDoubtsTest.page;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerDoubtsTest {
  private static final String QUERY =
      "http_method: POST\nrequest_body_json: {query: '{ parcels { id } }'}\n";
  private static final String PARCELS =
      "record_selector: {extractor: {field_path: [data, parcels]}}";
  private static final String TWO_PARTITIONS =
      "partition_router: {type: ListPartitionRouter, cursor_field: shop, values: [a, b]}";

  @AutoClose final Workbench bench = new Workbench();

  @ParameterizedTest
  @ValueSource(strings = {"'data':null,", "'data':{'parcels':null},", "'data':{'parcels':[]},", ""})
  void graphQlErrorsWithNoRecordsFailInTheApisWords(String data) {
    bench.api.on(
        "/items",
        Reply.json("{" + data + "'errors':[{'message':'no scope'},{'message':'no seat'}]}"));

    Result result = bench.stream(QUERY, PARCELS, "", "").read();

    assertThat(result.errors())
        .containsExactly(
            "system_error: m.yaml:5:7: POST API/items returned 200 with errors and no records: no scope; no seat; to retry or ignore such an answer, add a response filter");
    assertThat(result.statuses()).endsWith("INCOMPLETE");
    assertThat(bench.api.calls()).hasSize(1);
  }

  @Test
  void aRecordThatGraphQlCouldNotMakeFailsInTheApisWords() {
    bench.api.on(
        "/items",
        Reply.json("{'data':{'parcels':[{'id':1},null]},'errors':[{'message':'no scope'}]}"));

    assertThat(bench.stream(QUERY, PARCELS, "", "").read().errors())
        .singleElement()
        .asString()
        .contains("with errors and null for a record: no scope;");
  }

  @ParameterizedTest
  @ValueSource(strings = {"IGNORE", "SUCCESS"})
  void aResponseFilterHasTheLastWord(String action) {
    bench.api.on("/items", Reply.json("{'data':null,'errors':[{'message':'none'}]}"));
    String handler =
        "error_handler: {type: DefaultErrorHandler, response_filters: [{error_message_contains: none, action: %s}]}";

    assertThat(codes(bench.stream(QUERY + handler.formatted(action), PARCELS, "", "").read()))
        .isEmpty();
  }

  @Test
  void errorsBesideRecordsAreADoubtWithSecretsMasked() {
    bench.api.on(
        "/items",
        Reply.json(
            "{'data':{'parcels':[{'id':1}]},'errors':[{'message':'hunter22 may not see 2'}]}"));
    bench.config("{'key':'hunter22'}");
    bench.stream(
        QUERY,
        PARCELS,
        "",
        "spec: {connection_specification: {properties: {key: {airbyte_secret: true}}}}");

    Result result = bench.read().succeeded();

    assertThat(result.ids()).containsExactly("1");
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains("(error-in-answer): POST /items returned 200 with an error: **** may not see 2;");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'error':'nothing found'}                           | error-in-answer
          {'error':{'code':17,'message':'quota'}}             | error-in-answer
          {'data':[],'errors':[{'message':'nothing found'}]}  | error-in-answer
          {'error':{'code':0,'message':'quota'}}              | error-in-answer
          {'ok':false}                                        | error-in-answer
          {'status':'error','message':'quota'}                | error-in-answer
          {'id':7,'status':'failed','data':[]}                |
          {'data':[],'error':null,'errors':[]}                |
          {'data':[],'error':{'code':'ok','log_id':'a1'}}     |
          {'data':[],'error':false,'status':'ok'}             |
          {'data':[{'id':1}],'error':'deprecated'}            |
          {'data':[{'id':1}],'errors':3}                      |
          {'results':[{'id':1}]}                              | nothing-at-path
          {'data':null,'page':{'items':[{'id':1}]}}           | nothing-at-path
          [{'id':1}]                                          | nothing-at-path
          {'kind':'list'}                                     |
          []                                                  |
          {'data':[],'included':[{'id':1}]}                   |
          {'links':[{'rel':'self'}],'columnHeaders':[{'a':1}]} |
          {'tags':['a']}                                      |
          """)
  void anAnswerIsWeighed(String body, String code) {
    bench.api.on("/items", Reply.json(body));

    assertThat(codes(bench.retriever("").read())).isEqualTo(code == null ? "" : code);
  }

  @Test
  void aStreamOfErrorsIsNotInDoubt() {
    bench.api.on("/items", Reply.json("{'errors':[{'id':1,'message':'disk full'}]}"));

    assertThat(
            codes(bench.retriever("record_selector: {extractor: {field_path: [errors]}}").read()))
        .isEmpty();
  }

  @Test
  void anErrorTakenAsARecordIsADoubt() {
    bench.api.on("/items", Reply.json("{'error':'bad key','code':4}"));

    assertThat(codes(bench.retriever("record_selector: {extractor: {field_path: []}}").read()))
        .isEqualTo("error-in-answer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CsvDecoder", "XmlDecoder", "GzipDecoder, decoder: {type: CsvDecoder}"})
  void jsonInPlaceOfAnotherFormatFails(String decoder) {
    bench.api.on("/items", Reply.json("{\n 'Note': 'slow down'\n}"));
    bench.retriever(
        "record_selector: {extractor: {field_path: []}}\ndecoder: {type: " + decoder + "}");

    Result result = bench.read();

    assertThat(result.errors())
        .singleElement()
        .asString()
        .contains("JSON in place of", "slow down");
    assertThat(result.records()).isEmpty();
  }

  @Test
  void aTableWhoseHeaderStartsWithABraceIsATable() {
    bench.api.on("/items", Reply.status(200, "{a},id\nx,1\n"));
    bench.retriever("record_selector: {extractor: {field_path: []}}\ndecoder: {type: CsvDecoder}");

    assertThat(bench.read().succeeded().ids()).containsExactly("1");
  }

  @Test
  void theRightPathIsNamed() {
    bench.api.on("/items", Reply.json("{'result':{'rows':[{'id':1}]}}"));

    assertThat(bench.retriever("").read().warnings())
        .containsExactly(
            "m.yaml:6:34: items is in doubt (nothing-at-path): nothing lies at [data], but the answer to GET /items has a list of objects at [result, rows]; if those are the records, change the record path to [result, rows]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          XmlDecoder   | <l><i><id>1</id></i><i><id>2</id></i></l> | [l, i]
          JsonlDecoder | {"id":1}                                  | []
          CsvDecoder   | id\\n1                                    | []
          """)
  void aWrongPathIsFoundInOtherFormats(String decoder, String body, String path) {
    bench.api.on("/items", Reply.status(200, body.translateEscapes()));

    assertThat(bench.retriever("decoder: {type: " + decoder + "}").read().warnings())
        .singleElement()
        .asString()
        .endsWith("change the record path to " + path);
  }

  @Test
  void recordsInAnySliceProveThePath() {
    bench.api.on("/a", Reply.json("{'owners':[{'id':9}]}")).on("/b", page("", 1));

    assertThat(
            codes(
                bench.stream("url: API/{{ stream_slice.shop }}\n", TWO_PARTITIONS, "", "").read()))
        .isEmpty();
  }

  @Test
  void aStreamHasOneWarningOfAKindHoweverManySlicesRaiseIt() {
    bench.api.on("/items", page("'has_more':true", 1));

    assertThat(codes(bench.retriever(TWO_PARTITIONS).read())).isEqualTo("more-pages");
  }
}
