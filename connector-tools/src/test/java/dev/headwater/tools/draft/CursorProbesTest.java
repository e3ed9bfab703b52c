package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.Library.chosen;
import static dev.headwater.tools.draft.Library.json;
import static dev.headwater.tools.draft.Library.number;
import static dev.headwater.tools.draft.Library.positionOf;
import static dev.headwater.tools.draft.Library.slice;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.Library.Book;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.testing.Reading;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drafts from an API that may filter, and resumes with the draft after a book was edited. */
class CursorProbesTest {
  @AutoClose private final Library library = new Library();
  private final List<Book> books = library.books;
  @TempDir private Path folder;

  private static final String SINCE = "URL/books?fresher=2020-01-01T00:00:00Z";

  @ParameterizedTest
  @CsvSource({"0, The bound is inclusive", "1, The bound is exclusive"})
  void anObeyedFilterIsPairedWithTheFieldThatItLooksAt(int beyond, String evidence) {
    serve(
        call ->
            book ->
                !book.touched().isBefore(timeIn(call.query("fresher", "")).plusSeconds(beyond)));

    ProposedConnector draft = library.draft(SINCE);

    assertThat(chosen(draft, Topic.CURSOR).label())
        .isEqualTo("Ask for records by touched with fresher");
    assertThat(chosen(draft, Topic.CURSOR).evidence()).startsWith("Proven: ").contains(evidence);
    assertThat(resume(draft)).hasSizeLessThan(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      fresher       | true  | fresher filters by shelved, so it would miss edits to older records
      updated_since | true  | updated_since filters by shelved, so it would miss edits to older records
      updated_since | false | a later updated_since changed nothing, so the API does not obey it
      """)
  void aFilterThatFindsNoEditsIsNotUsed(String name, boolean obeyed, String reason) {
    serve(call -> book -> !obeyed || !book.shelved().isBefore(timeIn(call.query(name, ""))));

    ProposedConnector draft = library.draft(SINCE.replace("fresher", name));

    assertThat(chosen(draft, Topic.CURSOR).evidence())
        .isEqualTo("Not proven: " + reason + ". Reading everything misses nothing.");
    assertThat(resume(draft)).hasSameSizeAs(books);
  }

  @Test
  void aFilterThatTheRequestLacksIsFoundWithItsFormat() {
    library.serve(
        call -> {
          String since = call.query("touched_since", "0");
          return since.matches("\\d+")
              ? Reply.json(
                  json(
                      books.stream()
                          .filter(book -> book.touched().getEpochSecond() >= Long.parseLong(since))
                          .toList()))
              : Reply.status(400, "{}");
        });

    ProposedConnector draft = library.draft("URL/books");

    assertThat(draft.text()).contains("datetime_format: \"%s\"");
    assertThat(resume(draft)).hasSizeLessThan(5);
  }

  @Test
  void aFilterInSecondsResumesThoughTheRecordsHaveMilliseconds() {
    library.serve(
        call -> {
          String since = call.query("since", "0");
          if (!since.matches("\\d+")) {
            return Reply.status(400, "{}");
          }
          List<Book> changed =
              books.stream()
                  .filter(book -> book.touched().getEpochSecond() >= Long.parseLong(since))
                  .toList();
          return Reply.json(
              Pattern.compile("'(\\d{4}-[^']+)'")
                  .matcher(json(changed))
                  .replaceAll(time -> Long.toString(timeIn(time.group(1)).toEpochMilli())));
        });

    ProposedConnector draft = library.draft("URL/books?since=1500000000");

    assertThat(draft.text()).contains("cursor_datetime_formats: [\"%s\", \"%ms\"]");
    assertThat(resume(draft)).hasSizeLessThan(5);
  }

  @Test
  void aTimeInsideAnExpressionIsReplaced() {
    serve(
        call ->
            book ->
                book.touched()
                    .isAfter(
                        timeIn(call.query("where", "").replaceAll("touched gt '|' and lent", ""))));

    assertThat(
            resume(library.draft("URL/books?where=touched+gt+%272020-01-01T00:00:00Z%27+and+lent")))
        .hasSizeLessThan(5);
  }

  @Test
  void aTimeAfterAnOperatorAndADotIsReplaced() {
    serve(call -> book -> book.touched().isAfter(timeIn(call.query("touched", "").substring(3))));

    assertThat(resume(library.draft("URL/books?touched=gt.2020-01-01T00:00:00Z")))
        .hasSizeLessThan(5);
  }

  @Test
  void theEndOfARangeMovesAndALimitedRangeIsReadInWindows() {
    library.serve(
        call -> {
          Instant from = timeIn(call.query("from", "") + "T00:00:00Z");
          Instant until = timeIn(call.query("until", "") + "T00:00:00Z");
          return Duration.between(from, until).toDays() > 200
              ? Reply.status(400, "{}")
              : Reply.json(
                  json(
                      books.stream()
                          .filter(
                              book ->
                                  !book.touched().isBefore(from) && book.touched().isBefore(until))
                          .toList()));
        });

    ProposedConnector draft = library.draft("URL/books?from=2023-01-01&until=2023-06-20");

    assertThat(draft.text()).contains("step: P170D");
    assertThat(resume(draft)).hasSizeLessThan(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'title': '%s'}", "{'title': '%s', 'due': '2030-01-01'}"})
  void aLimitedRangeIsReadToNowEvenIfNoCursorFitsTheRecords(String shape) {
    library.serve(
        call -> {
          Instant from = timeIn(call.query("from", "") + "T00:00:00Z");
          Instant until = timeIn(call.query("until", "") + "T00:00:00Z");
          List<Book> within =
              books.stream()
                  .filter(book -> !book.shelved().isBefore(from) && book.shelved().isBefore(until))
                  .toList();
          return Duration.between(from, until).toDays() > 100
              ? Reply.status(400, "{}")
              : Reply.json(
                  Library.join(within, book -> shape.formatted(book.title()), ", ", "[", "]"));
        });

    ProposedConnector draft = library.draft("URL/books?from=2023-02-01&until=2023-04-20");

    assertThat(chosen(draft, Topic.CURSOR).evidence()).contains("goes through all of them");
    assertThat(Reading.of(folder, draft.text(), draft.values()).values("books", "title"))
        .containsExactlyInAnyOrderElementsOf(books.stream().map(Book::title).toList());
  }

  @Test
  void aFilterByATimeThatTheRecordsHideIsNotUsed() {
    library.growTo(120);
    library.serve(
        call -> {
          Instant since = timeIn(call.query("fresher", ""));
          List<Book> all = books.stream().filter(book -> !book.shelved().isBefore(since)).toList();
          List<Book> page = slice(all, number(call, "offset", 0), 30);
          return Reply.json(json(page).replaceAll("'shelved': '[^']*', 'touched'", "'updated_at'"));
        });

    assertThat(resume(library.draft(SINCE))).hasSameSizeAs(books);
  }

  @Test
  void aFilterIsNotProvenToFindEditsWhileNoRecordHasOne() {
    books.replaceAll(book -> new Book(book.id(), book.shelved(), book.shelved()));
    library.serve(
        call -> {
          Instant since = timeIn(call.query("updated_since", ""));
          return Reply.json(
              json(books.stream().filter(book -> !book.touched().isBefore(since)).toList())
                  .replace("touched", "updated_at"));
        });

    assertThat(
            chosen(library.draft(SINCE.replace("fresher", "updated_since")), Topic.CURSOR)
                .evidence())
        .startsWith("Not proven: ")
        .endsWith("none shows whether updated_since filters by updated_at or by shelved.");
  }

  @ParameterizedTest
  @CsvSource({
    "action, Ask for records by shelved",
    "status, Read everything",
    "note, Read everything"
  })
  void aTimeOfCreationServesOnlyRecordsThatTellWhatHappened(String field, String label) {
    library.serve(
        call -> {
          Instant since = timeIn(call.query("fresher", ""));
          return Reply.json(
              json(books.stream().filter(book -> !book.shelved().isBefore(since)).toList())
                  .replaceAll("'touched': '[^']*'", "'" + field + "': 'lent'"));
        });

    Proposal cursor = chosen(library.draft(SINCE), Topic.CURSOR);

    assertThat(cursor.label()).startsWith(label);
    assertThat(cursor.proven()).isFalse();
  }

  @Test
  void aListThatIfModifiedSinceFiltersGetsACursor() {
    serve(
        call -> {
          String since = call.headers().get("If-Modified-Since");
          return book ->
              since == null
                  || book.touched().isAfter(RFC_1123_DATE_TIME.parse(since, Instant::from));
        });

    assertThat(
            resume(
                library.draft(
                    "curl URL/books -H 'If-Modified-Since: Wed, 01 Jan 2020 00:00:00 GMT'")))
        .hasSizeLessThan(5);
  }

  @Test
  void aChangeFeedResumesFromItsTokenAndMarksDeletions() {
    library.serve(
        call -> {
          int start = positionOf(call.query("since"));
          List<Book> page = slice(books, start, number(call, "limit", 100));
          String results = json(page).replace("'id': 806,", "'id': 806, 'deleted': true,");
          return Reply.json(
              "{'results': %s, 'last_seq': 'tk%x'}"
                  .formatted(results, 0xabc000 + start + page.size()));
        });
    ProposedConnector draft = library.draft("URL/books/_changes");
    String state = library.assertReadsAll(folder, draft).savedIn(folder);
    library.growTo(55);

    assertThat(Library.read(folder, draft, "--state", state).records(draft.streamName()))
        .map(record -> record.get("id") + " " + (record.get("_ab_cdc_deleted_at") != null))
        .containsExactly("806 true", "808 false");
  }

  @Test
  void withoutProbesOnlyNamesThatSpeakOfChangesAreTrusted() {
    library.serve(call -> Reply.json(json(books).replace("touched", "updated_at")));
    ProbeOptions off = new ProbeOptions(0, false);

    assertThat(Stream.of("fresher", "modified_after"))
        .map(
            name ->
                chosen(
                        library
                            .sample(SINCE.replace("fresher", name), off)
                            .propose(Choices.NONE, ""),
                        Topic.CURSOR)
                    .evidence())
        .containsExactly(
            "Not proven: it is not known by which time fresher filters, since probing is turned off. Reading everything misses nothing.",
            "Not proven: the names modified_after and updated_at suggest it, but probing is turned off.");
  }

  private void serve(Function<Call, Predicate<Book>> filter) {
    library.serve(call -> Reply.json(json(books.stream().filter(filter.apply(call)).toList())));
  }

  /** Edits an old book in the very second of the saved cursor. Returns what the next read gets. */
  private List<String> resume(ProposedConnector draft) {
    String state = library.assertReadsAll(folder, draft).savedIn(folder);
    Instant newest = books.stream().map(Book::touched).max(Instant::compareTo).orElseThrow();
    books.set(1, new Book(books.get(1).id(), books.get(1).shelved(), newest));
    List<String> titles = Library.read(folder, draft, "--state", state).values("books", "title");
    assertThat(titles).contains(books.get(1).title());
    return titles;
  }

  private static Instant timeIn(String text) {
    return text.isEmpty() ? Instant.EPOCH : Instant.parse(text);
  }
}
