package dev.headwater.decoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CsvLayoutTest {
  @AutoClose final Workbench bench = new Workbench();

  private Result read(String fields, String body) {
    bench.api.on("/items", Reply.status(200, body));
    return bench
        .retriever(
            "decoder: {type: CsvDecoder, "
                + fields
                + "}\nrecord_selector: {extractor: {field_path: []}}")
        .read();
  }

  @Test
  void linesBeforeTheTableAreSkippedWhateverTheyHold() {
    assertThat(
            read("skip_rows: 3", "\uFEFFSales, \"Q1\r\n\r\na,b,c\rid,n\r\n1,\"x\ny\"\r\n")
                .succeeded()
                .records())
        .containsExactly("{'id':'1','n':'x\\ny'}");
    assertThat(read("skip_rows: 3", "Nothing to report\n").succeeded().records()).isEmpty();
  }

  @Test
  void namedColumnsLeaveTheFirstRowARecord() {
    assertThat(read("column_names: [id, n]", "\uFEFF1,x\n2\n").succeeded().records())
        .containsExactly("{'id':'1','n':'x'}", "{'id':'2','n':null}");
    assertThat(
            read("column_names: [id, n], skip_rows: 1", "A,B\n1,\"x\" y\n").succeeded().records())
        .containsExactly("{'id':'1','n':'x y'}");
  }

  @Test
  void whatWouldLoseOrInventACellFails() {
    assertThat(read("column_names: [id]", "1,x\n").errors().get(0))
        .contains("row 1 of the CSV has 2 cells");
    assertThat(read("column_names: [id, n]", "1;x\n").errors().get(0))
        .contains("holds another delimiter");
    assertThat(read("column_names: [id]", "<html>\n").errors().get(0)).contains("an HTML page");
    assertThat(read("skip_rows: 1", "<!doctype html>\n<p>\nSign in\n").errors().get(0))
        .contains("an HTML page");
    assertThat(read("column_names: [a, a]", "").errors().get(0)).contains("has a name twice");
    assertThat(read("skip_rows: -1", "").errors().get(0))
        .contains("\"skip_rows\" cannot be negative");
  }
}
