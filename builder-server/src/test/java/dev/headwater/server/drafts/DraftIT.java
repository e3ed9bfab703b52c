package dev.headwater.server.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headwater.server.api.DraftApi.Choice;
import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftChoices;
import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.DraftApi.Topic;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent.SummaryEvent;
import dev.headwater.server.api.WorkspaceApi.DemoInfo;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.api.WorkspaceApi.TestValue;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftIT {
  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void theDemosCommandBecomesAnIncrementalConnector() {
    DemoInfo demo = ide.workspace().demo();
    Draft draft = draft(demo.curl());

    assertThat(draft.questions())
        .extracting(
            question ->
                question.proposals().get(0).label() + ": " + question.proposals().get(0).evidence())
        .containsExactly(
            "The list at data: It is a list of 50 objects.",
            "Send next_cursor back as cursor: The response has next_cursor and has_more. The parameter's name is a guess from that.",
            "id: All 50 records have a different id.",
            "Ask for records by updated_at with updated_since: updated_at is a time like %Y-%m-%dT%H:%M:%SZ, and its name says that it marks changes. The request takes a time in updated_since.",
            "Bearer token: The request has Authorization: Bearer.");
    assertThat(draft.toString()).doesNotContain(demo.token());
    Project project = adopt(draft);
    Run first = project.read().ended(RunOutcome.COMPLETE);
    assertThat(first.records()).isEqualTo(Project.open(ide, "demo-shop").read("orders").records());
    assertThat(
            project.startRead(null, first.only(SummaryEvent.class).resumeState()).toEnd().records())
        .hasSizeBetween(1, 3);
    assertThat(project.set()).contains(new TestValue(List.of("api_token"), null, true, true));
  }

  /**
   * The API has the records 1 to 5, two a page. Each case gives its first request, how it is told
   * where a page starts, and its envelope.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ?page=1&per_page=2 | page           | {'results': LIST}                                              | page
      ~~                 | page           | {'items': LIST, 'page': PAGE, 'total_pages': 3}                | page
      ?limit=100         | offset         | {'errors': [], 'rows': LIST, 'offset': SKIPPED}                | offset
      ~~                 | cursor         | {'data': LIST, 'meta': {'next_cursor': NEXT}}                  | token:meta.next_cursor
      ~~                 | pageToken      | {'result': {'items': LIST}, 'nextPageToken': NEXT}             | token:nextPageToken
      ~~                 | starting_after | {'data': LIST, 'has_more': MORE}                               | last-id
      ~~                 | from           | {'value': LIST, '@odata.nextLink': LINK}                       | url:@odata.nextLink
      ~~                 | from           | LIST                                                           | link
      """)
  void theProposedPaginatorReadsEverything(
      String query, String parameter, String envelope, String proposal) {
    api.on(
        "/items",
        call -> {
          int skipped =
              parameter.equals("page")
                  ? 2 * Integer.parseInt(call.query("page", "1")) - 2
                  : Integer.parseInt(call.query(parameter, "0"));
          boolean more = skipped + 2 < 5;
          String link = api.url() + "/items?from=" + (skipped + 2);
          String body =
              envelope
                  .replace(
                      "LIST",
                      IntStream.rangeClosed(skipped + 1, Math.min(5, skipped + 2))
                          .mapToObj(id -> "{'id': " + id + "}")
                          .toList()
                          .toString())
                  .replace("PAGE", "" + (skipped / 2 + 1))
                  .replace("SKIPPED", "" + skipped)
                  .replace("MORE", "" + more)
                  .replace("NEXT", more ? "'" + (skipped + 2) + "'" : "null")
                  .replace("LINK", more ? "'" + link + "'" : "null");
          Reply reply = Reply.json(body);
          return more && proposal.equals("link")
              ? reply.header("Link", "<" + link + ">; rel=\"next\"")
              : reply;
        });

    Draft draft = draft(api.url() + "/items" + query);

    assertThat(api.calls()).hasSize(1);
    assertThat(chosen(draft, Topic.PAGINATOR)).isEqualTo(proposal);
    assertThat(adopt(draft).read().ended(RunOutcome.COMPLETE).records())
        .containsExactly("{'id':1}", "{'id':2}", "{'id':3}", "{'id':4}", "{'id':5}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      URL -H 'Authorization: Bearer s3cret'                   | bearer               | api_token
      URL -H 'Authorization: Token s3cret'                    | header:Authorization | api_key
      URL -u s3cret:                                          | basic                | api_key
      URL -u someone:s3cret                                   | basic                | username password
      URL?api_key=s3cret&sort=name                            | query:api_key        | api_key
      URL -H 'X-Api-Key: s3cret' -b 'sid=s3cret2'             | header:X-Api-Key     | cookie api_key
      URL --json '{"auth": {"token": "s3cret"}, "top": true}' | none                 | token
      URL -d 'password=s3cret&q=a+b'                          | none                 | password
      """)
  void credentialsMoveIntoSecretInputs(String arguments, String proposal, String inputs) {
    api.on("/items", Reply.json("[{'id': 1}]"));

    Draft draft = draft("curl " + arguments.replace("URL", api.url() + "/items"));
    adopt(draft).read().ended(RunOutcome.COMPLETE);

    assertThat(chosen(draft, Topic.AUTHENTICATION)).isEqualTo(proposal);
    assertThat(draft.secretInputs()).containsExactly(inputs.split(" ", -1));
    assertThat(draft.toString()).doesNotContain("s3cret");
    assertThat(essenceOf(api.calls().get(1))).isEqualTo(essenceOf(api.calls().get(0)));
  }

  @Test
  void textThatLooksLikeSyntaxOrNumbersIsSentAsItWas() {
    api.on("/items", Reply.json("{'a: b # {{c}}': [{'id': 1, 'no': null}]}"));

    Draft draft =
        draft(
            "curl '"
                + api.url()
                + "/items?q=%7B%7B7*7%7D%7D&ref=%23/x&zip=007&on=true&tag=a&tag=b&v=1.10&l=[1,2]' -H 'X-Note: {% raw'"
                + " --json '{\"zip\": \"10115\", \"flag\": \"True\", \"n\": 7310000000000005391, \"none\": {}, \"filter\": {\"type\": \"x\"}}'");

    assertThat(adopt(draft).read().records()).containsExactly("{'id':1,'no':null}");
    assertThat(essenceOf(api.calls().get(1))).isEqualTo(essenceOf(api.calls().get(0)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ?modified_after=2024-01-01 | 'modified': '2024-03-01 10:00:00'       | modified:server    | %Y-%m-%d
      ~~                         | 'updatedAt': '2024-03-01T10:00:00.123Z' | updatedAt:client   | %Y-%m-%dT%H:%M:%S.%fZ
      ?since=1700000000          | 'last_edited': 1709287200               | last_edited:server | %s
      ?created_after=2024-01-01  | 'updated_at': '2024-03-01'              | updated_at:client  | %Y-%m-%d
      """)
  void theCursorComesWithItsFormat(String query, String field, String proposal, String format) {
    api.on("/items", Reply.json("[{'id': 1, 'phone': 1555123456, " + field + "}]"));

    Draft draft = draft(api.url() + "/items" + query);

    assertThat(chosen(draft, Topic.CURSOR)).isEqualTo(proposal);
    assertThat(draft.text()).contains("\n      datetime_format: \"" + format + "\"\n");
    assertThat(adopt(draft).read().only(SummaryEvent.class).resumeState())
        .containsPattern("2024-03-01|1709287200");
  }

  @Test
  void otherChoicesNeedNoNewRequest() {
    api.on(
        "/items",
        Reply.json("{'data': [{'id': 1}], 'included': [{'uuid': 'a', 'changed': '2024-03-01'}]}"));
    Draft draft = draft(api.url() + "/items");

    Draft revised =
        ide.post(
                "/api/drafts/" + draft.id(),
                new DraftChoices(
                    List.of(new Choice(Topic.RECORD_PATH, "[\"included\"]")),
                    "Side Loads",
                    "newer_than"))
            .as(Draft.class);

    assertThat(api.calls()).hasSize(1);
    assertThat(chosen(revised, Topic.PRIMARY_KEY)).isEqualTo("field:uuid");
    assertThat(adopt(revised).read("side_loads").records())
        .containsExactly("{'uuid':'a','changed':'2024-03-01'}");
    assertThat(api.calls().get(1).url().query()).isEqualTo("newer_than=2000-01-01");
  }

  @Test
  void anAnswerWithoutRecordsIsExplained() {
    api.on("/locked", call -> Reply.status(401, "{}").header("WWW-Authenticate", "Basic realm=x"));
    api.on("/page", Reply.json("<html>"));
    api.on(
        "/broken",
        call -> {
          throw new IllegalStateException("hangs up");
        });

    Draft locked = draft(api.url() + "/locked");

    assertThat(locked.notes())
        .containsExactly(
            "The API answered 401, so there are no records to learn from. Paste a cURL command with working credentials.");
    assertThat(chosen(locked, Topic.AUTHENTICATION)).isEqualTo("basic");
    assertThat(draft(api.url() + "/page").notes())
        .containsExactly(
            "The response is not JSON. If it is CSV, XML or JSON Lines, choose that decoder in the editor.");
    assertThat(
            ide.post("/api/drafts", new DraftRequest(api.url() + "/broken?token=s3cret")).refusal())
        .startsWith(
            "502 GET "
                + api.url()
                + "/broken?token=**** got no response: unexpected end of stream");
  }

  private Draft draft(String command) {
    return ide.post("/api/drafts", new DraftRequest(command)).as(Draft.class);
  }

  private Project adopt(Draft draft) {
    Project project =
        Project.create(ide, new NewConnector(Project.freshName(), draft.text(), draft.id(), null));
    assertThat(project.mistakes()).isEmpty();
    return project;
  }

  private static String chosen(Draft draft, Topic topic) {
    return draft.questions().stream()
        .filter(question -> question.topic() == topic)
        .findFirst()
        .orElseThrow()
        .chosen();
  }

  /** What an API would make of a request, whatever the order and the spelling of its parts. */
  private static List<Object> essenceOf(MockApi.Call call) {
    Map<String, Object> parts = new TreeMap<>(call.headers().toMultimap());
    parts.remove("content-length");
    call.url()
        .queryParameterNames()
        .forEach(name -> parts.put("?" + name, call.url().queryParameterValues(name)));
    return List.of(
        call.method(),
        parts,
        call.body().startsWith("{") ? Ide.parse(call.body(), JsonNode.class) : call.body());
  }
}
