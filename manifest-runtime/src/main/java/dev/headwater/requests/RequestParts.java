package dev.headwater.requests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import dev.headwater.value.Json;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Collects what the components of a stream put into one request, and refuses a clash. */
public final class RequestParts {
  public static final String FORM = "application/x-www-form-urlencoded";
  private static final Pattern HEADER_NAME = Pattern.compile("[!-9;-~]+");

  private final Map<InjectInto, Map<String, @Nullable Object>> places =
      new EnumMap<>(InjectInto.class);
  private String path = "";
  private String text = "";
  private String token = "";

  /** JSON objects under one name merge. Anything else may be set once. */
  public void add(InjectInto place, String name, @Nullable Object value, Location location) {
    merge(place, at(place), name, Values.copy(value), location);
  }

  public void addAll(InjectInto place, Map<String, @Nullable Object> values, Location location) {
    values.forEach((name, value) -> add(place, name, value, location));
  }

  /** Takes from other parts what these do not set themselves. */
  public void fillFrom(RequestParts others) {
    others.places.forEach((place, values) -> fill(at(place), values));
    path = path.isEmpty() ? others.path : path;
  }

  public void addAll(RequestParts others, Location location) {
    others.places.forEach((place, values) -> addAll(place, values, location));
    path = others.path.isEmpty() ? path : others.path;
  }

  void replacePath(String replacement) {
    path = replacement;
  }

  public boolean hasPath() {
    return !path.isEmpty();
  }

  /** The path that takes the requester's place, or empty. */
  public String path() {
    return path;
  }

  /** What goes into one place. */
  public Map<String, @Nullable Object> valuesAt(InjectInto place) {
    return Collections.unmodifiableMap(at(place));
  }

  /** Sets these headers in a finished request, and those of these parameters that it has. */
  public Request renewIn(Request request, Location location) {
    Headers.Builder headers = request.headers().newBuilder();
    at(InjectInto.HEADER).forEach((name, value) -> setHeader(headers, name, value, location));
    HttpUrl.Builder url = request.url().newBuilder();
    at(InjectInto.REQUEST_PARAMETER)
        .forEach(
            (name, value) -> {
              if (request.url().queryParameter(name) != null
                  && !holds(request.url(), name, textsOf(value))) {
                url.removeAllQueryParameters(name);
                textsOf(value).forEach(item -> url.addQueryParameter(name, item));
              }
            });
    return request.withUrl(url.build()).withHeaders(headers.build());
  }

  void setText(String body) {
    text = body;
  }

  /** Remembers the obtained token that these parts carry, however a template spelled it. */
  public void noteToken(String obtained) {
    token = obtained;
  }

  public String token() {
    return token;
  }

  /** The media type that a header declares, or empty. */
  String contentType() {
    String type = "";
    for (Map.Entry<String, @Nullable Object> header : at(InjectInto.HEADER).entrySet()) {
      if (header.getKey().equalsIgnoreCase("Content-Type")) {
        type = Python.str(header.getValue()).split(";", -1)[0].strip().toLowerCase(Locale.ROOT);
      }
    }
    return type;
  }

  public boolean declaresJson() {
    String type = contentType();
    return type.endsWith("/json") || type.endsWith("+json");
  }

  /** Sends a form's fields as a JSON object if the headers say that the body is one. */
  public void encodeFormAsDeclared(Location location) {
    if (declaresJson()) {
      at(InjectInto.BODY_DATA).values().removeIf(Objects::isNull);
      addAll(InjectInto.BODY_JSON, at(InjectInto.BODY_DATA), location);
      places.remove(InjectInto.BODY_DATA);
    }
  }

  /** Leaves out each parameter and each part of the body that holds a secret. */
  void removeSecrets(Predicate<String> holdsSecret) {
    for (InjectInto place :
        List.of(InjectInto.REQUEST_PARAMETER, InjectInto.BODY_DATA, InjectInto.BODY_JSON)) {
      removeSecrets(at(place), holdsSecret);
    }
    text = holdsSecret.test(text) ? "" : text;
  }

  private static void removeSecrets(
      Map<String, @Nullable Object> values, Predicate<String> holdsSecret) {
    for (Object value : values.values()) {
      Map<String, @Nullable Object> inner = Values.asObject(value);
      if (inner != null) {
        removeSecrets(inner, holdsSecret);
      }
    }
    values.values().removeIf(value -> holdsSecret.test(Python.str(value)));
  }

  /** Assembles the request. */
  public Request build(String method, HttpUrl url, Location location) {
    Map<String, @Nullable Object> form = at(InjectInto.BODY_DATA);
    Map<String, @Nullable Object> json = at(InjectInto.BODY_JSON);
    if ((form.isEmpty() ? 0 : 1) + (json.isEmpty() ? 0 : 1) + (text.isEmpty() ? 0 : 1) > 1) {
      throw Failure.system(location, "a request has one body: a form, JSON or text, not several");
    }
    Headers.Builder headers = new Headers.Builder();
    String body = text;
    if (!json.isEmpty()) {
      headers.set("Content-Type", "application/json");
      body = Json.print(json);
    } else if (!form.isEmpty()) {
      headers.set("Content-Type", FORM);
      body = encode(form);
    }
    if (!url.username().isEmpty()) {
      headers.set(
          "Authorization", okhttp3.Credentials.basic(url.username(), url.password(), UTF_8));
    }
    at(InjectInto.HEADER).forEach((name, value) -> setHeader(headers, name, value, location));
    return new Request(method, withQuery(url, location), headers.build(), body);
  }

  private HttpUrl withQuery(HttpUrl url, Location location) {
    Map<String, @Nullable Object> parameters = new LinkedHashMap<>();
    for (var parameter : at(InjectInto.REQUEST_PARAMETER).entrySet()) {
      String name = parameter.getKey();
      if (parameter.getValue() instanceof Map<?, ?>) {
        throw Failure.system(location, "the parameter \"" + name + "\" cannot be an object");
      } else if (!holds(url, name, textsOf(parameter.getValue()))) {
        parameters.put(name, parameter.getValue());
      }
    }
    String added = encode(parameters);
    String own = requireNonNullElse(url.encodedQuery(), "");
    String query = own.isEmpty() || added.isEmpty() ? own + added : own + "&" + added;
    return url.newBuilder().encodedQuery(query.isEmpty() ? null : query).fragment(null).build();
  }

  /** A next-page URL often repeats the parameters that the manifest also sets, in any order. */
  private static boolean holds(HttpUrl url, String name, List<String> texts) {
    List<@Nullable String> held = url.queryParameterValues(name);
    return texts.size() == 1
        ? texts.get(0).equals(url.queryParameter(name))
        : new HashSet<>(held).equals(new HashSet<>(texts));
  }

  private static String encode(Map<String, @Nullable Object> values) {
    StringJoiner pairs = new StringJoiner("&");
    values.forEach(
        (name, value) ->
            textsOf(value).forEach(text -> pairs.add(Urls.encode(name) + "=" + Urls.encode(text))));
    return pairs.toString();
  }

  /** The values that a parameter is sent with. */
  private static List<String> textsOf(@Nullable Object value) {
    // A list of objects cannot go out as a repeated parameter without losing its values.
    if (value instanceof List<?> items && items.stream().noneMatch(Map.class::isInstance)) {
      return items.stream().flatMap(item -> textsOf(item).stream()).toList();
    } else if (value == null) {
      return List.of();
    }
    boolean nested = value instanceof List<?> || value instanceof Map<?, ?>;
    return List.of(nested ? Json.print(value) : Python.str(value));
  }

  private static void setHeader(
      Headers.Builder headers, String name, @Nullable Object value, Location location) {
    String text = Python.str(value).strip();
    if (!HEADER_NAME.matcher(name).matches()) {
      throw Failure.config(location, "\"" + name + "\" is not a valid header name");
    }
    if (text.chars().anyMatch(character -> character < ' ' && character != '\t')) {
      throw Failure.config(
          location, "the header " + name + " holds a line break or a control character");
    }
    headers.removeAll(name).addUnsafeNonAscii(name, text);
  }

  private Map<String, @Nullable Object> at(InjectInto place) {
    return places.computeIfAbsent(place, unused -> new LinkedHashMap<>());
  }

  private static void merge(
      InjectInto place,
      Map<String, @Nullable Object> target,
      String name,
      @Nullable Object value,
      Location location) {
    Map<String, @Nullable Object> present = Values.asObject(target.get(name));
    Map<String, @Nullable Object> added = Values.asObject(value);
    boolean json = place == InjectInto.BODY_JSON;
    if (!target.containsKey(name)) {
      target.put(name, value);
    } else if (json && present != null && added != null) {
      added.forEach((key, item) -> merge(place, present, key, item, location));
    } else if (!json || !Python.equal(target.get(name), value)) {
      throw Failure.system(
          location, "two parts of the manifest set \"" + name + "\" in " + place + "; remove one");
    }
  }

  private static void fill(
      Map<String, @Nullable Object> target, Map<String, @Nullable Object> source) {
    source.forEach(
        (name, value) -> {
          Map<String, @Nullable Object> present = Values.asObject(target.putIfAbsent(name, value));
          if (present != null) {
            fill(present, Values.objectOrEmpty(value));
          }
        });
  }
}
