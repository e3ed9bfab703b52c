package dev.headwater.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FieldValuesTest {
  @AutoClose final Workbench bench = new Workbench();

  private Result readAdding(String field, String records) {
    bench.api.on("/items", Reply.json("{'data':[" + records + "]}"));
    return bench.stream("transformations: [{type: AddFields, fields: [" + field + "]}]")
        .read()
        .succeeded();
  }

  @Test
  void nanAndInfinityBecomeNullWithOneWarning() {
    Result result = readAdding("", "{'a':1.5},{'a':{'b':[-Infinity]}},{'a':NaN}");

    assertThat(result.records()).containsExactly("{'a':1.5}", "{'a':{'b':[null]}}", "{'a':null}");
    assertThat(result.warnings()).singleElement().asString().contains("\"a\" holds NaN or Inf");
  }

  @Test
  void theWarningsCureKeepsThemAsText() {
    Result result =
        readAdding("{path: [a], value: '{{ record.a }}', value_type: string}", "{'a':NaN}");

    assertThat(result.records()).containsExactly("{'a':'nan'}");
    assertThat(result.warnings()).isEmpty();
  }

  @Test
  void quotedTextLosesItsQuotesUnderTheStringType() {
    Result result =
        readAdding(
            "{path: [id], value: '{{ record.a | tojson }}', value_type: string}",
            "{'a':'red'},{'a':['x','y']}");

    assertThat(result.ids()).containsExactly("red", "[\"x\", \"y\"]");
  }
}
