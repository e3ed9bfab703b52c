package dev.headwater.sync.drafted;

import static dev.headwater.sync.testing.RealServer.curl;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.RealServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class GiteaTest {
  private static final String NAME = "Gitea 1.25";
  private static final String USUAL_URL = "http://localhost:3000";

  @TempDir static Path folder;
  @AutoClose static RealServer gitea;
  private static String token;
  private static String api;

  /** A page of Gitea's has 30 rows unless more are asked for. */
  @BeforeAll
  static void start() throws Exception {
    gitea = RealServer.gitea(folder);
    token = Files.readString(folder.resolve("token")).strip();
    api = "curl -H 'Authorization: token " + token + "' " + gitea.url() + "/api/v1";
    for (int number = 1; number <= 33; number++) {
      curl(api + "/user/repos -d name=project-" + number);
    }
    createIssues("project-1", 1, 33);
  }

  @Test
  void issuesAreReadAndThenTheirChanges() throws Exception {
    DraftedConnector connector =
        new DraftedConnector(
            folder.resolve("gitea-issues"),
            "--curl=" + api + "/repos/tester/project-1/issues?state=all");

    assertThat(connector.record("first-read")).isEqualTo(33);
    assertThat(connector.syncAndSelect("SELECT count(*) FROM issues")).containsExactly("33");

    curl(api + "/repos/tester/project-1/issues/2 -X PATCH -d title=Renamed");
    createIssues("project-1", 34, 120);

    assertThat(connector.syncAndSelect("SELECT count(*), count(DISTINCT number) FROM issues"))
        .containsExactly("120 120");
    assertThat(connector.syncAndSelect("SELECT title FROM issues WHERE number = 2"))
        .containsExactly("Renamed");
    connector.ship(NAME, gitea.url(), USUAL_URL);
  }

  @Test
  void aSearchOfRepositoriesIsReadToItsEnd() throws Exception {
    DraftedConnector connector =
        new DraftedConnector(
            folder.resolve("gitea-repositories"), "--curl=" + api + "/repos/search");

    assertThat(connector.record("first-read")).isEqualTo(33);
    assertThat(connector.syncAndSelect("SELECT count(*), count(DISTINCT name) FROM repos"))
        .containsExactly("33 33");
    connector.ship(NAME, gitea.url(), USUAL_URL);
  }

  @Test
  void itsOwnSwaggerFileGivesIssuesTheirCommentsAndTheSearch() throws Exception {
    createIssues("project-2", 1, 32);
    for (int issue : List.of(1, 10, 10, 10, 32)) {
      curl(api + "/repos/tester/project-2/issues/" + issue + "/comments -d body=Seen");
    }
    Path values =
        Files.writeString(
            folder.resolve("values.yaml"),
            "{api_key: '" + token + "', owner: tester, repo: project-2}");
    DraftedConnector connector =
        new DraftedConnector(
            folder.resolve("gitea-swagger"),
            "--openapi=" + gitea.url() + "/swagger.v1.json",
            "--config=" + values,
            "--endpoint=/repos/{owner}/{repo}/issues",
            "--endpoint=/repos/{owner}/{repo}/issues/{index}/comments",
            "--endpoint=/repos/search");

    assertThat(connector.report()).contains("the stream sends state=all");
    assertThat(connector.record("first-read")).isEqualTo(32 + 5 + 33);
    assertThat(connector.syncAndSelect("SELECT state, count(*) FROM repos_issues GROUP BY 1"))
        .containsExactlyInAnyOrder("open 29", "closed 3");
    assertThat(
            connector.syncAndSelect(
                "SELECT issue_number, count(*) FROM repos_issues_comments GROUP BY 1"))
        .containsExactlyInAnyOrder("1 1", "10 3", "32 1");
    assertThat(connector.syncAndSelect("SELECT count(*) FROM repos_search")).containsExactly("33");
    connector.ship(NAME, gitea.url(), USUAL_URL);
  }

  /** Every tenth is closed. */
  private static void createIssues(String repository, int first, int last) throws Exception {
    for (int number = first; number <= last; number++) {
      curl(
          api
              + "/repos/tester/%s/issues --json '{\"title\": \"Issue %d\", \"closed\": %s}'"
                  .formatted(repository, number, number % 10 == 0));
    }
  }
}
