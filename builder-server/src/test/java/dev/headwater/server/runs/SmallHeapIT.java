package dev.headwater.server.runs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent.FailureEvent;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import okhttp3.Response;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("full")
class SmallHeapIT {
  @AutoClose final MockApi api = new MockApi();

  @ParameterizedTest
  @CsvSource({"1000, [data], 1000", "1, [data], 1", "200000, [], 1"})
  void eachOfManyLargeReadsEndsOrIsRefusedThoughNobodyTakesTheirEventsYet(
      int items, String path, int records, @TempDir Path folder) {
    String page =
        IntStream.range(0, items)
            .mapToObj(id -> "{'id':" + id + ",'text':'" + "x".repeat(5_000_000 / items - 22) + "'}")
            .collect(joining(",", "{'data':[", "]}"));
    api.on("/items", Reply.json(page));
    try (Ide ide = new Ide(folder.resolve("work"), Map.of("JAVA_TOOL_OPTIONS", "-Xmx256m"))) {
      Project project = Project.create(ide, Project.itemsManifest(api, "").replace("[data]", path));
      TestReadRequest request = new TestReadRequest(project.text(), null, null, null, null);
      List<Response> responses =
          IntStream.range(0, 32)
              .mapToObj(unused -> ide.open("POST", project.route("/read"), request))
              .toList();
      assertThat(responses).map(Response::code).containsOnly(200, 429);
      List<Integer> read = new ArrayList<>();
      for (Response response : responses) {
        try (response) {
          if (response.code() == 200) {
            Run run = new Run(response).toEnd();
            assertThat(run.all(FailureEvent.class))
                .allMatch(failure -> failure.message().contains("no memory for a record"));
            read.add(run.records().size());
          }
        }
      }
      assertThat(read).contains(records).isSubsetOf(0, records);
    }
  }
}
