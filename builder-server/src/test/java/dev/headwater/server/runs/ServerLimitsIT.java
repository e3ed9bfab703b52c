package dev.headwater.server.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.RunApi.BodyText;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent.ExchangeEvent;
import dev.headwater.server.api.RunEvent.FailureEvent;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.BufferedReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.Response;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class ServerLimitsIT {
  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void thirtyTwoRunsGoAtOnceAndHangingUpFreesAPlace() throws InterruptedException {
    CountDownLatch answer = new CountDownLatch(1);
    api.on("/items", call -> Reply.json("{'data': [{'id': 1}]}").after(answer));
    Project project = project("");
    List<Run> runs =
        new ArrayList<>(
            IntStream.range(0, 32).mapToObj(unused -> project.startRead(null, null)).toList());
    api.on("/other", Reply.json("[]"));
    DraftRequest another = new DraftRequest(api.url() + "/other");

    assertThat(ide.post("/api/drafts", another).refusal())
        .isEqualTo(
            "429 32 runs are under way, which is the most at once. Wait for one, or cancel one.");
    runs.remove(0).close();
    for (int waited = 0; ide.post("/api/drafts", another).status() != 200; waited++) {
      assertThat(waited).as("tenths of a second").isLessThan(600);
      Thread.sleep(100);
    }
    answer.countDown();

    assertThat(runs)
        .allSatisfy(run -> assertThat(run.toEnd().records()).containsExactly("{'id':1}"));
  }

  @Test
  void downloadsStayInTheWorkspaceAndGoWithTheRun() {
    api.on("/items", Reply.json("{'data': [{'id': 1, 'link': 'a.txt'}]}"));
    api.on("/a.txt", Reply.json("content"));

    Run run =
        project(
                """
            file_uploader:
              download_target_extractor: {type: DpathExtractor, field_path: [link]}
              requester: {url: "%s/{{ download_target }}"}
        """
                    .formatted(api.url()))
            .read()
            .ended(RunOutcome.COMPLETE);

    assertThat(run.text()).contains(ide.folder() + "/.headwater/files-");
    assertThat(ide.folder().resolve(".headwater")).isDirectoryNotContaining("glob:**/files-*");
  }

  @Test
  void aLongBodyIsShownInPartAndReadWhole() {
    api.on("/items", Reply.json("{'padding': '" + "x".repeat(2 << 20) + "', 'data': [{'id': 1}]}"));

    Run run = project("").read();

    assertThat(run.only(ExchangeEvent.class).http().responseBody())
        .extracting(body -> body.text().length(), BodyText::truncated)
        .containsExactly(1 << 20, true);
    assertThat(run.records()).containsExactly("{'id':1}");
  }

  @Test
  void aRunStopsWhenItsResultsGrowTooLarge() {
    api.on("/items", Reply.json("{'padding': '" + "x".repeat(1 << 20) + "', 'data': []}"));
    Project project =
        project(
            "      partition_router: {type: ListPartitionRouter, cursor_field: n, values: "
                + IntStream.range(0, 200).boxed().toList()
                + "}\n");

    try (Response response =
        ide.open(
            "POST",
            project.route("/read"),
            new TestReadRequest(project.text(), null, null, new ReadLimits(1, 1, 200), null))) {
      Stream<String> failures =
          new BufferedReader(response.body().charStream())
              .lines()
              .filter(line -> line.startsWith("{\"type\":\"failure\""));

      assertThat(failures.map(line -> Ide.parse(line, FailureEvent.class).message()))
          .containsExactly(
              "the run was stopped at the server's limit of 128 MB of results; lower its limits, or run it with the command line");
    }
    assertThat(api.calls()).hasSizeLessThan(200);
  }

  @Test
  void aLimitOutOfRangeIsRefused() {
    Project project = project("");

    assertThat(
            ide.post(
                    project.route("/read"),
                    new TestReadRequest(
                        project.text(), null, null, new ReadLimits(50_001, 1, 1), null))
                .refusal())
        .isEqualTo("400 The limit on records must be from 1 to 50000, not 50001.");
  }

  private Project project(String rest) {
    return Project.create(ide, Project.itemsManifest(api, rest));
  }
}
