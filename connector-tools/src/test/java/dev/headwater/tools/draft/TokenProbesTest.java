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
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drafts from an API whose token or key is hard to find, or whose end no probe reaches. */
class TokenProbesTest {
  @AutoClose private final Library library = new Library();
  private final List<Book> books = library.books;
  @TempDir private Path folder;

  @Test
  void aTokenThatOutlastsAListBeyondTheProbesReachEndsTheRead() {
    library.growTo(90);
    library.serve(
        call -> {
          int start = positionOf(call.query("cursor"));
          List<Book> page = slice(books, start, 5);
          return Reply.json(
              "{'books': %s, 'next_cursor': 'tk%x'}"
                  .formatted(json(page), 0xabc000 + start + page.size()));
        });

    assertProven("URL/books", "Send next_cursor back as cursor");
  }

  @Test
  void aLinkHeaderThatOutlastsSuchAListEndsTheReadToo() {
    library.growTo(90);
    library.serve(
        call -> {
          int start = positionOf(call.query("cursor"));
          List<Book> page = slice(books, start, 5);
          String next =
              "%s/books?cursor=tk%x".formatted(library.api.url(), 0xabc000 + start + page.size());
          return Reply.json(json(page)).header("Link", "<" + next + ">; rel=\"next\"");
        });

    assertProven("URL/books", "Follow the Link header");
  }

  @Test
  void noProbeWalksTowardsAnEndThatTheTotalPutsOutOfReach() {
    library.growTo(90);
    library.serve(
        call -> {
          int start = positionOf(call.query("cursor"));
          return Reply.json(
              "{'books': %s, 'total': 90, 'next_cursor': %s}"
                  .formatted(json(slice(books, start, 5)), library.tokenAt(start + 5)));
        });

    assertProven("URL/books", "Send next_cursor back as cursor");
    assertThat(library.probes).noneMatch(probe -> probe.purpose().contains("how paging ends"));
  }

  @Test
  void aTokenThatIsAnObjectGoesBackWholeAndAsText() {
    library.serve(
        call -> {
          Map<String, Object> key = Values.objectOrEmpty(bodyOf(call).get("start_key"));
          if (!key.isEmpty() && !"{{ 7 }}".equals(key.get("shelf"))) {
            return Reply.status(400, "{}");
          }
          long after = key.isEmpty() ? 0 : ((Number) key.get("id")).longValue();
          List<Book> page = slice(books.stream().filter(book -> book.id() > after).toList(), 0, 12);
          String last =
              page.size() < 12 ? "" : ", 'reached': {'id': %d}".formatted(page.get(11).id());
          return Reply.json(
              ("{'books': " + json(page) + last + "}")
                  .replace("{'id'", "{'shelf': '{{ 7 }}', 'id'"));
        });

    assertProven(
        "curl URL/books/scan --json '{\"table\": \"t\"}'", "Send reached back as start_key");
  }

  @Test
  void randomIdsAreSentAsAnUpperBoundIfTheTimesFall() {
    Collections.reverse(books);
    books.replaceAll(book -> new Book(book.id() * 37 % 101 + 5, book.shelved(), book.touched()));
    library.serve(
        call -> {
          int before = books.stream().map(Book::id).toList().indexOf(number(call, "before", -1));
          return Reply.json(json(slice(books, before + 1, 20)));
        });

    assertProven("URL/books", "Send the last record's id back as before");
  }

  @Test
  void aKeyIsPreferredToATimeThatCouldPageToo() {
    library.serve(
        call -> {
          Instant from = Instant.parse(call.query("from", ""));
          List<Book> rest =
              books.stream()
                  .filter(book -> book.id() > number(call, "after_id", 0))
                  .filter(book -> !book.shelved().isBefore(from))
                  .toList();
          return Reply.json(json(slice(rest, 0, 20)));
        });

    assertProven(
        "URL/books?from=2020-01-01T00:00:00Z", "Send the last record's id back as after_id");
  }

  @Test
  void aTokenOfDigitsStaysTextInABody() {
    library.serve(
        call -> {
          if (!(bodyOf(call).getOrDefault("after", "0") instanceof String after)) {
            return Reply.status(400, "{}");
          }
          int end = Integer.parseInt(after) + 20;
          return Reply.json(
              "{'books': %s, 'after': %s}"
                  .formatted(
                      json(slice(books, end - 20, 20)),
                      end < books.size() ? "'" + end + "'" : null));
        });

    assertProven("curl URL/books/search --json '{\"q\": \"x\"}'", "Send after back as after");
  }

  @Test
  void aNameThatAProbeRuledOutIsNotGuessedWhenTheProbesRunOut() {
    library.serve(call -> Reply.json(json(slice(books, 0, number(call, "limit", 20)))));

    ProposedConnector draft =
        library
            .sample("URL/books?limit=20&page=1", new ProbeOptions(3, false))
            .propose(Choices.NONE, "");

    assertThat(chosen(draft, Topic.PAGINATOR).label()).isEqualTo("One page only");
  }

  @Test
  void oneOfTwoListsIsNotProvenUnlessItPages() {
    library.serve(call -> Reply.json("{'left': %1$s, 'right': %1$s}".formatted(json(books))));

    assertThat(Library.question(library.draft("URL/books"), Topic.RECORD_PATH).proposals())
        .noneMatch(Proposal::proven);
  }

  @Test
  void aNameIsFoundInAnotherStyleThanTheRequestsOwn() {
    library.serve(
        call ->
            Reply.json(
                json(
                    slice(
                        books.stream()
                            .filter(book -> book.id() > number(call, "since_id", 0))
                            .toList(),
                        0,
                        number(call, "pageSize", 10)))));

    assertProven("URL/books?pageSize=12", "Send the last record's id back as since_id");
  }

  private void assertProven(String command, String label) {
    ProposedConnector draft = library.draft(command);
    Proposal paging = chosen(draft, Topic.PAGINATOR);
    assertThat(paging.label()).as(paging.evidence()).isEqualTo(label);
    assertThat(paging.proven()).as(paging.evidence()).isTrue();
    library.assertReadsAll(folder, draft);
  }

  private static Map<String, Object> bodyOf(Call call) {
    return Values.objectOrEmpty(Documents.parse(call.body(), "body").value());
  }
}
