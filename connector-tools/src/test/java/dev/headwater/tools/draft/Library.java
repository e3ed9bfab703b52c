package dev.headwater.tools.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.time.Ticker;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.testing.Reading;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A list of books on loopback, which each test serves in its own way, and drafts made from it. */
final class Library implements AutoCloseable {
  private static final Instant OPENED = Instant.parse("2023-03-01T09:00:00Z");

  /** A book is shelved every third day, and touched some weeks later. */
  record Book(int id, Instant shelved, Instant touched) {
    String title() {
      return "Book " + id;
    }

    String json() {
      return "{'id': %d, 'title': '%s', 'shelved': '%s', 'touched': '%s'}"
          .formatted(id, title(), shelved, touched);
    }
  }

  final MockApi api = new MockApi();
  final List<Book> books = new CopyOnWriteArrayList<>();
  final List<Probe> probes = new CopyOnWriteArrayList<>();
  final List<Duration> waits = new CopyOnWriteArrayList<>();

  Library() {
    growTo(53);
  }

  void growTo(int count) {
    for (int number = books.size(); number < count; number++) {
      Instant shelved = OPENED.plus(Duration.ofDays(3L * number));
      books.add(
          new Book(700 + 2 * number, shelved, shelved.plus(Duration.ofDays(number * 17L % 40))));
    }
  }

  void serve(Function<Call, Reply> answer) {
    api.on("*", answer);
  }

  static List<Book> slice(List<Book> all, long start, int size) {
    return all.stream().skip(start).limit(size).toList();
  }

  static String json(List<Book> page) {
    return join(page, Book::json, ", ", "[", "]");
  }

  static String join(
      List<Book> page, Function<Book, String> write, String between, String before, String after) {
    return page.stream().map(write).collect(Collectors.joining(between, before, after));
  }

  static int number(Call call, String name, int otherwise) {
    return Integer.parseInt(call.query(name, String.valueOf(otherwise)));
  }

  /** An opaque token for a position, as JSON: null at the end of the list. */
  String tokenAt(int position) {
    return position < books.size()
        ? "'tk" + Integer.toHexString(0xabc000 + position) + "'"
        : "null";
  }

  static int positionOf(Object token) {
    String text = String.valueOf(token);
    return text.startsWith("tk") ? Integer.parseInt(text.substring(2), 16) - 0xabc000 : 0;
  }

  /** The command has URL in place of the server's address. */
  ApiSample sample(String command, ProbeOptions options) {
    Ticker ticker =
        new Ticker() {
          @Override
          public long nanos() {
            return 0;
          }

          @Override
          public void sleep(Duration duration) {
            waits.add(duration);
          }
        };
    try (Network network = new Network(NetworkSettings.of(Map.of()))) {
      return ApiSample.take(
          PastedRequest.parse(command.replace("URL", api.url())),
          network,
          options,
          probes::add,
          ticker);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  ProposedConnector draft(String command) {
    return sample(command, ProbeOptions.DEFAULT).propose(Choices.NONE, "");
  }

  static Reading read(Path folder, ProposedConnector draft, String... arguments) {
    return Drafts.lintAndRead(folder, draft.text(), draft.values(), arguments);
  }

  /** Fails unless the unedited draft passes lint and reads each book once, without a warning. */
  Reading assertReadsAll(Path folder, ProposedConnector draft) {
    Reading reading = read(folder, draft);
    List<String> titles = new ArrayList<>(reading.values(draft.streamName(), "title"));
    assertThat(titles)
        .as(draft.text())
        .containsExactlyInAnyOrderElementsOf(books.stream().map(Book::title).toList());
    assertThat(reading.out()).doesNotContain("\"WARN\"");
    return reading;
  }

  static Question question(ProposedConnector draft, Topic topic) {
    return draft.questions().stream()
        .filter(question -> question.topic() == topic)
        .findFirst()
        .orElseThrow();
  }

  static Proposal chosen(ProposedConnector draft, Topic topic) {
    Question question = question(draft, topic);
    return question.proposals().stream()
        .filter(proposal -> proposal.id().equals(question.chosen()))
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() {
    api.close();
  }
}
