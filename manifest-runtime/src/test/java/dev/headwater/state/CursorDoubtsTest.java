package dev.headwater.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CursorDoubtsTest {
  private static final String CURSOR =
      "incremental_sync: {type: DatetimeBasedCursor, cursor_field: updated, datetime_format: '%Y-%m-%d', start_datetime: '2026-02-01'}";
  private static final String GOOD = "{'id':1,'updated':'2026-02-05'}";

  @AutoClose final Workbench bench = new Workbench();

  private void serve(String path, String records) {
    bench.api.on(path, Reply.json("{'data':[" + records + "]}"));
  }

  private List<String> warnings(String... options) {
    return bench.read(options).succeeded().warnings();
  }

  private void childOf(String parentCursor, boolean dependency, String childCursor) {
    String router =
        """
        record_selector: {extractor: {field_path: [data]}}
        partition_router:
          type: SubstreamPartitionRouter
          parent_stream_configs:
            - parent_key: id
              partition_field: parent
              incremental_dependency: %s
              stream:
                name: parents
                retriever: {requester: {url: API/parents}, record_selector: {extractor: {field_path: [data]}}}
                %s
        """;
    bench.stream("", router.formatted(dependency, parentCursor), childCursor, "");
  }

  @Test
  void valuesThatDoNotParseAreOneDoubt() {
    serve("/items", "{'updated':'5 Feb'},{'updated':'6 Feb'}");
    bench.stream(CURSOR);

    assertThat(warnings())
        .singleElement()
        .asString()
        .contains("m.yaml:7:", "(cursor-unreadable)", "cursor_datetime_formats")
        .contains("'5 Feb', matches none of the formats [%Y-%m-%d]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'x':1", "'updated':null", "'updated':''", "'updated':'0000-00-00'"})
  void someRecordsWithoutAValueAreNoDoubt(String member) {
    serve("/items", "{" + member + "}," + GOOD);
    bench.stream(CURSOR);

    assertThat(warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "partition_router: {type: ListPartitionRouter, cursor_field: p, values: [a]}"})
  void aFieldThatNoRecordHasIsDoubted(String router) {
    serve("/items", "{'update':'2026-02-05'}");
    bench.stream("", router, CURSOR, "");

    assertThat(warnings())
        .singleElement()
        .asString()
        .contains("no record of items has a value in \"updated\"", "did you mean update?");
  }

  @Test
  void evenInAReadThatALimitCutsShort() {
    serve("/items", String.join(",", Collections.nCopies(100, "{'id':1}")));
    bench.stream(CURSOR);

    assertThat(warnings("--limit", "60")).singleElement().asString().contains("cursor-unreadable");
  }

  @Test
  void butNotOnceTheStateHasMovedOrWithoutRecords() {
    bench.stream(CURSOR);
    serve("/items", "");
    assertThat(warnings()).isEmpty();

    serve("/items", "{'updated':null}");
    bench.state("{'updated':'2026-02-05'}");
    assertThat(warnings()).isEmpty();
  }

  @Test
  void aFieldThatTheApiHasDroppedIsDoubtedOnceManyRecordsLackIt() {
    bench.stream(CURSOR).state("{'updated':'2026-02-05'}");
    serve("/items", "{'id':1},{'id':2}");
    assertThat(warnings()).isEmpty();

    serve("/items", String.join(",", Collections.nCopies(50, "{'id':1}")));
    assertThat(warnings()).singleElement().asString().contains("cursor-unreadable");
  }

  @Test
  void aCountIsDoubtedAlike() {
    serve("/items", "{'n':'A-7'}");
    bench.stream("incremental_sync: {type: IncrementingCountCursor, cursor_field: n}");

    assertThat(warnings()).singleElement().asString().contains("'A-7', is not a number");
  }

  @Test
  void aParentsCursorMattersOnlyIfItsStateIsSaved() {
    serve("/parents", "{'id':1,'updated':'5 Feb'}");
    serve("/items", GOOD);

    childOf(CURSOR, false, CURSOR);
    assertThat(warnings()).isEmpty();
    childOf(CURSOR, true, CURSOR);
    assertThat(warnings()).singleElement().asString().contains("a record of parents");
  }

  @Test
  void aDependencyNeedsACursorOnBothSides() {
    serve("/parents", GOOD);
    serve("/items", GOOD);

    childOf(CURSOR, true, "");
    assertThat(warnings())
        .singleElement()
        .asString()
        .contains("(no-effect): incremental_dependency does nothing, since items has no cursor");
    childOf("", true, CURSOR);
    assertThat(warnings()).singleElement().asString().contains("since parents has no cursor");
  }

  @Test
  void aChildMayHaveACursorOnlyToSaveItsParentsState() {
    serve("/parents", GOOD);
    serve("/items", "{'id':2}");
    childOf(CURSOR, true, CURSOR);

    assertThat(warnings()).isEmpty();
  }
}
