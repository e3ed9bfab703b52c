package dev.headwater.tools.draft;

import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import dev.headwater.tools.draft.ProposedConnector.Blank;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.draft.plan.Cursor;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.probe.Finding;
import dev.headwater.tools.draft.probe.Page;
import dev.headwater.tools.draft.probe.PlanReader;
import dev.headwater.tools.draft.probe.Posts;
import dev.headwater.tools.draft.probe.RecordSources;
import dev.headwater.tools.draft.probe.RecordSources.Found;
import dev.headwater.tools.draft.probe.Survey;
import dev.headwater.tools.infer.SchemaInference;
import dev.headwater.value.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/**
 * The proposals for one endpoint's records, paging, key and cursor, and the stream that they make.
 */
final class StreamProposals {
  /**
   * What has been written into a stream.
   *
   * @param records those of the chosen source that the responses held
   */
  record Applied(
      Plan plan,
      List<Question> questions,
      List<Map<String, @Nullable Object>> records,
      List<String> notes) {}

  private final Page page;
  private final PlanReader reader;
  private final String resource;
  private final Map<String, String> declared;
  private final List<Found> sources;
  private final boolean readable;
  private final boolean needsConsent;
  private final Survey survey;

  /**
   * Sends the probes.
   *
   * @param page the answer to the request as it is
   * @param declared the parameters that a description of the API names, each with an example or
   *     empty text
   * @param repeatPost whether a POST that may change something may be repeated
   */
  StreamProposals(
      Page page,
      PlanReader reader,
      String resource,
      Map<String, String> declared,
      boolean repeatPost) {
    this.page = page;
    this.reader = reader;
    this.resource = resource;
    this.declared = declared;
    List<Found> found =
        new ArrayList<>(page.status() < 400 ? RecordSources.in(page, resource) : List.of());
    if (!found.isEmpty()) {
      // The engine reads the answer again from memory, and its records are the ones that count.
      List<Page> read = reader.read(Plan.of(found.get(0).source()), 1, "Your request").pages();
      read.forEach(again -> found.set(0, new Found(found.get(0).source(), again.records())));
    }
    readable = !found.isEmpty();
    sources =
        readable ? List.copyOf(found) : List.of(new Found(RecordSource.WHOLE_RESPONSE, List.of()));
    needsConsent = !repeatPost && !isSafeToRepeat(page, resource);
    survey =
        surveyOf(
            sources.get(0),
            needsConsent
                ? reader.halted("this POST may change something, so it was not repeated")
                : reader);
  }

  /** For an endpoint that is known only from an example of its response. */
  static StreamProposals described(
      @Nullable Object example,
      boolean linksToNext,
      String resource,
      Map<String, String> declared) {
    Headers headers = linksToNext ? Headers.of("Link", "<?next>; rel=\"next\"") : Headers.of();
    Page page =
        new Page(
            new Request("GET", Urls.PLACEHOLDER, Headers.of(), ""),
            200,
            headers,
            Json.print(example),
            List.of());
    return new StreamProposals(
        page, PlanReader.offline("no request was sent"), resource, declared, false);
  }

  static boolean isSafeToRepeat(Page page, String resource) {
    return page.request().method().equals("GET")
        || Posts.isSafeToRepeat(
            page,
            RecordSources.in(page, resource).stream()
                .map(Found::source)
                .findFirst()
                .orElse(RecordSource.WHOLE_RESPONSE));
  }

  /** Whether the response is in a format that holds records. */
  boolean isReadable() {
    return readable;
  }

  String resource() {
    return survey.resource();
  }

  boolean needsConsent() {
    return needsConsent;
  }

  /**
   * Writes the chosen proposals, and the schema of the records, into a stream that has the request.
   */
  Applied apply(Choices choices, ManifestDraft manifest, StreamDraft stream) {
    List<Question> questions = new ArrayList<>();
    Asker asker = new Asker(choices, questions);
    Found source =
        asker.ask(
            Topic.RECORD_PATH,
            sources.stream().map(this::weigh).toList(),
            found -> new Shown(Labels.idOf(found.source()), Labels.of(found.source()), List.of()),
            finding -> finding);
    Survey chosen =
        source.equals(sources.get(0))
            ? survey
            : surveyOf(source, reader.halted("the probes went to other records"));
    boolean keepsPaging = !chosen.equals(survey) && pagesAlike(source.source());
    Survey paged = keepsPaging ? survey : chosen;
    Paging paging =
        asker.ask(
            Topic.PAGINATOR,
            paged.pagings(),
            value ->
                new Shown(
                    paged.presets().getOrDefault(value, Labels.idOf(value)),
                    Labels.of(value),
                    Labels.blanksOf(value)),
            finding ->
                paged.renamed(
                    finding, choices.pageParameter().strip(), choices.pageField().strip()));
    List<String> key =
        asker.ask(
            Topic.PRIMARY_KEY, chosen.primaryKeys(), StreamProposals::showKey, finding -> finding);
    Cursor cursor =
        asker.ask(
            Topic.CURSOR,
            chosen.cursors(choices.cursorParameter().strip()),
            value -> new Shown(Labels.idOf(value), Labels.of(value), Labels.blanksOf(value)),
            finding -> finding);

    Plan plan = new Plan(source.source(), paged.plan().settings(), paging, cursor, key);
    PlanWriter.write(plan, manifest, stream);
    SchemaInference schema = new SchemaInference();
    chosen.records().forEach(schema::add);
    // A feed marks only the deleted rows, and the responses may have held none.
    if (cursor instanceof Cursor.SyncToken token
        && !token.deletedFlag().isEmpty()
        && chosen.records().stream().noneMatch(record -> record.containsKey(token.deletedFlag()))) {
      schema.add(Map.of(token.deletedFlag(), true));
    }
    stream.schema = schema.schema();
    return new Applied(plan, questions, chosen.records(), chosen.notes());
  }

  /** What a response says of its next page holds for any list in it, but not what a record says. */
  private boolean pagesAlike(RecordSource source) {
    String kind = Labels.idOf(survey.pagings().get(0).value());
    return source.isList() && !List.of("last-id", "offset", Labels.NONE).contains(kind);
  }

  private Survey surveyOf(Found found, PlanReader through) {
    return new Survey(
        through, found.source(), page.withRecords(found.records()), resource, declared);
  }

  private Finding<Found> weigh(Found found) {
    int count = found.records().size();
    if (!found.source().isList()) {
      return new Finding<>(found, false, "this suits an endpoint that describes one thing");
    }
    if (count == 0) {
      return new Finding<>(found, false, "it is a list, though an empty one");
    }
    boolean isPaged = found.equals(sources.get(0)) && survey.pagings().get(0).proven();
    boolean hasRival =
        sources.stream()
            .filter(other -> !other.equals(found) && other.source().isList())
            .anyMatch(other -> !other.records().isEmpty() && !other.source().path().contains("*"));
    String reason = "the response has " + count + (count == 1 ? " record" : " records") + " there";
    return isPaged || !hasRival
        ? new Finding<>(found, true, reason)
        : new Finding<>(found, false, reason + ", but it has another list too");
  }

  private static Shown showKey(List<String> path) {
    String name = String.join(".", path);
    return path.isEmpty()
        ? new Shown(Labels.NONE, "No primary key", List.of())
        : new Shown("field:" + name, name, List.of());
  }

  private record Shown(String id, String label, List<Blank> blanks) {}

  /** Turns findings into a question, and answers it by the user's choice or with the first. */
  private record Asker(Choices choices, List<Question> questions) {
    <T> T ask(
        Topic topic,
        List<Finding<T>> findings,
        Function<T, Shown> show,
        Function<Finding<T>, Finding<T>> fillIn) {
      Map<String, Finding<T>> byId = new LinkedHashMap<>();
      findings.forEach(finding -> byId.putIfAbsent(show.apply(finding.value()).id(), finding));
      String wanted = choices.proposals().getOrDefault(topic, "");
      String id = byId.containsKey(wanted) ? wanted : byId.keySet().iterator().next();
      Finding<T> chosen = fillIn.apply(Objects.requireNonNull(byId.get(id)));
      byId.put(id, chosen);
      List<Proposal> proposals = new ArrayList<>();
      byId.forEach(
          (each, finding) -> {
            Shown shown = show.apply(finding.value());
            proposals.add(
                new Proposal(
                    each, shown.label(), finding.evidence(), finding.proven(), shown.blanks()));
          });
      questions.add(new Question(topic, id, proposals));
      return chosen.value();
    }
  }
}
