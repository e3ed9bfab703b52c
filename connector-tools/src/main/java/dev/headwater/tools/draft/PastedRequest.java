package dev.headwater.tools.draft;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Json;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** A request taken apart into what a manifest may hold and the credentials that it may not. */
public final class PastedRequest {
  private static final Pattern SCHEME = Pattern.compile("([A-Za-z][\\w-]{0,19} +)(\\S.*)");

  private final Request request;
  private final Map<String, @Nullable Object> query;
  private final Map<String, @Nullable Object> form;
  private final Map<String, @Nullable Object> json;
  private final Map<String, @Nullable Object> headers = new LinkedHashMap<>();
  private final Secrets secrets = new Secrets();
  private final @Nullable Candidate authentication;

  private PastedRequest(Request request) {
    this.request = request;
    query = pairsOf(request.url());
    json = objectIn(request.body());
    boolean isForm = json.isEmpty() && request.body().matches("[\\w.%\\[\\]-]+=\\S*");
    form =
        isForm
            ? pairsOf(Urls.PLACEHOLDER.newBuilder().encodedQuery(request.body()).build())
            : Map.of();
    request.headers().names().forEach(name -> headers.put(name, request.headers().get(name)));
    if (!json.isEmpty() || isForm) {
      headers.keySet().removeIf(name -> name.equalsIgnoreCase("Content-Type"));
    }
    for (Map<String, @Nullable Object> part : List.of(headers, query, form, json)) {
      NestedValues.flatten(part)
          .forEach(
              (path, value) ->
                  secrets.add(isCredential(EndpointFacts.last(path), value) ? value : null));
    }
    authentication = takeAuthentication();
  }

  /**
   * Reads a URL or a cURL command. The caller sends the request, and makes an {@link ApiSample}.
   */
  public static PastedRequest parse(String command) {
    return new PastedRequest(CurlParser.parse(command));
  }

  public Request request() {
    return request;
  }

  /** The credentials in the request, for masking it and its response. */
  public Secrets secrets() {
    return secrets;
  }

  Map<String, String> parameters() {
    Map<String, String> parameters = new LinkedHashMap<>();
    List.of(query, form, json)
        .forEach(
            part -> part.forEach((name, value) -> parameters.put(name, String.valueOf(value))));
    return parameters;
  }

  /** The last step of the path that is a word, such as orders. */
  String resource() {
    return request.url().pathSegments().stream()
        .map(step -> step.replaceFirst("\\.json$", ""))
        .filter(step -> step.matches("(?!v[0-9]|list$|search$)[A-Za-z][A-Za-z_.-]*"))
        .reduce((first, second) -> second)
        .orElse("records");
  }

  List<Candidate> authentications(int status, @Nullable String challenge) {

    boolean refused = status == 401 || status == 403;
    String guess =
        refused
            ? "The API answered "
                + status
                + (challenge == null ? "." : " and asks for " + challenge.split(" ", 2)[0] + ".")
            : "Not in the request; enter it later as a test value.";
    Candidate none =
        Candidate.none(
            "No authentication",
            authentication != null
                ? "Drops the credential."
                : refused
                    ? "The API refused this."
                    : "The API answered " + status + " to the request as it is.");
    List<Candidate> usual = new ArrayList<>();
    usual.add(Authentications.bearer(null, guess));
    usual.add(Authentications.apiKey(true, "X-API-Key", "", null, guess));
    usual.add(
        challenge != null && challenge.startsWith("Basic") ? 0 : usual.size(),
        Authentications.basic(null, null, guess));
    usual.add(refused || authentication != null ? usual.size() : 0, none);
    if (authentication != null) {
      usual.removeIf(candidate -> candidate.id().equalsIgnoreCase(authentication.id()));
      usual.add(0, authentication);
    }
    return usual;
  }

  /** Writes the request into a stream, with each remaining credential in an input of its own. */
  void describe(ManifestDraft manifest, StreamDraft stream) {
    stream.requester.put("path", YamlWriter.literal(request.url().encodedPath()));
    if (!request.method().equals("GET")) {
      stream.requester.put("http_method", request.method());
    }
    if (json.isEmpty()
        && form.isEmpty()
        && !request.body().isEmpty()
        && !request.body().strip().equals("{}")) {
      boolean sensitive = SecretNames.hasAnyHint(request.body().toLowerCase(Locale.ROOT));
      stream.requester.put(
          "request_body_data",
          sensitive
              ? manifest.input("request_body", true, request.body())
              : YamlWriter.literal(request.body()));
    }
    stream.headers.putAll(templated(headers, manifest, value -> false));
    stream.query.putAll(templated(query, manifest, PastedRequest::isTextOrList));
    stream.formBody.putAll(templated(form, manifest, PastedRequest::isTextOrList));
    stream.jsonBody.putAll(templated(json, manifest, value -> true));
  }

  /** Removes the likeliest credential from the headers or the query, if they have one. */
  private @Nullable Candidate takeAuthentication() {
    String header =
        headers.keySet().stream()
            .filter(name -> isCredential(name, headers.get(name)))
            .min(
                Comparator.comparing((String name) -> !name.equalsIgnoreCase("Authorization"))
                    .thenComparing(name -> name.equalsIgnoreCase("Cookie")))
            .orElse(null);
    if (header != null) {
      return fromHeader(header, String.valueOf(headers.remove(header)));
    }
    for (String name : query.keySet()) {
      if (isCredential(name, query.get(name))) {
        String key = String.valueOf(query.remove(name));
        return Authentications.apiKey(false, name, "", key, "The URL has " + name + ".");
      }
    }
    return null;
  }

  private Candidate fromHeader(String name, String value) {
    Matcher scheme = SCHEME.matcher(value);
    if (!name.equalsIgnoreCase("Authorization") || !scheme.matches()) {
      return Authentications.apiKey(
          true, name, "", value, "The request has the header " + name + ".");
    }
    String word = scheme.group(1).strip();
    String token = scheme.group(2);
    String evidence = "The request has Authorization: " + word + ".";
    secrets.add(token);
    ByteString decoded = word.equalsIgnoreCase("Basic") ? ByteString.decodeBase64(token) : null;
    if (decoded != null && decoded.utf8().contains(":")) {
      String[] pair = decoded.utf8().split(":", 2);
      secrets.add(List.of(pair));
      return Authentications.basic(pair[0], pair[1], evidence);
    }
    return word.equalsIgnoreCase("Bearer")
        ? Authentications.bearer(token, evidence)
        : Authentications.apiKey(true, name, word + " ", token, evidence);
  }

  /**
   * The pairs as a manifest writes them.
   *
   * @param retyped the Python literals that the engine takes text for here, as "42" for a number
   */
  private static Map<String, @Nullable Object> templated(
      Map<String, @Nullable Object> pairs,
      ManifestDraft manifest,
      Predicate<@Nullable Object> retyped) {
    Map<String, @Nullable Object> templated = new LinkedHashMap<>();
    pairs.forEach(
        (name, value) ->
            templated.put(YamlWriter.literal(name), templated(name, value, manifest, retyped)));
    return templated;
  }

  private static @Nullable Object templated(
      String name,
      @Nullable Object value,
      ManifestDraft manifest,
      Predicate<@Nullable Object> retyped) {
    if (value instanceof String text && isCredential(name, text)) {
      return manifest.input(name.replaceFirst("(?i)^x-", ""), true, text);
    } else if (value instanceof String text) {
      Object literal = TemplateLanguage.literal(text);
      return YamlWriter.literal(
          !text.equals(literal) && retyped.test(literal) ? Python.repr(text) : text);
    } else if (value instanceof List<?> list) {
      return list.stream().map(item -> templated(name, item, manifest, retyped)).toList();
    }
    return value instanceof Map<?, ?>
        ? templated(Values.objectOrEmpty(value), manifest, retyped)
        : value;
  }

  private static boolean isTextOrList(@Nullable Object value) {
    return value instanceof String || value instanceof List<?>;
  }

  private static boolean isCredential(String name, @Nullable Object value) {
    return value instanceof String text
        && !text.matches("|true|false")
        && SecretNames.mayBeSecretInRequest(name);
  }

  private static Map<String, @Nullable Object> pairsOf(HttpUrl url) {
    Map<String, @Nullable Object> pairs = new LinkedHashMap<>();
    for (String name : url.queryParameterNames()) {
      List<String> values =
          url.queryParameterValues(name).stream()
              .map(value -> requireNonNullElse(value, ""))
              .toList();
      pairs.put(name, values.size() == 1 ? values.get(0) : values);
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
