package dev.headwater.tools.draft;

import dev.headwater.http.Transport;
import dev.headwater.time.Ticker;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.draft.StreamProposals.Applied;
import dev.headwater.tools.draft.plan.DescribedPaging;
import dev.headwater.tools.draft.plan.DescribedPaging.Kind;
import dev.headwater.tools.draft.plan.DescribedRequest;
import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.probe.Page;
import dev.headwater.tools.draft.probe.RecordSources;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is known of a described endpoint: from the description alone, or from probes too. */
public final class DescribedSample {
  // These end by themselves if a response has no link or token.
  private static final Set<Kind> SAFE_TO_ASSUME = Set.of(Kind.LINK_HEADER, Kind.URL, Kind.TOKEN);

  /**
   * What a description says of an endpoint.
   *
   * @param example a value that fits the response's schema
   * @param isSingle whether the response is one record, whatever lists it holds
   * @param parameters those of the query, each with an example or empty text
   */
  public record Description(
      String resource,
      @Nullable Object example,
      boolean isSingle,
      Map<String, String> parameters,
      DescribedPaging paging) {}

  /**
   * What the probes are sent with.
   *
   * @param values the test values
   * @param parents the values of some parent records, of which one with children is probed. A
   *     stream without a parent has one empty map
   */
  public record Probing(
      Transport transport,
      int maxProbes,
      Consumer<Probe> listener,
      Map<String, @Nullable Object> values,
      List<Map<String, Object>> parents) {}

  /**
   * What probes came to.
   *
   * @param sample null if the answer had no records to learn from
   * @param parent the values of the parent record that was probed
   */
  public record Probed(int status, @Nullable DescribedSample sample, Map<String, Object> parent) {}

  private final Description description;
  private final StreamProposals proposals;
  private final boolean pagesAsDescribed;
  private final Applied applied;

  private DescribedSample(
      Description description, StreamProposals proposals, boolean pagesAsDescribed) {
    this.description = description;
    this.proposals = proposals;
    this.pagesAsDescribed = pagesAsDescribed;
    ManifestDraft scratch = new ManifestDraft("");
    applied = writeInto(scratch, scratch.addStream(description.resource()));
  }

  /** Sends no request. */
  public static DescribedSample guess(Description description) {
    StreamProposals proposals =
        StreamProposals.described(
            description.example(),
            description.paging().kind() == Kind.LINK_HEADER,
            description.resource(),
            description.parameters());
    return new DescribedSample(description, proposals, true);
  }

  /**
   * Sends the request, and then the probes.
   *
   * @throws IOException if the first request gets no response
   */
  public Probed probe(DescribedRequest request, Probing probing) throws IOException {
    ProbeTransport transport =
        new ProbeTransport(
            probing.transport(), probing.maxProbes(), probing.listener(), Ticker.SYSTEM);
    Map<String, Object> parent = probing.parents().get(0);
    Page page = readerOf(request, probing, parent, transport).sendOwnRequest();
    for (Map<String, Object> other : probing.parents().subList(1, probing.parents().size())) {
      boolean blamesParent = page.status() < 400 || page.status() == 404;
      if (rowsIn(page) > 1
          || !blamesParent
          || transport.probesLeft() < probing.maxProbes() / 2 + 1) {
        break;
      }
      EngineReader reader = readerOf(request, probing, other, transport);
      reader.read(Plan.of(RecordSource.WHOLE_RESPONSE), 1, "The first page of another parent");
      Page answer = transport.latest();
      if (answer != null && rowsIn(answer) > rowsIn(page)) {
        page = answer;
        parent = other;
      }
    }
    StreamProposals found =
        new StreamProposals(
            page,
            readerOf(request, probing, parent, transport),
            description.resource(),
            description.parameters(),
            false);
    transport.close();
    DescribedSample sample = new DescribedSample(description, found, false);
    return new Probed(
        page.status(), sample.records().isEmpty() ? null : sample.orPagedAsDescribed(), parent);
  }

  public RecordSource recordSource() {
    return applied.plan().records();
  }

  /** Those that the responses held, or else the example's. */
  public List<Map<String, @Nullable Object>> records() {
    return applied.records();
  }

  public List<String> notes() {
    return applied.notes();
  }

  /** Each with only the proposal that the manifest follows. */
  public List<Question> questions() {
    return applied.questions().stream()
        .map(
            question ->
                new Question(
                    question.topic(), question.chosen(), List.of(chosen(question.topic()))))
        .toList();
  }

  Applied writeInto(ManifestDraft manifest, StreamDraft stream) {
    Map<Topic, String> wanted = new EnumMap<>(Topic.class);
    if (description.isSingle()) {
      wanted.put(Topic.RECORD_PATH, Labels.idOf(RecordSource.WHOLE_RESPONSE));
    }
    if (!pagesAsDescribed) {
      return proposals.apply(new Choices(wanted, "", "", "", ""), manifest, stream);
    }
    DescribedPaging paging = description.paging();
    wanted.put(Topic.PAGINATOR, idOf(paging.kind()));
    return proposals.apply(
        new Choices(wanted, "", "", paging.parameter(), paging.field()), manifest, stream);
  }

  /** A list that fits in one page may show no paging, though a longer one will need it. */
  private DescribedSample orPagedAsDescribed() {
    Kind described = description.paging().kind();
    Proposal found = chosen(Topic.PAGINATOR);
    boolean isOpen =
        records().size() < 2
            || (found.id().equals(Labels.NONE) && SAFE_TO_ASSUME.contains(described));
    return recordSource().isList() && described != Kind.NONE && !found.proven() && isOpen
        ? new DescribedSample(description, proposals, true)
        : this;
  }

  private static String idOf(Kind kind) {
    return switch (kind) {
      case NONE -> Labels.NONE;
      case LINK_HEADER -> "link";
      case URL -> "url";
      case TOKEN -> "token";
      case LAST_RECORD -> "last-id";
      case PAGE -> "page";
      case PAGE_FROM_0 -> "page-0";
      case OFFSET -> "offset";
    };
  }

  private Proposal chosen(Topic topic) {
    Proposal chosen =
        applied.questions().stream()
            .filter(question -> question.topic() == topic)
            .map(Question::inForce)
            .findFirst()
            .orElseThrow();
    String evidence =
        "Not proven: " + description.paging().reason() + ". No probe has seen a second page.";
    return topic == Topic.PAGINATOR && pagesAsDescribed
        ? new Proposal(chosen.id(), chosen.label(), evidence, false, chosen.asks())
        : chosen;
  }

  private int rowsIn(Page page) {
    List<RecordSources.Found> found =
        page.status() < 400 ? RecordSources.in(page, description.resource()) : List.of();
    if (found.isEmpty()) {
      return 0;
    }
    // No other parent would show more of a single record, or of a text whose rows are not counted.
    RecordSource source = found.get(0).source();
    return source.isList() && source.format() == RecordSource.Format.JSON
        ? found.get(0).records().size()
        : Integer.MAX_VALUE;
  }

  /** The parent's values go in as test values, which no probe changes. */
  private static EngineReader readerOf(
      DescribedRequest request,
      Probing probing,
      Map<String, Object> parent,
      ProbeTransport transport) {
    return new EngineReader(
        (manifest, stream) -> {
          manifest.values.putAll(probing.values());
          parent.forEach((name, value) -> manifest.values.put("parent." + name, value));
          request.inputs().forEach(manifest::declare);
          new DescribedRequestWriter(
                  manifest, stream, value -> "config['parent." + value.name() + "']")
              .write(request);
        },
        transport);
  }
}
