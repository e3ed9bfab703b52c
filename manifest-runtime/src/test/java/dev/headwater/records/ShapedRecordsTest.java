package dev.headwater.records;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records from responses that hold no list of objects. */
class ShapedRecordsTest {
  @AutoClose final Workbench bench = new Workbench();

  private Result read(String extractor, String body) {
    bench.api.on("/items", Reply.json(body));
    return bench.retriever("record_selector: {extractor: " + extractor + "}").read();
  }

  private List<String> records(String extractor, String body) {
    Result result = read(extractor, body).succeeded();
    assertThat(result.warnings()).isEmpty();
    return result.records();
  }

  @Test
  void everyScalarBecomesARecordEvenAnEmptyOne() {
    assertThat(records("{type: ScalarExtractor}", "[0,'',false,null,1.50]"))
        .containsExactly(
            "{'value':0}", "{'value':''}", "{'value':false}", "{'value':null}", "{'value':1.50}");
    assertThat(
            records(
                "{type: ScalarExtractor, field_path: [a, '*', ids], value_field: id}",
                "{'a':[{'ids':[1,2]},{'ids':null},{'ids':[3]}]}"))
        .containsExactly("{'id':1}", "{'id':2}", "{'id':3}");
  }

  @Test
  void aForgottenPathFailsRatherThanMakingWrongRecords() {
    assertThat(read("{type: ScalarExtractor}", "{'ids':[1,2]}").errors().get(0))
        .contains("must lead to a list, but it leads to an object");
    assertThat(read("{type: TableExtractor}", "[[1,2],[3,4]]").errors().get(0))
        .contains("the first row holds no text");
  }

  @Test
  void anObjectsEntriesKeepTheirKeys() {
    assertThat(
            records(
                "{type: MapExtractor, field_path: [users], key_field: id}",
                "{'users':{'a':{'n':1},'7':{'id':7},'next':2,'c':{'id':null}}}"))
        .containsExactly("{'id':'a','n':1}", "{'id':7}", "{'id':'next','value':2}", "{'id':'c'}");
    assertThat(records("{type: MapExtractor, field_path: [users]}", "{'users':[]}")).isEmpty();
  }

  @Test
  void aLargeObjectGivesRecordsThatCanBeChanged() {
    String entries =
        IntStream.range(0, 2000).mapToObj(i -> "'k" + i + "':{'n':{'m':1}}").collect(joining(","));
    bench.api.on("/items", Reply.json("{" + entries + "}"));
    bench.stream(
        "",
        "record_selector: {extractor: {type: MapExtractor}}",
        "transformations: [{type: RemoveFields, field_pointers: [[n, m]]}]",
        "");

    assertThat(bench.read().succeeded().records()).hasSize(2000).endsWith("{'key':'k1999','n':{}}");
  }

  @Test
  void aKeyNeverOverwritesAField() {
    assertThat(read("{type: MapExtractor}", "{'a':{'key':'b'}}").errors().get(0))
        .contains("the entry \"a\" has a field \"key\" of its own");
    assertThat(read("{type: MapExtractor}", "[{'id':1}]").errors().get(0))
        .contains("must lead to an object, but it leads to a list");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          field_path: [rows], columns_path: [columns]         | {'rows':[[1,'x'],[2]],'columns':['id','n']}
          field_path: [rows], columns_path: [cols, '*', name] | {'cols':[{'name':'id'},{'name':'n'}],'rows':[[1,'x'],[2,null]]}
          field_path: [rows, '*', f], column_names: [id, n]   | {'rows':[{'f':[1,'x']},{'f':[2]}]}
          field_path: []                                      | [['id','n'],[1,'x'],[2]]
          field_path: [s, '*', v], columns_path: [s, '*', c]  | {'s':[{'c':['id','n'],'v':[[1,'x']]},{'c':['id','n'],'v':[[2]]}]}
          """)
  void rowsTakeTheNamesOfTheirColumns(String fields, String body) {
    assertThat(records("{type: TableExtractor, " + fields + "}", body))
        .containsExactly("{'id':1,'n':'x'}", "{'id':2,'n':null}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'c':['a'],'r':[[1,2]]}      | a row has 2 cells, but the columns are [a]
          {'r':[[1]]}                  | a row has 1 cells, but the columns are []
          {'c':['a','a'],'r':[[1,2]]}  | several columns are named "a"
          {'c':[{'n':'a'}],'r':[[1]]}  | a column's name must be text, not an object
          {'c':['a'],'r':[{'a':1}]}    | a row must be a list of cells
          """)
  void aTableThatWouldLoseACellFails(String body, String error) {
    assertThat(
            read("{type: TableExtractor, field_path: [r], columns_path: [c]}", body)
                .errors()
                .get(0))
        .contains(error);
  }
}
