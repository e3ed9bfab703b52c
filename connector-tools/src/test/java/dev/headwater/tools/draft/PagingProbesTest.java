package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.Library.chosen;
import static dev.headwater.tools.draft.Library.json;
import static dev.headwater.tools.draft.Library.number;
import static dev.headwater.tools.draft.Library.positionOf;
import static dev.headwater.tools.draft.Library.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.Library.Book;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drafts from one request to an API that pages in some way, and reads all of it unedited. */
class PagingProbesTest {
  @AutoClose private final Library library = new Library();
  private final List<Book> books = library.books;
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ?per_page=12          | per_page | page   | true  | 1 | Count pages in page, from 1
      ?per_page=12          | per_page | page   | true  | 0 | Count pages in page, from 0
      ?per_page=12&page=1   | per_page | page   | true  | 0 | Count pages in page, from 0
      ?per_page=12&page=3   | per_page | page   | true  | 1 | Count pages in page, from 1
      ?lot=12&leaf=3        | lot      | leaf   | true  | 1 | Count pages in leaf, from 1
      ?lot=12&page=0        | lot      | page   | false | 0 | Skip the records read so far with page
      ?lot=12&at=1          | lot      | at     | false | 1 | Skip the records read so far with at
      ?at[size]=12          | at[size] | at[page] | true | 1 | Count pages in at[page], from 1
      ?shelf=1              | limit    | skip   | false | 0 | Skip the records read so far with skip
      ?shelf=1              | hidden   | page   | true  | 1 | Count pages in page, from 1
      """)
  void whatAParameterCountsIsToldByItsEffect(
      String query, String size, String position, boolean pages, int start, String label) {
    library.serve(
        call -> {
          int count = number(call, size, 20);
          long skipped = Math.max(0, number(call, position, start) - start) * (pages ? count : 1L);
          return Reply.json(
              json(number(call, "shelf", 1) == 1 ? slice(books, skipped, count) : List.of()));
        });

    assertProven("URL/books" + query, label);
  }

  @Test
  void aCapIsFoundEvenIfTheApiSkipsAsManyAsWereAskedFor() {
    library.serve(
        call -> {
          int asked = number(call, "size", 10);
          return Reply.json(
              json(slice(books, (number(call, "page", 1) - 1L) * asked, Math.min(asked, 15))));
        });

    assertThat(assertProven("URL/books?size=500", "Count pages in page, from 1"))
        .isEqualTo(
            "Proven: page 2 gave 15 new ids. The API gives at most 15 a page, though size asked for 500.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"X-Total-Pages", "X-Unrelated"})
  void anApiThatRefusesPagesPastItsEndIsNotAskedForOne(String header) {
    library.growTo(header.equals("X-Unrelated") ? 53 : 60);
    library.serve(
        call -> {
          List<Book> page = slice(books, (number(call, "page", 1) - 1L) * 20, 20);
          return page.isEmpty()
              ? Reply.status(400, "{}")
              : Reply.json(json(page)).header(header, "3");
        });

    assertProven("URL/books", "Count pages in page, from 1");
  }

  @Test
  void aSmallerPageBringsOutTheTokenOfAListThatFitsInOne() {
    library.serve(
        call -> {
          int start = positionOf(call.query("ribbon"));
          int size = number(call, "armful", 10);
          String more =
              start + size < books.size() ? ", 'ribbon': " + library.tokenAt(start + size) : "";
          return Reply.json("{'found': " + json(slice(books, start, size)) + more + "}");
        });
    ProposedConnector draft = library.draft("URL/books?armful=60");
    library.growTo(130);

    assertThat(chosen(draft, Topic.PAGINATOR).evidence())
        .startsWith("Proven: with a smaller armful, page 2 gave 17 new ids. All 53 fit");
    library.assertReadsAll(folder, draft);
  }

  @Test
  void aRefusalThatListsTheParametersGivesTheNameAway() {
    library.serve(
        call -> {
          if (!Set.of("lot", "order", "pickup").containsAll(call.url().queryParameterNames())) {
            return Reply.status(
                400, "{\"message\": \"Unknown parameter. Use lot, order or pickup.\"}");
          }
          int start = positionOf(call.query("pickup"));
          int size = number(call, "lot", 10);
          return Reply.json(
              "{'books': %s, 'stub': %s}"
                  .formatted(json(slice(books, start, size)), library.tokenAt(start + size)));
        });

    assertProven("URL/books?lot=12", "Send stub back as pickup");
  }

  @Test
  void aTokenInAHeaderIsToldFromARequestId() {
    library.serve(
        call -> {
          int start = positionOf(call.query("place"));
          return Reply.json(json(slice(books, start, 20)))
              .header("X-Request-Id", "req" + library.api.calls().size() + "abcdef")
              .header("Acme-Place", library.tokenAt(start + 20).replace("'", ""));
        });

    assertProven("URL/books", "Send the header Acme-place back as place");
  }

  @Test
  void aLinkThatRefusesTheFiltersIsFollowedAlone() {
    library.serve(
        call -> {
          int start = number(call, "at", 0);
          if ((start > 0) == (call.query("genre") != null)) {
            return Reply.status(400, "{}");
          }
          Reply reply = Reply.json(json(slice(books, start, 20)));
          return start + 20 < books.size()
              ? reply.header("Link", "</books?at=" + (start + 20) + ">; rel=\"next\"")
              : reply;
        });

    assertThat(assertProven("URL/books?genre=all", "Follow the Link header"))
        .contains("Later pages refuse the request's filters");
  }

  @Test
  void aLimitOnTheWholeListIsTakenOut() {
    library.serve(
        call -> {
          List<Book> all = slice(books, 0, number(call, "top", 1_000));
          int start = number(call, "at", 0);
          String next = start + 15 < all.size() ? "'/books?at=" + (start + 15) + "'" : "null";
          return Reply.json(
              "{'value': %s, 'next': %s}".formatted(json(slice(all, start, 15)), next));
        });

    assertProven("URL/books?top=30", "Follow the URL in next");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aKeysetWorksWhetherOrNotItsBoundIsInclusive(int beyond) {
    library.serve(
        call ->
            Reply.json(
                json(
                    slice(
                        books.stream()
                            .filter(book -> book.id() >= number(call, "floor", 0) + beyond)
                            .toList(),
                        0,
                        number(call, "lot", 10)))));

    assertProven("URL/books?lot=12&floor=5", "Send the last record's id back as floor");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{\"where\": {}, \"limit\": 12}"})
  void aBookmarkThatOutlastsTheListEndsAtAnEmptyPage(String query) {
    library.serve(
        call -> {
          if (call.body().isEmpty()) {
            return Reply.status(400, "{}");
          }
          int start = positionOf(bodyOf(call).get("mark"));
          List<Book> page = slice(books, start, 12);
          return Reply.json(
              "{'docs': %s, 'mark': 'tk%x'}".formatted(json(page), 0xabc000 + start + page.size()));
        });

    assertProven("curl URL/books/find --json '" + query + "'", "Send mark back as mark");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ shelf { all: books(first: 12) { nodes { id title } } } }",
        "{ shelf { all: books(first: 12) { ...Listed pageInfo { hasNextPage } } } } fragment Listed on Books { nodes { id title } }"
      })
  void aGraphQlQueryGetsPageInfoAndAVariableOfTheTypeThatTheApiWants(String query) {
    library.serve(
        call -> {
          String text = String.valueOf(bodyOf(call).get("query"));
          if (text.contains("$after: String")) {
            return Reply.status(
                400,
                "{\"errors\": [{\"message\": \"used in position expecting type \\\"Cursor\\\".\"}]}");
          }
          Object after = Values.objectOrEmpty(bodyOf(call).get("variables")).get("after");
          int start = text.contains("after: $after") ? positionOf(after) : 0;
          String info =
              ", 'pageInfo': {'hasNextPage': %s, 'endCursor': %s}"
                  .formatted(start + 12 < books.size(), library.tokenAt(start + 12));
          return Reply.json(
              "{'data': {'shelf': {'all': {'nodes': %s%s}}}}"
                  .formatted(
                      json(slice(books, start, 12)), text.contains("endCursor") ? info : ""));
        });

    String command = "curl URL/graphql --json '{\"query\": \"" + query + "\"}'";

    assertProven(command, "Send data.shelf.all.pageInfo.endCursor back as variables.after");
    assertThat(library.draft(command).text()).contains("name: books", "query: |-");
  }

  @Test
  void aTokenThatLeadsBackToTheStartEndsAtTheFlagThatTurns() {
    library.growTo(60);
    library.serve(
        call -> {
          int start = positionOf(call.query("cursor"));
          return Reply.json(
              "{'books': %s, 'cursor': %s, 'spent': %s}"
                  .formatted(
                      json(slice(books, start, 20)),
                      library.tokenAt((start + 20) % 60),
                      start == 40));
        });

    assertProven("URL/books", "Send cursor back as cursor");
  }

  @Test
  void anOffsetInsideAStatementIsFound() {
    library.serve(
        call -> {
          String[] words = call.query("q", "").split(" ", -1);
          return Reply.json(
              json(slice(books, Long.parseLong(words[4]), Integer.parseInt(words[2]))));
        });

    assertProven(
        "URL/books?q=books+LIMIT+12+OFFSET+0", "Skip the records read so far with OFFSET in q");
  }

  @Test
  void withoutPagingADraftSaysSoAndALaterFullPageWarns() {
    library.serve(call -> Reply.json(json(slice(books, 0, 100))));
    ProposedConnector draft = library.draft("URL/books");

    assertThat(chosen(draft, Topic.PAGINATOR).evidence())
        .isEqualTo(
            "Not proven: no parameter that was tried gave a second page. A read warns when its response looks like a full page.");
    library.assertReadsAll(folder, draft);
    library.growTo(120);
    assertThat(Library.read(folder, draft).out())
        .contains("its 100 records may be a full page, as full_page_sizes says");
  }

  @Test
  void everyKindOfPagingCanBeChosenAndNamedByHand() {
    library.serve(
        call -> {
          int start = positionOf(call.query("zz"));
          return Reply.json(
              "{'books': %s, 'a': {'b': %s}}"
                  .formatted(json(slice(books, start, 20)), library.tokenAt(start + 20)));
        });
    ApiSample sample = library.sample("URL/books", ProbeOptions.DEFAULT);
    library.api.takeCalls();

    ProposedConnector draft =
        sample.propose(new Choices(Map.of(Topic.PAGINATOR, "token:a.b"), "", "", "zz", ""), "");

    assertThat(library.api.takeCalls()).isEmpty();
    assertThat(chosen(draft, Topic.PAGINATOR).evidence())
        .isEqualTo("Not proven: you chose these names, and no probe has tried them.");
    library.assertReadsAll(folder, draft);
    assertThat(Library.question(draft, Topic.PAGINATOR).proposals())
        .map(Proposal::id)
        .containsExactlyInAnyOrder(
            "link",
            "url:next",
            "token:a.b",
            "feed",
            "header-token",
            "page",
            "page-0",
            "offset",
            "last-id",
            "none")
        .allSatisfy(
            id ->
                Drafts.lint(
                    sample
                        .propose(new Choices(Map.of(Topic.PAGINATOR, id), "", "", "", ""), "")
                        .text()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      feed     | URL/books                                            | zz           | next
      feed     | URL/search --json '{"a": 1}'                         | zz           | next
      bookmark | URL/search --json '{"a": 1}'                         | mark         | next
      graphql  | URL/gql --json '{"query": "{ shelf { books { id } } }"}' | variables.at | ~~
      """)
  void feedsBookmarksAndGraphQlCanBeChosenByHand(
      String kind, String arguments, String parameter, String field) {
    library.serve(
        call -> {
          Map<String, Object> body = call.body().isEmpty() ? Map.of() : bodyOf(call);
          int start =
              positionOf(
                  switch (kind) {
                    case "feed" -> call.query("zz", "");
                    case "bookmark" -> body.get("mark");
                    default -> Values.objectOrEmpty(body.get("variables")).get("at");
                  });
          // Even the last page has a token.
          String token = "tk" + Integer.toHexString(0xabc000 + Math.min(start + 20, books.size()));
          return Reply.json(
              (kind.equals("graphql")
                      ? "{'data': {'shelf': {'books': %s, 'pageInfo': {'endCursor': '%s', 'hasNextPage': %s}}}}"
                      : "{'books': %s, 'next': '%s'}")
                  .formatted(json(slice(books, start, 20)), token, start + 20 < books.size()));
        });

    library.assertReadsAll(
        folder,
        library
            .sample("curl " + arguments, new ProbeOptions(0, false))
            .propose(new Choices(Map.of(Topic.PAGINATOR, kind), "", "", parameter, field), ""));
  }

  /** Returns the evidence. */
  private String assertProven(String command, String label) {
    ProposedConnector draft = library.draft(command);
    Proposal paging = chosen(draft, Topic.PAGINATOR);
    assertThat(paging.label()).as(paging.evidence()).isEqualTo(label);
    assertThat(paging.proven()).as(paging.evidence()).isTrue();
    library.assertReadsAll(folder, draft);
    return paging.evidence();
  }

  private static Map<String, Object> bodyOf(Call call) {
    return Values.objectOrEmpty(Documents.parse(call.body(), "body").value());
  }
}
