package dev.headwater.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.template.Scope;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordsTest {
  @AutoClose final Workbench bench = new Workbench();

  @Test
  void numbersAndNullsReachTheRecordUntouched() {
    String record =
        "{'id':12345678901234567890123,'price':1.10,'tiny':1E-400,'note':null,'text':'é😀'}";
    bench.api.on("/items", Reply.json("{'data':[" + record + "]}"));

    assertThat(bench.stream("").read().succeeded().out()).contains(record.replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          field_path: []                                        | [{'id':1},{'id':2}]                                     | 1 2
          field_path: [a, b]                                    | {'a':{'b':{'id':1}}}                                    | 1
          field_path: [a]                                       | [{'a':[{'id':1}]},{'b':0},{'a':{'id':2}}]               | 1 2
          field_path: [a, '*', node]                            | {'a':[{'node':{'id':1}},{},{'node':{'id':2}}]}          | 1 2
          field_path: [a, '-1']                                 | {'a':[{'id':1},{'id':2}]}                               | 2
          field_path: [a, b]                                    | {'a':7}                                                 |
          field_path: [a], record_expander: {expand_records_from_field: [b]} | {'a':[{'b':[{'id':1},{'id':2}]},{'id':3}]} | 1 2
          type: JsonPathExtractor, path: '$.a[?(@.on == true)]' | {'a':[{'id':1,'on':true},{'id':2,'on':false},{'id':3}]} | 1
          type: JsonPathExtractor, path: '$.a[?(@.on)]'         | {'a':[{'id':1,'on':true},{'id':2,'on':false},{'id':3}]} | 1 2
          type: JsonPathExtractor, path: '$[?(@.id > 1.5)]'     | [{'id':1.50},{'id':2.50}]                               | 2.50
          type: JsonPathExtractor, path: '$..rows'              | {'a':{'rows':[{'id':1}]},'b':[{'rows':[{'id':2}]}]}     | 1 2
          type: JsonPathExtractor, path: '$.absent.rows'        | {'a':1}                                                 |
          """)
  void extractorFindsTheRecords(String extractor, String body, String ids) {
    bench.api.on("/items", Reply.json(body));

    Result result =
        bench.retriever("record_selector: {extractor: {" + extractor + "}}").read().succeeded();

    assertThat(String.join(" ", result.ids())).isEqualTo(ids == null ? "" : ids);
  }

  @Test
  void jsonPathWorksOnALargeBody() {
    String rows =
        IntStream.range(0, 3000)
            .mapToObj(id -> "{'id':" + id + ",'tags':['a']}")
            .collect(Collectors.joining(","));
    bench.api.on("/items", Reply.json("{'a':[" + rows + "]}"));

    Result result =
        bench
            .retriever(
                "record_selector: {extractor: {type: JsonPathExtractor, path: '$.a[?(@.id > 2998)]'}}")
            .read();

    assertThat(result.succeeded().records()).containsExactly("{'id':2999,'tags':['a']}");
  }

  @Test
  void recordThatIsNoObjectFailsTheStream() {
    bench.api.on("/items", Reply.json("{'data':['a']}"));

    assertThat(bench.stream("").read().errors())
        .containsExactly(
            "system_error: m.yaml:6:34: a record must be an object, but this path leads to text; use ScalarExtractor for a list of plain values");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<html>Maintenance</html> | is malformed at line 1, column 1",
        "{\"data\":[{\"id\":1},{\"id\" | is cut off",
        "{\"data\":[]} trailing | is malformed"
      })
  void unreadableBodyFailsWithoutARetry(String body, String reason) {
    bench.api.on("/items", Reply.status(200, body));

    assertThat(bench.stream("").read().errors())
        .singleElement()
        .asString()
        .startsWith(
            "system_error: m.yaml:5:7: cannot read the response to GET API/items (status 200): the JSON "
                + reason);
    assertThat(bench.api.calls()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "ISO-8859-1,ISO-8859-1,''",
    "UTF-8,ISO-8859-1,''",
    "UTF-8,UTF-8,\uFEFF",
    "UTF-16LE,UTF-8,\uFEFF"
  })
  void validUtf8WinsOverTheDeclaredCharset(String actual, String declared, String mark) {
    byte[] body = (mark + "{\"data\":[{\"id\":\"café\"}]}").getBytes(Charset.forName(actual));
    bench.api.on(
        "/items",
        new Reply(200, body).header("Content-Type", "application/json; charset=" + declared));

    assertThat(bench.stream("").read().succeeded().ids()).containsExactly("café");
  }

  @Test
  void bytesInNoKnownCharsetFailRatherThanGarble() {
    bench.api.on(
        "/items",
        new Reply(200, "{\"data\":[{\"id\":\"café\"}]}".getBytes(StandardCharsets.ISO_8859_1)));

    assertThat(bench.stream("").read().errors())
        .singleElement()
        .asString()
        .contains("not valid UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          AddFields, fields: [{path: [a, b], value: '{{ record.n }}'}]                      | {'n':0.10}                       | {'n':0.10,'a':{'b':0.10}}
          AddFields, fields: [{path: [a], value: '{{ record.n }}'}]                         | {'n':'+1555'}                    | {'n':'+1555','a':'+1555'}
          AddFields, fields: [{path: [a], value: '{{ record.n }}', value_type: string}]     | {'n':42}                         | {'n':42,'a':'42'}
          AddFields, fields: [{path: [a], value: '1'}], condition: '{{ value > record.n }}' | {'n':2}                          | {'n':2}
          RemoveFields, field_pointers: [['**', x], [a, '*', y]]                            | {'x':1,'a':[{'x':2,'y':3,'z':4}]} | {'a':[{'z':4}]}
          RemoveFields, field_pointers: [[a]], condition: '{{ property == 0 }}'             | {'a':0,'b':0,'c':{'a':0}}        | {'b':0,'c':{'a':0}}
          KeysToLower                                                                       | {'A':{'B':1}}                    | {'a':{'B':1}}
          KeysToSnakeCase                                                                   | {'Größe2 EU':{'9aB!':1}}         | {'grosse_2_eu':{'_9_a_b_':1}}
          KeysReplace, old: ' ', new: _                                                     | {'a b':{'c d':1}}                | {'a_b':{'c_d':1}}
          FlattenFields                                                                     | {'a':{'id':1},'id':2}            | {'id':2,'a.id':1}
          DpathFlattenFields, field_path: [a], delete_origin_value: true, key_transformation: {prefix: a_} | {'a':{'id':1},'id':2} | {'id':2,'a_id':1}
          """)
  void transformationChangesTheRecord(String transformation, String before, String after) {
    bench.api.on("/items", Reply.json("{'data':[" + before + "]}"));

    assertThat(
            bench.stream("transformations: [{type: " + transformation + "}]")
                .read()
                .succeeded()
                .records())
        .containsExactly(after);
  }

  @Test
  void typeErrorInAnAddedFieldGivesNullAndOneWarning() {
    bench.api.on("/items", Reply.json("{'data':[{'n':null},{'n':null},{'n':1}]}"));

    Result result =
        bench.stream(
                "transformations: [{type: AddFields, fields: [{path: [m], value: '{{ record.n + 1 }}'}]}]")
            .read();

    assertThat(result.succeeded().records())
        .containsExactly("{'n':null,'m':null}", "{'n':null,'m':null}", "{'n':1,'m':2}");
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .startsWith("m.yaml:7:67: template error");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "KeysToSnakeCase | {'userId':1,'user_id':2} | user_id",
        "FlattenFields | {'id':2,'a.id':3,'a':{'id':1}} | id"
      })
  void keysThatCollideAreNamedInAWarning(String transformation, String record, String key) {
    bench.api.on("/items", Reply.json("{'data':[" + record + "]}"));

    assertThat(bench.stream("transformations: [{type: " + transformation + "}]").read().warnings())
        .containsExactly(
            "m.yaml:7:21: two fields become \"" + key + "\", and only one value is kept");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          string  | 1.10             | '1.10'
          string  | null             | null
          integer | ' 42 '           | 42
          integer | 5.0              | 5
          integer | 3.7              | 3.7
          integer | 1e999999999      | 1e999999999
          number  | '0.10'           | 0.10
          number  | 9007199254740993 | 9007199254740993
          boolean | 'No'             | false
          boolean | 2                | 2
          array   | 'one'            | ['one']
          """)
  void normalizationCastsOnlyWhatLosesNothing(String type, String before, String after) {
    bench.api.on("/items", Reply.json("{'data':[{'v':" + before + "}]}"));
    bench.stream(
        "",
        "record_selector: {extractor: {field_path: [data]}, schema_normalization: Default}",
        "schema_loader: {type: InlineSchemaLoader, schema: {properties: {v: {type: "
            + type
            + "}}}}",
        "");

    assertThat(bench.read().succeeded().records()).containsExactly("{'v':" + after + "}");
  }

  @Test
  void normalizationFollowsASchemaThatRefersToItself() throws IOException {
    Map<String, Object> schema =
        object("{'properties':{'n':{'type':'integer'},'kids':{'items':{'$ref':'#'}}}}");
    Map<String, Object> record = object("{'n':'1','kids':[{'kids':[{'n':'3','other':'4'}]}]}");

    new Casts(() -> schema).apply(record, Scope.root(Clock.systemUTC(), warning -> {}));

    assertThat(record).isEqualTo(object("{'n':1,'kids':[{'kids':[{'n':3,'other':'4'}]}]}"));
  }

  private static Map<String, Object> object(String json) throws IOException {
    return Values.asObject(Json.parse(json.replace('\'', '"')));
  }
}
