package dev.headwater.tools.draft;

import dev.headwater.http.Transport;
import dev.headwater.time.Ticker;
import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.draft.StreamProposals.Applied;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.Page;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import okhttp3.HttpUrl;

/**
 * What a request and the probes that followed it have shown, and the connectors that can be
 * proposed from that.
 */
public final class ApiSample {
  private static final int SHOWN_RECORDS = 5;

  private final PastedRequest pasted;
  private final Page answer;
  private final StreamProposals proposals;
  private final List<String> notes;

  private ApiSample(
      PastedRequest pasted, Page answer, StreamProposals proposals, List<String> notes) {
    this.pasted = pasted;
    this.answer = answer;
    this.proposals = proposals;
    this.notes = notes;
  }

  /**
   * Sends the request, and then the probes. An interruption during the probes ends them, and the
   * sample has what was known by then.
   *
   * @param listener hears of each request when its answer has come, on another thread
   * @throws IOException if the user's own request gets no response
   */
  public static ApiSample take(
      PastedRequest pasted, Transport transport, ProbeOptions options, Consumer<Probe> listener)
      throws IOException {
    return take(pasted, transport, options, listener, Ticker.SYSTEM);
  }

  static ApiSample take(
      PastedRequest pasted,
      Transport network,
      ProbeOptions options,
      Consumer<Probe> listener,
      Ticker ticker)
      throws IOException {
    List<Slot> suspects = List.copyOf(pasted.suspects().keySet());
    HeldProbes shown = new HeldProbes(listener, !suspects.isEmpty());
    ProbeTransport transport = new ProbeTransport(network, options.maxProbes(), shown, ticker);
    EngineReader reader = readerOf(pasted, transport);
    Page answer = reader.sendOwnRequest();
    boolean tooLarge = transport.wasTooLarge();
    boolean mayCheck =
        answer.status() < 400
            && (options.repeatPost() || StreamProposals.isSafeToRepeat(answer, pasted.resource()));
    List<Slot> credentials = mayCheck ? new CredentialProbes(reader).among(suspects) : List.of();
    PastedRequest checked = pasted.withCredentials(credentials);
    shown.release();
    StreamProposals proposals =
        new StreamProposals(
            answer,
            readerOf(checked, transport),
            checked.resource(),
            Map.of(),
            options.repeatPost());
    transport.close();
    List<String> notes = new ArrayList<>(pasted.notes());
    credentials.forEach(
        slot ->
            notes.add(
                "The API refused a request without " + slot + ", so its value is a secret input."));
    if (!proposals.isReadable()) {
      notes.add(whyNoRecords(answer.status(), tooLarge));
    }
    return new ApiSample(checked, answer, proposals, notes);
  }

  private static EngineReader readerOf(PastedRequest pasted, ProbeTransport transport) {
    return new EngineReader(
        (manifest, stream) -> {
          manifest.requester.put("url_base", originOf(pasted));
          pasted.describe(manifest, stream);
          pasted.authentications(200, null).get(0).effect().accept(manifest, stream);
        },
        transport);
  }

  /** The status of the answer to the user's own request. */
  public int status() {
    return answer.status();
  }

  /**
   * Whether the request is a POST that may change something, which the user has not agreed to
   * repeat.
   */
  public boolean needsConsent() {
    return proposals.needsConsent();
  }

  /**
   * Proposes a connector. It sends no request.
   *
   * @param movingOrigin a server whose address changes, and so belongs in an input
   */
  public ProposedConnector propose(Choices choices, String movingOrigin) {
    String name =
        ManifestDraft.identifier(
            choices.streamName(), ManifestDraft.identifier(proposals.resource(), "records"));
    String host = pasted.request().url().host();
    String origin = originOf(pasted);
    ManifestDraft manifest = new ManifestDraft("Reads " + host + ".");
    manifest.requester.put(
        "url_base",
        origin.equals(movingOrigin) ? manifest.input("base_url", false, origin) : origin);
    StreamDraft stream = manifest.addStream(name);
    pasted.describe(manifest, stream);
    Applied applied = proposals.apply(PagingIds.byKind(choices), manifest, stream);
    List<Question> questions = new ArrayList<>(applied.questions());
    questions.replaceAll(PagingIds::withFields);
    questions.add(authenticate(choices, manifest, stream));
    List<String> allNotes = new ArrayList<>(notes);
    allNotes.addAll(applied.notes());
    return new ProposedConnector(
        siteName(host, name),
        name,
        manifest.text(),
        questions,
        applied.records().stream().limit(SHOWN_RECORDS).map(Json::print).toList(),
        manifest.values,
        manifest.secretInputs,
        allNotes);
  }

  private Question authenticate(Choices choices, ManifestDraft manifest, StreamDraft stream) {
    List<Candidate> candidates =
        pasted.authentications(answer.status(), answer.headers().get("WWW-Authenticate"));
    Candidate chosen =
        candidates.stream()
            .filter(
                candidate -> candidate.id().equals(choices.proposals().get(Topic.AUTHENTICATION)))
            .findFirst()
            .orElse(candidates.get(0));
    chosen.effect().accept(manifest, stream);
    return new Question(
        Topic.AUTHENTICATION, chosen.id(), candidates.stream().map(Candidate::describe).toList());
  }

  private static String originOf(PastedRequest pasted) {
    HttpUrl root = pasted.request().url().newBuilder().encodedPath("/").query(null).build();
    return root.toString().replaceFirst("/$", "");
  }

  private static String siteName(String host, String otherwise) {
    return host.matches("[0-9.]+|[^.]+")
        ? otherwise
        : host.replaceFirst("^(api|www|app)\\.(?=.*\\.)", "").replaceFirst("\\.[^.]*$", "");
  }

  private static String whyNoRecords(int status, boolean tooLarge) {
    if (status >= 400) {
      boolean refused = Authentications.isRefusal(status);
      return "The API answered "
          + status
          + ", so there are no records to learn from. "
          + (refused ? "Paste a cURL command with working credentials." : "Check the URL.");
    }
    return tooLarge
        ? "The response has more than "
            + ProbeTransport.MAX_RESPONSE_MB
            + " MB. Ask for a smaller page to get proposals."
        : "The response is not JSON, JSON Lines, CSV or XML, so no records were found in it.";
  }
}
