package dev.headwater.tools.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.http.Response;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.testing.Reading;
import dev.headwater.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drafts a connector from one response, and reads the same API with it. */
class ApiSampleTest {
  @AutoClose private final MockApi api = new MockApi();
  @TempDir private Path folder;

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

    ProposedConnector draft = draft(api.url() + "/items" + query);

    assertThat(api.calls()).hasSize(1);
    assertThat(chosen(draft, Topic.PAGINATOR)).isEqualTo(proposal);
    assertThat(read(draft).records("items"))
        .map(Json::print)
        .containsExactly("{\"id\":1}", "{\"id\":2}", "{\"id\":3}", "{\"id\":4}", "{\"id\":5}");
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
      URL -H 'Content-Type: text/xml' -d '<pwd>s3cret</pwd>'  | none                 | request_body
      """)
  void credentialsMoveIntoSecretInputs(String arguments, String proposal, String inputs) {
    api.on("/items", Reply.json("[{'id': 1}]"));

    ProposedConnector draft = draft("curl " + arguments.replace("URL", api.url() + "/items"));
    read(draft);

    assertThat(chosen(draft, Topic.AUTHENTICATION)).isEqualTo(proposal);
    assertThat(draft.secretInputs()).containsExactly(inputs.split(" ", -1));
    assertThat(draft.text() + draft.questions() + draft).doesNotContain("s3cret");
    assertThat(essenceOf(api.calls().get(1))).isEqualTo(essenceOf(api.calls().get(0)));
  }

  @Test
  void textThatLooksLikeSyntaxOrNumbersIsSentAsItWas() {
    api.on("/items", Reply.json("{'a: b # {{c}}': [{'id': 1, 'no': null}]}"));

    ProposedConnector draft =
        draft(
            "curl '"
                + api.url()
                + "/items?q=%7B%7B7*7%7D%7D&ref=%23/x&zip=007&on=true&tag=a&tag=b&v=1.10&l=[1,2]' -H 'X-Note: {% raw'"
                + " --json '{\"zip\": \"10115\", \"flag\": \"True\", \"n\": 7310000000000005391, \"none\": {}, \"filter\": {\"type\": \"x\"}}'");

    assertThat(read(draft).records("items"))
        .map(Json::print)
        .containsExactly("{\"id\":1,\"no\":null}");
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

    ProposedConnector draft = draft(api.url() + "/items" + query);

    assertThat(chosen(draft, Topic.CURSOR)).isEqualTo(proposal);
    assertThat(draft.text()).contains("\n      datetime_format: \"" + format + "\"\n");
    assertThat(Json.print(read(draft).lastState("items"))).containsPattern("2024-03-01|1709287200");
  }

  @Test
  void anAnswerWithoutRecordsIsExplained() {
    api.on("/locked", call -> Reply.status(401, "{}").header("WWW-Authenticate", "Basic realm=x"));
    api.on("/page", Reply.json("<html>"));

    ProposedConnector locked = draft(api.url() + "/locked");

    assertThat(locked.notes())
        .containsExactly(
            "The API answered 401, so there are no records to learn from. Paste a cURL command with working credentials.");
    assertThat(chosen(locked, Topic.AUTHENTICATION)).isEqualTo("basic");
    assertThat(draft(api.url() + "/page").notes())
        .containsExactly(
            "The response is not JSON. If it is CSV, XML or JSON Lines, choose that decoder in the editor.");
  }

  private static ProposedConnector draft(String command) {
    PastedRequest pasted = PastedRequest.parse(command);
    try (Network network = new Network(NetworkSettings.of(Map.of()));
        Response response = network.send(pasted.request())) {
      return new ApiSample(pasted, response).propose(Map.of(), "", "", "");
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private Reading read(ProposedConnector draft) {
    return Drafts.lintAndRead(folder, draft.text(), draft.values());
  }

  private static String chosen(ProposedConnector draft, Topic topic) {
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
        call.body().startsWith("{") ? Documents.parse(call.body(), "body").value() : call.body());
  }
}
