package dev.headwater.doubts;

import static dev.headwater.doubts.PagingDoubtsTest.codes;
import static dev.headwater.doubts.PagingDoubtsTest.page;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StrictAndDismissedTest {
  private static final String CURSOR =
      "incremental_sync: {type: DatetimeBasedCursor, cursor_field: at, datetime_format: '%Y-%m-%d', start_datetime: '2020-01-01'}\n";
  private static final String PARENT =
      """
      record_selector: {extractor: {field_path: [data]}}
      partition_router:
        type: SubstreamPartitionRouter
        parent_stream_configs:
        - parent_key: id
          partition_field: shop
          stream:
            name: shops
            dismiss_doubts: [%s]
            retriever:
              requester: {url: API/shops}
              record_selector: {extractor: {field_path: [data]}}
      """;

  @AutoClose final Workbench bench = new Workbench();

  @Test
  void strictFailsTheStreamAndKeepsItsState() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1,'at':'2025-05-05'}],'has_more':true}"));
    bench.stream(CURSOR).state("{'at':'2024-01-01'}");
    assertThat(bench.read().succeeded().lastState()).isEqualTo("{'at':'2025-05-05'}");

    Result result = bench.read("--strict");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.errors())
        .singleElement()
        .asString()
        .contains("items is in doubt (more-pages)");
    assertThat(result.ids()).containsExactly("1");
    assertThat(result.states()).containsExactly("{'at':'2024-01-01'}");
    assertThat(result.statuses()).endsWith("INCOMPLETE");
  }

  @Test
  void strictPassesAReadWithNoDoubt() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1,'at':'2025-05-05'}]}"));

    assertThat(bench.stream(CURSOR).read("--strict").succeeded().lastState())
        .isEqualTo("{'at':'2025-05-05'}");
  }

  @Test
  void aStreamDismissesOnlyTheCodesThatItNames() {
    bench.api.on("/items", page("'has_more':true,'total_count':5", 1));

    assertThat(codes(bench.stream("dismiss_doubts: [more-pages]").read()))
        .isEqualTo("count-mismatch");
    assertThat(codes(bench.stream("dismiss_doubts: [more-pages, count-mismatch]").read("--strict")))
        .isEmpty();
  }

  @Test
  void aMistypedCodeIsRefused() {
    assertThat(bench.stream("dismiss_doubts: [more-page]").read().errors())
        .containsExactly(
            "config_error: m.yaml:7:20: unknown dismiss_doubts \"more-page\"; did you mean more-pages?");
  }

  @Test
  void aParentsDoubtIsItsChildsAndEitherMayDismissIt() {
    bench.api.on("/shops", page("'has_more':true", 1)).on("/items", page("", 1));

    assertThat(bench.retriever(PARENT.formatted("")).read().succeeded().warnings())
        .singleElement()
        .asString()
        .contains(
            "items is in doubt (more-pages): in its parent shops, paging ended at GET /shops");
    assertThat(codes(bench.retriever(PARENT.formatted("more-pages")).read())).isEmpty();
    assertThat(
            codes(
                bench.stream("", PARENT.formatted(""), "dismiss_doubts: [more-pages]", "").read()))
        .isEmpty();
  }
}
