package dev.headwater.tools.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.http.Redirects;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.run.Exchange;
import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.infer.SchemaInference;
import dev.headwater.value.Json;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One request with its response, and the connectors that can be proposed from them. */
public final class ApiSample {
  private static final int MAX_RESPONSE_MB = 8;
  private static final int SHOWN_RECORDS = 5;

  private final PastedRequest pasted;
  private final Headers headers;
  private final int status;
  private final List<String> notes = new ArrayList<>();
  private final @Nullable Object body;

  /** Takes what it needs from the response, which may be closed afterwards. */
  public ApiSample(PastedRequest pasted, Response response) {
    this.pasted = pasted;
    headers = response.headers();
    status = response.status();
    body = read(response, notes);
  }

  /**
   * Sends the request, and then the probes.
   *
   * @param listener hears of each request when its answer has come
   * @throws IOException if the user's own request gets no response
   */
  public static ApiSample take(
      PastedRequest pasted, Transport transport, ProbeOptions options, Consumer<Probe> listener)
      throws IOException {
    long start = System.nanoTime();
    try (Response response =
        new Redirects(transport, pasted.secrets()::occurIn).send(pasted.request())) {
      Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
      listener.accept(
          new Probe(0, "Your request", new Exchange(pasted.request(), response, "", elapsed)));
      return new ApiSample(pasted, response);
    }
  }

  /** The status of the answer to the user's own request. */
  public int status() {
    return status;
  }

  /** Whether probes were held back, since the request is a POST that may change something. */
  public boolean needsConsent() {
    return false;
  }

  /**
   * Proposes a connector. It sends no request.
   *
   * @param movingOrigin a server whose address changes, and so belongs in an input
   */
  public ProposedConnector propose(Choices choices, String movingOrigin) {
    return propose(
        choices.proposals(), choices.streamName(), choices.cursorParameter(), movingOrigin);
  }

  /**
   * Proposes a connector.
   *
   * @param choices the id of a proposal by topic. Where none applies, the likeliest is taken
   * @param streamName empty to take it from the URL
   * @param cursorParameter the query parameter that takes the cursor, or empty to guess it
   * @param movingOrigin a server whose address changes, and so belongs in an input
   */
  public ProposedConnector propose(
      Map<Topic, String> choices, String streamName, String cursorParameter, String movingOrigin) {
    String name =
        ManifestDraft.identifier(
            streamName, ManifestDraft.identifier(pasted.resource(), "records"));
    HttpUrl url = pasted.request().url();
    String origin = url.newBuilder().encodedPath("/").query(null).toString().replaceFirst("/$", "");
    ManifestDraft manifest = new ManifestDraft("Reads " + url.host() + ".");
    manifest.requester.put(
        "url_base",
        origin.equals(movingOrigin) ? manifest.input("base_url", false, origin) : origin);
    StreamDraft stream = manifest.addStream(name);
    pasted.describe(manifest, stream);

    List<RecordPath> places = RecordPath.propose(body, pasted.resource());
    List<Candidate> paths = places.stream().map(RecordPath::candidate).toList();
    RecordPath place = places.get(indexOf(choices.get(Topic.RECORD_PATH), paths));
    boolean linked = String.join(",", headers.values("Link")).matches("(?i).*rel=\"?next\\b.*");
    EndpointFacts facts = EndpointFacts.of(pasted.parameters(), body, place, linked);

    List<Question> questions = new ArrayList<>();
    for (Topic topic : Topic.values()) {
      List<Candidate> candidates =
          switch (topic) {
            case RECORD_PATH -> paths;
            case PAGINATOR -> new Paginators(facts).propose();
            case PRIMARY_KEY -> PrimaryKeys.propose(place.records(), pasted.resource());
            case CURSOR -> new Cursors(facts, cursorParameter.strip()).propose();
            case AUTHENTICATION -> pasted.authentications(status, headers.get("WWW-Authenticate"));
          };
      Candidate chosen = candidates.get(indexOf(choices.get(topic), candidates));
      chosen.effect().accept(manifest, stream);
      questions.add(
          new Question(topic, chosen.id(), candidates.stream().map(Candidate::describe).toList()));
    }
    SchemaInference schema = new SchemaInference();
    place.records().forEach(schema::add);
    stream.schema = schema.schema();
    return new ProposedConnector(
        siteName(url.host(), name),
        name,
        manifest.text(),
        questions,
        place.records().stream().limit(SHOWN_RECORDS).map(Json::print).toList(),
        manifest.values,
        manifest.secretInputs,
        List.copyOf(notes));
  }

  private static String siteName(String host, String otherwise) {
    return host.matches("[0-9.]+|[^.]+")
        ? otherwise
        : host.replaceFirst("^(api|www|app)\\.(?=.*\\.)", "").replaceFirst("\\.[^.]*$", "");
  }

  private static int indexOf(@Nullable String id, List<Candidate> candidates) {
    return Math.max(0, candidates.stream().map(Candidate::id).toList().indexOf(id));
  }

  private static @Nullable Object read(Response response, List<String> notes) {
    if (!response.isOk()) {
      boolean refused = response.status() == 401 || response.status() == 403;
      notes.add(
          "The API answered "
              + response.status()
              + ", so there are no records to learn from. "
              + (refused ? "Paste a cURL command with working credentials." : "Check the URL."));
    } else if (response.body().bytes().size() > MAX_RESPONSE_MB << 20) {
      notes.add(
          "The response has more than "
              + MAX_RESPONSE_MB
              + " MB. Ask for a smaller page to get proposals.");
    } else {
      try (InputStream text = response.body().utf8().open()) {
        return Json.parse(new String(text.readAllBytes(), UTF_8));
      } catch (IOException notJson) {
        notes.add(
            "The response is not JSON. If it is CSV, XML or JSON Lines, choose that decoder in the editor.");
      }
    }
    return null;
  }
}
