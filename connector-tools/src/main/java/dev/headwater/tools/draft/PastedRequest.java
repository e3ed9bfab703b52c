package dev.headwater.tools.draft;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import dev.headwater.secret.Secrets;
import dev.headwater.tools.curl.CurlCommand;
import dev.headwater.tools.curl.CurlCommand.AwsSignature;
import dev.headwater.tools.curl.CurlCommand.ClientCertificate;
import dev.headwater.tools.draft.Credentials.Evidence;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.value.Json;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Scalars;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A request taken apart into what a manifest may hold and the credentials that it may not. */
public final class PastedRequest {
  static final String FORM = "application/x-www-form-urlencoded";

  /** A header or a query parameter that an authenticator could send. */
  private record Place(boolean isHeader, String name, Evidence evidence) {}

  private final CurlCommand command;
  private final @Nullable Login login;
  private final Request request;
  private final Map<String, @Nullable Object> query;
  private final Map<String, @Nullable Object> form;
  private final Map<String, @Nullable Object> json;
  private final Map<String, @Nullable Object> headers = new LinkedHashMap<>();
  private final Credentials credentials = new Credentials();
  private final Secrets secrets;
  private final @Nullable Candidate authentication;

  /** Takes the command's request, with the login in it if there is one. */
  public PastedRequest(CurlCommand command, @Nullable Login login) {
    this(command, login, Map.of(), new Secrets());
  }

  private PastedRequest(
      CurlCommand command, @Nullable Login login, Map<Slot, String> known, Secrets secrets) {
    this.command = command;
    this.login = login;
    this.secrets = secrets;
    request = login == null ? command.request() : login.applyTo(command.request());
    query = pairsOf(request.url());
    json = objectIn(request.body());
    String type = requireNonNullElse(request.headers().get("Content-Type"), "");
    boolean isForm = type.startsWith(FORM) && request.body().matches("[\\w.%$\\[\\]-]+=.*");
    form =
        isForm
            ? pairsOf(Urls.PLACEHOLDER.newBuilder().encodedQuery(request.body()).build())
            : Map.of();
    request.headers().names().forEach(name -> headers.put(name, request.headers().get(name)));
    // The engine declares these types itself, and JSON is declared a form only by cURL's default.
    if ((isForm || !json.isEmpty()) && (type.equals(FORM) || type.equals("application/json"))) {
      headers.keySet().removeIf(name -> name.equalsIgnoreCase("Content-Type"));
    }
    if (login != null && login.method() != Login.Method.BASIC) {
      credentials.add(login.name(), login.secret());
    }
    known.forEach((slot, value) -> credentials.add(slot.lastName(), value));
    List<Place> places = findCredentials();
    AwsSignature signature = login == null ? command.signature() : null;
    authentication =
        signature == null ? takeAuthentication(places) : Authentications.aws(signature);
    hideCredentials();
  }

  /** Reads a URL or a cURL command that names no variable and no file. */
  public static PastedRequest parse(String command) {
    return new PastedRequest(CurlCommand.parse(command, placeholder -> null), null);
  }

  public Request request() {
    return request;
  }

  /** The credentials in the request, for masking it and its response. */
  public Secrets secrets() {
    return secrets;
  }

  public boolean hasCredentials() {
    return !secrets.values().isEmpty();
  }

  /** What the user should know about the command itself. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(command.notes());
    notes.addAll(RequestNotes.of(request, json, !form.isEmpty()));
    return notes;
  }

  /**
   * The values that stay in the manifest, though only the API can tell that they sign nobody in.
   */
  Map<Slot, String> suspects() {
    Map<Slot, String> suspects = new LinkedHashMap<>();
    addSuspects(Slot.Place.HEADER, headers, suspects);
    suspects.keySet().removeIf(slot -> Credentials.isDescriptiveHeader(slot.name()));
    addSuspects(Slot.Place.QUERY, query, suspects);
    addSuspects(Slot.Place.FORM, form, suspects);
    addSuspects(Slot.Place.JSON, json, suspects);
    return suspects;
  }

  private void addSuspects(
      Slot.Place place, Map<String, @Nullable Object> pairs, Map<Slot, String> suspects) {
    NestedValues.flatten(pairs)
        .forEach(
            (path, value) -> {
              Slot slot = new Slot(place, List.copyOf(path), null);
              if ((value instanceof String || value instanceof Number)
                  && credentials.couldBeOne(slot.lastName(), value.toString())) {
                suspects.put(slot, value.toString());
              }
            });
  }

  /** The same request with these suspects as credentials, which this one's secrets mask too. */
  PastedRequest withCredentials(List<Slot> slots) {
    Map<Slot, String> known = suspects();
    known.keySet().retainAll(slots);
    return new PastedRequest(command, login, known, secrets);
  }

  /** The last step of the path that is a word, such as orders. */
  String resource() {
    return request.url().pathSegments().stream()
        .map(step -> step.replaceFirst("\\.(jsonl?|ndjson|csv|xml)$", ""))
        .filter(step -> step.matches("(?!v[0-9]|list$|search$)[A-Za-z][A-Za-z_.-]*"))
        .filter(step -> !credentials.occurIn(step))
        .reduce((first, second) -> second)
        .orElse("records");
  }

  /** The ways to sign in, given the API's answer. The request's own comes first. */
  List<Candidate> authentications(int status, @Nullable String challenge) {
    return Authentications.propose(authentication, hasCredentials(), status, challenge);
  }

  /** Writes the request into a stream, with each remaining credential in an input of its own. */
  void describe(ManifestDraft manifest, StreamDraft stream) {
    RequestTemplates templates = new RequestTemplates(manifest, credentials.found());
    // The engine leaves out a parameter without a value, so a switch such as ?versions stays here.
    String switches = String.join("&", switches());
    String path = request.url().encodedPath() + (switches.isEmpty() ? "" : "?" + switches);
    stream.requester.put("path", templates.text(path));
    if (!request.method().equals("GET")) {
      stream.requester.put("http_method", request.method());
    }
    if (hasTextBody()) {
      stream.requester.put("request_body_data", templates.text(request.body()));
    }
    stream.headers.putAll(templates.pairs(headers, value -> false));
    stream.query.putAll(templates.pairs(query, PastedRequest::isTextOrList));
    stream.formBody.putAll(templates.pairs(form, PastedRequest::isTextOrList));
    stream.jsonBody.putAll(templates.pairs(json, value -> true));
    ClientCertificate certificate = command.certificate();
    if (certificate != null) {
      manifest.requester.put(
          "client_certificate", Authentications.certificate(certificate, manifest));
    }
  }

  private List<Place> findCredentials() {
    command.variables().forEach(credentials::examineVariable);
    List<Place> places = new ArrayList<>();
    headers.forEach(
        (name, value) ->
            places.add(
                new Place(true, name, credentials.examineHeader(name, String.valueOf(value)))));
    query.forEach(
        (name, value) -> {
          if (value instanceof String text) {
            places.add(new Place(false, name, credentials.examineParameter(name, text)));
          }
        });
    for (Map<String, @Nullable Object> part : List.of(query, form, json)) {
      Scalars.forEach(part, (name, value) -> credentials.examineParameter(name, value.toString()));
    }
    switches().forEach(name -> credentials.examineText("query_secret", name));
    credentials.examinePath(request.url().encodedPathSegments());
    if (hasTextBody()) {
      credentials.examineText("body_secret", request.body());
    }
    return places;
  }

  /** Removes the likeliest credential from the headers or the query, if they have one. */
  private @Nullable Candidate takeAuthentication(List<Place> places) {
    Place place =
        places.stream()
            .filter(candidate -> candidate.evidence().compareTo(Evidence.UNSURE) < 0)
            .min(Comparator.comparing(Place::evidence))
            .orElse(null);
    if (place == null) {
      return null;
    }
    String name = place.name();
    return place.isHeader()
        ? Authentications.fromHeader(name, String.valueOf(headers.remove(name)), secrets)
        : Authentications.apiKey(
            false, name, "", String.valueOf(query.remove(name)), "the URL has " + name);
  }

  /** A server may also quote a part of a credential, such as one cookie of several. */
  private void hideCredentials() {
    for (String credential : credentials.found().keySet()) {
      secrets.add(credential);
      secrets.add(SecretShapes.randomWordsIn(credential));
    }
    AwsSignature signature = command.signature();
    if (signature != null) {
      secrets.add(
          Arrays.asList(signature.keyId(), signature.secretKey(), signature.sessionToken()));
    }
    ClientCertificate certificate = command.certificate();
    if (certificate != null) {
      secrets.add(Arrays.asList(certificate.key(), certificate.passphrase()));
    }
  }

  private boolean hasTextBody() {
    return json.isEmpty() && form.isEmpty() && !request.body().matches("\\s*(\\{\\s*})?\\s*");
  }

  /** The query's parameters that have no equals sign, as they were written. */
  private List<String> switches() {
    return Arrays.stream(requireNonNullElse(request.url().encodedQuery(), "").split("&", -1))
        .filter(part -> !part.isEmpty() && !part.contains("="))
        .toList();
  }

  private static boolean isTextOrList(@Nullable Object value) {
    return value instanceof String || value instanceof List<?>;
  }

  private static Map<String, @Nullable Object> pairsOf(HttpUrl url) {
    Map<String, @Nullable Object> pairs = new LinkedHashMap<>();
    for (String name : url.queryParameterNames()) {
      List<String> values =
          url.queryParameterValues(name).stream().filter(Objects::nonNull).toList();
      if (!values.isEmpty()) {
        pairs.put(name, values.size() == 1 ? values.get(0) : values);
      }
    }
    return pairs;
  }

  private static Map<String, @Nullable Object> objectIn(String body) {
    try {
      return body.isEmpty() ? Map.of() : Values.objectOrEmpty(Json.parse(body));
    } catch (JsonProcessingException notJson) {
      return Map.of();
    }
  }
}
