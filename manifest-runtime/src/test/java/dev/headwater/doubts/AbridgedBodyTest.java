package dev.headwater.doubts;

import static dev.headwater.doubts.PagingDoubtsTest.codes;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.http.Body;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AbridgedBodyTest {
  @Test
  void objectsWithinObjectsLeaveASmallSketchThatStillShowsTheRecords() {
    String cube = objectOf(objectOf(objectOf("1")));

    assertThat(sketch("{\"m\":" + cube + ",\"rows\":[{\"id\":1}]}"))
        .hasSizeLessThan(100_000)
        .endsWith("\"rows\":[{\"id\":1}]}");
  }

  @Test
  void theTextsOfALargeBodyAreNotHeld() {
    assertThat(sketch("{\"file\":\"" + "A".repeat(3 << 20) + "\"}"))
        .isEqualTo("{\"file\":\"...\"}");
  }

  @Test
  void aFailedAnswerIsQuotedFromItsSketch() {
    try (Workbench bench = new Workbench()) {
      bench.api.on("/items", Reply.json("{'rejected':[1,2,3,4,5],'success':false}"));

      assertThat(bench.retriever("").read().warnings())
          .singleElement()
          .asString()
          .contains("{\"rejected\":[1,2,3],\"success\":false}");
    }
  }

  @Test
  void aLongListInXmlIsFound() {
    try (Workbench bench = new Workbench()) {
      bench.api.on("/items", Reply.status(200, "<l>" + "<i><id>1</id></i>".repeat(1001) + "</l>"));

      assertThat(codes(bench.retriever("decoder: {type: XmlDecoder}").read()))
          .isEqualTo("nothing-at-path");
    }
  }

  private static String sketch(String json) {
    return Json.print(AbridgedBody.jsonObjectIn(Body.of(json)));
  }

  private static String objectOf(String value) {
    return IntStream.range(0, 50)
        .mapToObj(i -> "\"" + i + "\":" + value)
        .collect(joining(",", "{", "}"));
  }
}
