package dev.headwater.tools.draft.openapi;

import static dev.headwater.tools.draft.openapi.Descriptions.draft;
import static dev.headwater.tools.draft.openapi.Descriptions.get;
import static dev.headwater.tools.draft.openapi.Descriptions.inputsOf;
import static dev.headwater.tools.draft.openapi.Descriptions.lintAndRead;
import static dev.headwater.tools.draft.openapi.Descriptions.listOf;
import static dev.headwater.tools.draft.openapi.Descriptions.picking;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.openapi.OpenApiDraft.ImportedStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParentLinksTest {
  @AutoClose private final MockApi api = new MockApi();
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "users, username, string, id:integer name:string login:string, login",
    "users, user, string, id:integer name:string login:string, login",
    "issues, issue_number, integer, id:integer number:integer, number",
    "issues, index, integer, id:integer number:integer, number",
    "pets, petId, integer, owner_id:integer id:integer, id",
    "pets, id, string, pet_id:string name:string, pet_id",
    "teams, team_slug, string, id:integer slug:string, slug",
    "customers, customer, string, name:string id:string, id",
    "projects, projectKey, string, id:string key:string, key",
    "orders, order_number, integer, id:integer number:string,",
    "posts, permalink, string, id:integer title:string,"
  })
  void theFieldIsFoundByNameAndType(
      String list, String name, String type, String fields, String wanted) {
    String child = "/%s/{%s}/notes".formatted(list, name);
    String keys =
        "parameters: [{name: %s, in: path, required: true, schema: {type: %s}}],"
            .formatted(name, type);
    String file =
        Descriptions.of(
            api.url(),
            "",
            get("/" + list, "", listOf(fields)),
            get(child, keys, listOf("id:integer")));

    OpenApiDraft draft = draft(file, child, "/" + list);

    if (wanted == null) {
      assertThat(inputsOf(draft)).containsExactly(name);
    } else {
      assertThat(draft.text()).contains("parent_key: " + wanted + "\n");
      assertThat(draft.inputs()).isEmpty();
    }
  }

  @Test
  void aGrandchildGetsTheValuesOfAllItsAncestorsAndKeepsThemInItsKey() {
    String issues = "/repos/{owner}/{repo}/issues";
    String comments = "/repos/{org}/{name}/issues/{issue_number}/comments";
    String file =
        Descriptions.of(
            api.url(),
            "",
            get(comments, "", listOf("id:integer")),
            get(issues, "", listOf("id:integer number:integer")),
            get("/user/repos", "", listOf("id:integer full_name:string")));
    api.on(
        "/user/repos",
        Reply.json("[{'id': 1, 'full_name': 'ann/a#b'}, {'id': 2, 'full_name': 'bob/007'}]"));
    for (String repo : List.of("ann/a%23b", "bob/007")) {
      api.on("/repos/" + repo + "/issues", Reply.json("[{'id': 70, 'number': 7}]"));
      api.on("/repos/" + repo + "/issues/7/comments", Reply.json("[{'id': 1}]"));
    }

    OpenApiDraft draft = draft(file, comments, issues, "/user/repos");

    assertThat(draft.text()).contains("primary_key: [id, issue_number, repo_full_name]");
    assertThat(lintAndRead(folder, draft, Map.of()).records("repos_issues_comments"))
        .containsExactlyInAnyOrder(
            Map.of("id", 1L, "issue_number", 7L, "repo_full_name", "ann/a#b"),
            Map.of("id", 1L, "issue_number", 7L, "repo_full_name", "bob/007"));
  }

  @Test
  void aParentIsFoundElsewhereByItsName() {
    String file =
        Descriptions.of(
            api.url(),
            "",
            get("/teams/{team}/projects", "", listOf("id:integer")),
            get("/projects/{id}/tasks", "", listOf("id:integer")),
            get(
                "/times",
                "parameters: [{name: task_id, in: query, required: true, schema: {type: integer}}],",
                listOf("id:integer")));

    OpenApiDraft draft = draft(file, "/times", "/projects/{id}/tasks", "/teams/{team}/projects");

    assertThat(draft.streams())
        .extracting(ImportedStream::parent)
        .containsExactly(null, "teams_projects", "projects_tasks");
    assertThat(inputsOf(draft)).containsExactly("team");
  }

  @Test
  void aListOfOtherThingsOrAGivenValueMakesNoParent() {
    String file =
        Descriptions.of(
            api.url(),
            "",
            get("/issues", "", listOf("id:integer number:integer")),
            get("/issues/{id}/links", "", listOf("id:integer")),
            get("/repos/{repo}/issues/{issue_number}/comments", "", listOf("id:integer")));

    assertThat(inputsOf(draft(file, "/issues", "/repos/{repo}/issues/{issue_number}/comments")))
        .containsExactly("repo", "issue_number");
    assertThat(
            inputsOf(
                OpenApiImport.parse(file, "api.yaml")
                    .draft(picking(Map.of("issue_id", 3), "/issues", "/issues/{id}/links"), null)))
        .containsExactly("issue_id");
  }
}
