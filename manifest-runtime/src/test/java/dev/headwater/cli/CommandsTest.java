package dev.headwater.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  private static final String SPEC =
      """
      spec:
        documentation_url: https://example.com/docs
        connection_specification:
          required: [api_key]
          properties:
            api_key: {type: string, airbyte_secret: true}
            page: {type: object, properties: {size: {type: integer}}}
      """;
  private static final String CURSOR =
      """
      incremental_sync:
        type: DatetimeBasedCursor
        cursor_field: at
        datetime_format: "%Y-%m-%d"
        start_datetime: "2026-02-01"
        start_time_option: {inject_into: request_parameter, field_name: from}
      """;

  @AutoClose final Workbench bench = new Workbench();

  @BeforeEach
  void serveThreeRecords() {
    bench.api.on(
        "/items",
        Reply.json(
            "{'data':[{'id':1,'at':'2026-02-03'},{'id':2,'at':'2026-02-09'},{'id':3,'at':'2026-02-05'}]}"));
  }

  @Test
  void readNeedsOnlyAManifestAndKeepsStderrEmpty() {
    Result result = bench.stream(CURSOR).read().succeeded();

    assertThat(result.all("type"))
        .containsExactly("TRACE", "TRACE", "RECORD", "RECORD", "RECORD", "STATE", "TRACE");
    assertThat(result.statuses()).containsExactly("STARTED", "RUNNING", "COMPLETE");
    assertThat(result.all("state/sourceStats/recordCount")).containsExactly(3L);
    assertThat(result.err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "OUTPUT",
        "OUTPUT{'type':'STATE','state':{'type':'STREAM','str",
        "{'items':{'at':'2026-02-09'}}",
        "[{'type':'LEGACY','data':{'items':{'at':'2026-02-09'}}}]",
        "[{'data':{'items':{'at':'2026-02-09'}}}]",
        "{'type':'STREAM','stream':{'stream_descriptor':{'name':'items'},'stream_state':{'at':'2026-02-09'}}}",
        "[{'type':'GLOBAL','global':{'stream_states':[{'stream_descriptor':{'name':'items'},'stream_state':{'at':'2026-02-09'}}]}}]",
        "{'items':{'state_type':'date-range','slices':[{'start':'2026-02-01','end':'2026-02-09'}]}}"
      })
  void stateIsTakenInEveryFormThatHasBeenSaved(String form) {
    String output = bench.stream(CURSOR).read().out();

    bench
        .option("--state", "state.json", form.replace('\'', '"').replace("OUTPUT", output))
        .read()
        .succeeded();

    assertThat(bench.api.targets()).endsWith("/items?from=2026-02-09");
  }

  @ParameterizedTest
  @CsvSource({"2,2,0,INCOMPLETE", "3,3,1,COMPLETE"})
  void limitLeavesNoStateForAnUnfinishedSlice(
      String limit, int records, int states, String status) {
    Result result = bench.stream(CURSOR).read("--limit", limit).succeeded();

    assertThat(result.records()).hasSize(records);
    assertThat(result.states()).hasSize(states);
    assertThat(result.statuses()).endsWith(status);
  }

  @Test
  void limitCountsAllStreamsAndSendsNoFurtherRequest() {
    Result result =
        bench.stream("", "", "", "- {$ref: '#/streams/0', name: again}")
            .read("--limit", "3")
            .succeeded();

    assertThat(result.all("record/stream")).containsOnly("items");
    assertThat(bench.api.calls()).hasSize(1);
  }

  @Test
  void failedStreamLeavesTheOthersToFinish() {
    bench.stream(
        "",
        "",
        "",
        "- {name: broken, retriever: {$ref: '#/streams/0/retriever', requester: {url: API/absent}}}");

    Result result = bench.read();

    assertThat(result.ids()).hasSize(3);
    assertThat(result.all("trace/error/stream_descriptor/name")).containsExactly("broken");
    assertThat(result.exit()).isEqualTo(1);
  }

  @Test
  void unknownCatalogStreamIsIncompleteUnlessNoOtherIsLeft() {
    Result beside =
        bench.stream("")
            .catalog("{'streams':[{'stream':{'name':'item'}},{'stream':{'name':'items'}}]}")
            .read()
            .succeeded();
    Result alone = bench.catalog("{'streams':[{'stream':{'name':'item'}}]}").read();

    assertThat(beside.statuses()).startsWith("INCOMPLETE").endsWith("COMPLETE");
    assertThat(alone.errors())
        .containsExactly(
            "config_error: catalog.json:1:12: none of the catalog's streams exists: the manifest has no stream \"item\"; did you mean items?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --config  | {"apikey": "z"}                        | f.json:1:1: the config does not fit the connector's spec: "api_key" is missing (is "apikey" meant to be it?)
          --config  | {"page": {"size": ""}, "api_key": "k9"} | f.json:1:19: the config does not fit the connector's spec: "page.size": string found, integer expected
          --config  | []                                     | f.json:1:1: a config must be an object such as {"api_key": "..."}, but this is a list
          --catalog | {"stream": []}                         | f.json:1:1: a catalog must be an object whose "streams" is a list; is "stream" meant to be "streams"?
          --state   | {"items": 7}                           | f.json:1:11: the state of the stream "items" must be an object, not a number
          --state   | [{"type": "STREAM",]                   | f.json:1:20: not valid JSON: there is a trailing comma before this bracket; remove it
          --state   | ` `                                    | f.json: the state file is empty; leave out --state to read from the start
          --manifest | just text                             | f.json:1:1: a manifest must be an object with "streams", but this is text
          """)
  void badInputGetsOneErrorAndSendsNothing(String option, String text, String message) {
    bench.stream("", "", "", SPEC).config("{'api_key':'hunter2'}");

    Result result = bench.option(option, "f.json", text).read();

    assertThat(result.errors()).containsExactly("config_error: " + message);
    assertThat(result.messages()).hasSize(1);
    assertThat(result.exit()).isEqualTo(1);
    assertThat(bench.api.calls()).isEmpty();
  }

  @Test
  void missingFileAndMisspeltOptionGetSuggestions() {
    bench.write("config.json", new byte[0]);

    assertThat(
            bench.stream("")
                .read("--config", bench.folder.resolve("confg.json").toString())
                .errors())
        .containsExactly(
            "config_error: confg.json: the config file does not exist; did you mean config.json?");
    assertThat(bench.read("--limt", "3").errors())
        .singleElement()
        .asString()
        .contains("did you mean --limit?");
  }

  @Test
  void configComesFromYamlAndTheEnvironmentWithTheSpecsTypes() {
    bench.environment.putAll(Map.of("KEY", "0042", "SIZE", "50"));
    bench.stream(
        "request_parameters: {q: '{{ config.api_key }} {{ config.page.size + 1 }} {{ config.page.sort }}'}",
        "",
        "",
        SPEC);

    bench
        .option("--config", "c.yaml", "page: {sort: new}")
        .read("--config-env", "api_key=KEY", "--config-env", "page.size=SIZE")
        .succeeded();

    assertThat(bench.api.calls().get(0).query("q")).isEqualTo("0042 51 new");
    assertThat(bench.read("--config-env", "api_key=UNSET").errors())
        .containsExactly(
            "config_error: --config-env api_key: the environment variable UNSET is not set");
  }

  @Test
  void manifestMayComeInsideTheConfig() {
    bench.config(
        "{'__injected_declarative_manifest':{'spec':{'connection_specification':{'additionalProperties':false}},'streams':[{'name':'items','retriever':"
            + "{'requester':{'url':'"
            + bench.api.url()
            + "/items'},'record_selector':{'extractor':{'field_path':['data']}}}}]}}");

    assertThat(bench.read().succeeded().ids()).hasSize(3);
  }

  @Test
  void specNeedsNoConfig() {
    assertThat(bench.stream("", "", "", SPEC).run("spec").succeeded().all("spec/documentationUrl"))
        .containsExactly("https://example.com/docs");
  }

  @Test
  void checkReportsABadConfigOrARefusalAndExitsNormally() {
    Result invalid = bench.stream("", "", "", SPEC).run("check").succeeded();
    Result working = bench.config("{'api_key':'hunter2'}").run("check").succeeded();
    bench.api.on("/items", Reply.status(403, ""));
    Result refused = bench.run("check").succeeded();

    assertThat(invalid.all("connectionStatus/status")).containsExactly("FAILED");
    assertThat(working.all("connectionStatus/status")).containsExactly("SUCCEEDED");
    assertThat(refused.all("connectionStatus/message"))
        .containsExactly(
            "m.yaml:5:7: GET API/items returned 403; check that the credentials may read this");
  }

  @Test
  void discoverDescribesKeysAndCursors() {
    assertThat(
            Result.show(
                bench.stream(CURSOR + "primary_key: [[shop, id], n]")
                    .run("discover")
                    .succeeded()
                    .all("catalog/streams/0")))
        .contains(
            "'supported_sync_modes':['full_refresh','incremental'],'source_defined_cursor':true,'default_cursor_field':['at']")
        .contains("'source_defined_primary_key':[['shop','id'],['n']]");
  }

  @Test
  void terminalGetsASummary() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell terminal =
        new Shell(
            Map.of(),
            OutputStream.nullOutputStream(),
            new PrintStream(err, true, UTF_8),
            true,
            bench.ticker);

    Main.run(bench.stream("").arguments("read"), terminal);

    assertThat(err.toString(UTF_8))
        .contains("3 records       1 request    0.0 s  reading")
        .endsWith(
            "  items         3 records       1 request    0.0 s  done\nRead 3 records from 1 stream in 0.0 s.\n");
  }
}
