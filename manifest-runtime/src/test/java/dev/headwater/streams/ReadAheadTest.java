package dev.headwater.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Main;
import dev.headwater.cli.Shell;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Pages large enough that the next is fetched while one is written. */
class ReadAheadTest {
  private static final int PAGE = 100;
  private static final String PAGINATOR =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: from}
        pagination_strategy: {type: CursorPagination, cursor_value: "{{ %s }}"}
      """;

  @AutoClose final Workbench bench = new Workbench();

  @Test
  void aStalledReaderHoldsTheRequestsOnePageAhead() {
    CountDownLatch secondRequest = new CountDownLatch(2);
    bench.api.on(
        "/items",
        call -> {
          secondRequest.countDown();
          return page(call, 5);
        });
    bench.retriever(PAGINATOR.formatted("response.next"));
    int[] requestsAtFirstRecords = {0};
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int start, int length) {
            if (length > 10_000 && requestsAtFirstRecords[0] == 0) {
              await(secondRequest);
              requestsAtFirstRecords[0] = bench.api.calls().size();
            }
            super.write(bytes, start, length);
          }
        };
    int exit =
        Main.run(
            bench.arguments("read"),
            new Shell(bench.environment, out, System.err, false, bench.ticker));
    assertThat(requestsAtFirstRecords[0]).isEqualTo(2);
    assertThat(new Result(exit, out.toString(UTF_8), "").succeeded().ids())
        .isEqualTo(ids(5 * PAGE));
    assertThat(bench.api.calls()).hasSize(5);
  }

  @Test
  void aPageLeavesWholeAndIsCheckpointedBeforeTheNextOneFails() {
    for (Reply broken :
        List.of(Reply.status(403, "no"), Reply.json("{'data': [" + " ".repeat(99_000)))) {
      bench.api.on("/items", call -> "200".equals(call.query("from")) ? broken : page(call, 5));
      Result failed =
          bench
              .retriever(PAGINATOR.formatted("response.next"))
              .state("{}")
              .read("--checkpoint-every", "1");
      assertThat(failed.exit()).isEqualTo(1);
      assertThat(failed.ids()).isEqualTo(ids(2 * PAGE));

      bench.api.on("/items", call -> page(call, 5));
      Result resumed = bench.state(failed.lastState()).read().succeeded();
      assertThat(resumed.ids()).isEqualTo(ids(5 * PAGE).subList(2 * PAGE, 5 * PAGE));
    }
  }

  @Test
  void aFaultAmongTheRecordsFailsAlthoughTheTokenAfterThemIsReadable() {
    String good = "{'id':0,'text':'" + "x".repeat(99_000) + "'}";
    Reply broken = Reply.json("{'data':[" + good + ",{'id':}," + good + "],'next':100}");
    bench.api.on("/items", call -> call.query("from") == null ? broken : page(call, 2));
    Result result =
        bench
            .retriever(PAGINATOR.formatted("response.next"))
            .state("{}")
            .read("--checkpoint-every", "1");
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.ids()).containsExactly("0");
    assertThat(result.errors()).singleElement().asString().contains("the JSON is malformed");
    assertThat(bench.api.calls()).hasSize(1);

    bench.api.on("/items", call -> page(call, 2));
    assertThat(bench.state(result.lastState()).read().succeeded().ids()).isEqualTo(ids(2 * PAGE));
  }

  @Test
  void aTokenMayComeFromAnyPartOfThePage() {
    bench.api.on("/items", call -> page(call, 3));
    for (String token :
        List.of(
            "response.data[-1].id + 1 if response.next else ''",
            "response.next if last_page_size == 100 and response | length == 2 else ''",
            "response.get('absent', response['next'])")) {
      assertThat(bench.retriever(PAGINATOR.formatted(token)).read().succeeded().ids())
          .as(token)
          .isEqualTo(ids(3 * PAGE));
    }
  }

  @Test
  void aSmallPageLeavesWhileTheNextIsAwaited() {
    CountDownLatch firstRecord = new CountDownLatch(1);
    bench.api.on(
        "/items",
        call -> {
          if (call.query("from") == null) {
            return Reply.json("{'data':[{'id':0}],'next':1}");
          }
          await(firstRecord);
          return Reply.json("{'data':[{'id':1}]}");
        });
    bench.retriever(PAGINATOR.formatted("response.next"));
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void flush() {
            if (toString(UTF_8).contains("\"RECORD\"")) {
              firstRecord.countDown();
            }
          }
        };
    int exit =
        Main.run(
            bench.arguments("read"),
            new Shell(bench.environment, out, System.err, false, bench.ticker));

    assertThat(new Result(exit, out.toString(UTF_8), "").succeeded().ids()).isEqualTo(ids(2));
    assertThat(bench.api.calls()).hasSize(2);
  }

  @Test
  void aBrokenTokenTemplateFailsAfterItsPage() {
    bench.api.on("/items", call -> page(call, 5));
    Result result = bench.retriever(PAGINATOR.formatted("response.next // 0")).read();
    assertThat(result.ids()).isEqualTo(ids(PAGE));
    assertThat(result.errors()).singleElement().asString().contains("template error");
    assertThat(bench.api.calls()).hasSize(1);
  }

  @Test
  void aTokenFromTheLastRecordSeesItTransformed() {
    bench.api.on("/items", call -> page(call, 3));
    Result result =
        bench.stream(
                "",
                PAGINATOR.formatted("last_record.following if response.next else ''"),
                "transformations: [{type: AddFields, fields: [{path: [following], value: '{{ record.id + 1 }}'}]}]",
                "")
            .read();
    assertThat(result.succeeded().ids()).isEqualTo(ids(3 * PAGE));
  }

  @Test
  void aLimitedReadAsksForNoPageThatItWillNotTake() {
    bench.api.on("/items", call -> page(call, 5));
    bench.retriever(PAGINATOR.formatted("response.next")).read("--limit", "150").succeeded();
    assertThat(bench.api.targets()).containsExactly("/items", "/items?from=100");
  }

  @Test
  void aPagesFilesAreFetchedBeforeTheNextPage() {
    bench.environment.put("AIRBYTE_STAGING_DIRECTORY", bench.folder.resolve("staging").toString());
    bench.api.on("/items", call -> page(call, 2));
    bench.api.on("/file", Reply.status(200, "x"));
    String files =
        """
        file_uploader:
          type: FileUploader
          requester: {url: API/file}
          download_target_extractor: {field_path: [text]}
        """;
    bench.stream("", PAGINATOR.formatted("response.next"), files, "").read().succeeded();
    assertThat(bench.api.targets().indexOf("/items?from=100")).isEqualTo(1 + PAGE);
  }

  @Test
  void anIgnoredOffsetIsStillCaught() {
    bench.api.on("/items", call -> page(call, 5));
    Result result =
        bench
            .retriever(
                """
                paginator:
                  type: DefaultPaginator
                  page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: skip}
                  pagination_strategy: {type: OffsetIncrement, page_size: 100}
                """)
            .read();
    assertThat(result.errors())
        .singleElement()
        .asString()
        .contains("3 pages in a row had the same records");
  }

  private static Reply page(Call call, int pages) {
    int from = call.query("from") == null ? 0 : Integer.parseInt(call.query("from"));
    String records =
        IntStream.range(from, from + PAGE)
            .mapToObj(id -> "{'id':" + id + ",'text':'" + "x".repeat(1000) + "'}")
            .collect(Collectors.joining(","));
    return Reply.json(
        "{'data':["
            + records
            + "],'next':"
            + (from + PAGE < pages * PAGE ? from + PAGE : null)
            + "}");
  }

  private static List<String> ids(int count) {
    return IntStream.range(0, count).mapToObj(String::valueOf).toList();
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(60, TimeUnit.SECONDS)).isTrue();
    } catch (InterruptedException interrupted) {
      throw new AssertionError(interrupted);
    }
  }
}
