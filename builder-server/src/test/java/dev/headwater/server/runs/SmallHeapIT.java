package dev.headwater.server.runs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import okhttp3.Response;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class SmallHeapIT {
  @AutoClose final MockApi api = new MockApi();

  @Test
  void eachOfManyLargeReadsEndsOrIsRefusedThoughNobodyTakesTheirEventsYet(@TempDir Path folder) {
    String page =
        IntStream.range(0, 1000)
            .mapToObj(id -> "{'id':" + id + ",'text':'" + "x".repeat(5000) + "'}")
            .collect(joining(",", "{'data':[", "]}"));
    api.on("/items", Reply.json(page));
    try (Ide ide = new Ide(folder.resolve("work"), Map.of("JAVA_TOOL_OPTIONS", "-Xmx256m"))) {
      Project project = Project.create(ide, Project.itemsManifest(api, ""));
      TestReadRequest request = new TestReadRequest(project.text(), null, null, null, null);
      List<Response> responses =
          IntStream.range(0, 32)
              .mapToObj(unused -> ide.open("POST", project.route("/read"), request))
              .toList();
      assertThat(responses).map(Response::code).containsOnly(200, 429);
      for (Response response : responses) {
        try (response) {
          if (response.code() == 200) {
            assertThat(new Run(response).toEnd().records()).hasSize(1000);
          }
        }
      }
    }
  }
}
