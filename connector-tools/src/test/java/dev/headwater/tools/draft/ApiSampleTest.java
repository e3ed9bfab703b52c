package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.Library.chosen;
import static dev.headwater.tools.draft.Library.join;
import static dev.headwater.tools.draft.Library.json;
import static dev.headwater.tools.draft.Library.number;
import static dev.headwater.tools.draft.Library.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.Library.Book;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.value.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a draft makes of a response, and how it keeps to its limits. */
class ApiSampleTest {
  @AutoClose private final Library library = new Library();
  private final List<Book> books = library.books;
  @TempDir private Path folder;

  /** ROWS stands for the books of a page, each written as the second column says. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ROWS                                                | {"id": ID, "title": "TITLE"}         | \\n   | Each line of JSON
      id,title\\nROWS                                      | ID,"TITLE"                           | \\n   | The rows of the CSV
      Books, as of today\\n\\nid;title;lent\\nROWS           | ID;TITLE;no                          | \\n   | The rows of the CSV
      <r><n>1</n><all>ROWS</all></r>                      | <b><id>ID</id><title>TITLE</title></b> | ~~  | The list at r.all.b
      {"all": {ROWS}}                                     | "ID": {"title": "TITLE"}             | ,     | Each entry of the object at all
      {"cols": [{"name": "id"}, {"name": "title"}], "grid": [ROWS]} | [ID, "TITLE"]              | ,     | Each row of the table at grid
      {"results": [{"hits": [ROWS]}]}                     | {"id": ID, "title": "TITLE"}         | ,     | The list at results.*.hits.*
      {"errors": [], "2024": [ROWS]}                      | {"id": ID, "title": "TITLE"}         | ,     | The list at 2024
      """)
  void recordsAreFoundInEveryShape(String body, String row, String between, String label) {
    library.serve(
        call -> {
          List<Book> page = slice(books, number(call, "offset", 0), number(call, "limit", 20));
          String rows =
              join(
                  page,
                  book -> row.replace("ID", "" + book.id()).replace("TITLE", book.title()),
                  between,
                  "",
                  "");
          return new Reply(
              200, body.replace("ROWS", rows).translateEscapes().getBytes(StandardCharsets.UTF_8));
        });

    ProposedConnector draft = library.draft("URL/books?limit=12");

    assertThat(chosen(draft, Topic.RECORD_PATH).label()).isEqualTo(label);
    assertThat(chosen(draft, Topic.PRIMARY_KEY).label()).isEqualTo("id");
    library.assertReadsAll(folder, draft);
  }

  @Test
  void aListOfScalarsGivesARecordForEach() {
    library.serve(call -> Reply.json("{'ok': true, 'isbns': ['a1', 'b2', 'c3']}"));

    assertThat(Library.read(folder, library.draft("URL/books")).values("books", "id"))
        .containsExactly("a1", "b2", "c3");
  }

  @Test
  void aFieldThatIsUniqueInAFewRecordsIsNoKey() {
    library.serve(call -> Reply.json("[{'author_id': 1}, {'author_id': 2}]"));

    assertThat(Library.question(library.draft("URL/books"), Topic.PRIMARY_KEY).proposals())
        .map(Proposal::id)
        .containsExactly("none", "field:author_id");
  }

  @Test
  void textThatLooksLikeSyntaxOrNumbersIsSentAsItWas() {
    library.serve(call -> Reply.json("{'a: b # {{c}}': [{'id': 1, 'no': null}]}"));
    String body =
        "{\"zip\":\"10115\",\"flag\":\"True\",\"n\":7310000000000005391,\"none\":{},\"filter\":{\"type\":\"x\"}}";

    ProposedConnector draft =
        library.draft(
            "curl 'URL/books?q=%7B%7B7*7%7D%7D&ref=%23/x&zip=007&on=true&tag=a&tag=b&v=1.10&l=[1,2]' -H 'X-Note: {% raw' --json '"
                + body
                + "'");
    Call first = library.api.takeCalls().get(0);

    assertThat(Library.read(folder, draft).records("books"))
        .map(Json::print)
        .containsExactly("{\"id\":1,\"no\":null}");
    assertThat(List.of(first, library.api.takeCalls().get(0)))
        .allSatisfy(
            call -> {
              assertThat(call.url().query())
                  .isEqualTo("q={{7*7}}&ref=#/x&zip=007&on=true&tag=a&tag=b&v=1.10&l=[1,2]");
              assertThat(call.headers().get("X-Note")).isEqualTo("{% raw");
              assertThat(call.body()).isEqualTo(body);
            });
  }

  @Test
  void anAnswerWithoutRecordsIsExplainedAndNotProbed() {
    library.api.on(
        "/locked", call -> Reply.status(401, "{}").header("WWW-Authenticate", "Basic realm=x"));
    library.api.on("/page", Reply.json("<html><p>a</p><p>b</p></html>"));

    ProposedConnector locked = library.draft("URL/locked");

    assertThat(locked.notes())
        .containsExactly(
            "The API answered 401, so there are no records to learn from. Paste a cURL command with working credentials.");
    assertThat(chosen(locked, Topic.AUTHENTICATION).id()).isEqualTo("basic");
    assertThat(library.draft("URL/page").notes())
        .containsExactly(
            "The response is not JSON, JSON Lines, CSV or XML, so no records were found in it.");
    assertThat(library.api.calls()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 25})
  void noMoreProbesAreSentThanAllowedAndEachIsReported(int limit) {
    library.serve(call -> Reply.json(json(slice(books, call.url().querySize(), 20))));

    library.sample("URL/books", new ProbeOptions(limit, false));

    assertThat(library.api.calls())
        .hasSizeBetween(Math.min(limit + 1, 2), limit + 1)
        .hasSameSizeAs(library.probes);
    assertThat(library.probes).map(Probe::number).isSorted().doesNotHaveDuplicates().startsWith(0);
  }

  @Test
  void withoutProbesPagingIsGuessedAndSaysSo() {
    servePages();

    ProposedConnector draft =
        library.sample("URL/books?page=2", new ProbeOptions(0, false)).propose(Choices.NONE, "");

    assertThat(chosen(draft, Topic.PAGINATOR).evidence())
        .isEqualTo("Not proven: the name page suggests it, but probing is turned off.");
    library.assertReadsAll(folder, draft);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /books/search | {"author": "x"}                 | false
      /books        | {"filter": {"author": "x"}}     | false
      /graphql      | {"query": "{ books { id } }"}   | false
      /books        | {"count": 20}                   | true
      /books/delete | {"filter": {"author": "x"}}     | true
      /graphql      | {"query": "mutation { lend }"}  | true
      """)
  void aPostThatMayChangeSomethingIsRepeatedOnlyOnConsent(String path, String body, boolean asks) {
    servePages();
    String command = "curl URL" + path + " --json '" + body + "'";

    assertThat(library.sample(command, ProbeOptions.DEFAULT).needsConsent()).isEqualTo(asks);
    assertThat(library.api.takeCalls().size() == 1).isEqualTo(asks);
    assertThat(library.sample(command, new ProbeOptions(25, true)).needsConsent()).isFalse();
    assertThat(library.api.takeCalls()).hasSizeGreaterThan(1);
  }

  @Test
  void aPostThatAnswersWithOneThingAndItsListIsNotRepeated() {
    library.serve(
        call -> Reply.json("{'loan': {'id': 7, 'next_due': 'x', 'items': " + json(books) + "}}"));
    String command = "curl URL/loans --json '{\"credit_limit\": 60}'";

    assertThat(library.sample(command, ProbeOptions.DEFAULT).needsConsent()).isTrue();
    assertThat(library.api.calls()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"2, Proven: page 2", "3600, 'Not proven: the API asked for fewer requests.'"})
  void aRateLimitIsWaitedOutOrEndsTheProbes(int seconds, String evidence) {
    library.api.on(
        "/books",
        Reply.json("{'books': [{'id': 1}], 'next': '/books?at=1'}"),
        Reply.status(429, "{}").header("Retry-After", "" + seconds),
        Reply.json("{'books': [{'id': 2}], 'next': null}"));

    assertThat(chosen(library.draft("URL/books"), Topic.PAGINATOR).evidence()).startsWith(evidence);
    assertThat(library.waits).isEqualTo(seconds == 2 ? List.of(Duration.ofSeconds(2)) : List.of());
    assertThat(library.api.calls()).hasSize(seconds == 2 ? 3 : 2);
  }

  @Test
  void anInterruptionEndsTheProbesAndKeepsWhatIsKnown() {
    Thread drafting = Thread.currentThread();
    CountDownLatch never = new CountDownLatch(1);
    library.serve(
        call -> {
          Reply reply = Reply.json(json(slice(books, 0, 20)));
          if (call.url().querySize() > 1) {
            drafting.interrupt();
            return reply.after(never);
          }
          return reply;
        });

    ProposedConnector draft = library.draft("URL/books?page=1");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(chosen(draft, Topic.PAGINATOR).evidence())
        .isEqualTo("Not proven: the name page suggests it, but probing was stopped.");
    assertThat(library.api.calls()).hasSize(2);
  }

  @Test
  void aLinkToAnotherServerIsNotProbed() {
    try (Library other = new Library()) {
      library.serve(
          call ->
              Reply.json(
                  "{'books': %s, 'next': '%s/books?at=1'}"
                      .formatted(json(books), other.api.url())));

      assertThat(chosen(library.draft("URL/books"), Topic.PAGINATOR).evidence())
          .isEqualTo("Not proven: it leads to another server, which probes never call.");
      assertThat(other.api.calls()).isEmpty();
    }
  }

  private void servePages() {
    library.serve(
        call ->
            Reply.json(json(slice(books, Math.max(0, number(call, "page", 1) - 1L) * 20, 20)))
                .header("Keep-Alive", "timeout=5")
                .header("X-Build", "a1b2c3d4e5"));
  }
}
