package dev.headwater.tools.draft.probe;

import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.inspect.Responses;
import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Field.Origin;
import dev.headwater.tools.draft.plan.Paging.Flag;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.plan.RecordSource.Format;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** What a response holds around its records, in its body and its headers. */
final class Envelope {
  private static final int MAX_FIELDS = 300;

  private final Page page;
  private final List<String> recordPath;
  private final Map<Field, @Nullable Object> values = new LinkedHashMap<>();
  private final Map<Field, Map<String, @Nullable Object>> objects = new LinkedHashMap<>();
  private final List<HttpUrl> links = new ArrayList<>();

  Envelope(Page page, RecordSource records) {
    this.page = page;
    recordPath = records.path().stream().map(String::valueOf).toList();
    Response response = new Response(page.request(), page.status(), page.headers(), Body.of(""));
    Responses.links(response)
        .forEach((relation, link) -> addHeaderLink(relation, Values.objectOrEmpty(link)));
    boolean isDocument = records.format() == Format.JSON || records.format() == Format.XML;
    if (isDocument && !recordPath.isEmpty()) {
      collect(Values.objectOrEmpty(page.document()), List.of());
    }
    for (String name : page.headers().names()) {
      if (!name.equalsIgnoreCase("Link")
          && !Names.VOLATILE.fits(name)
          && !Names.STANDARD_HEADER.fits(name)) {
        values.put(new Field(Origin.HEADER, List.of(name)), page.headers().get(name));
      }
    }
    values.keySet().stream().map(this::urlIn).filter(Objects::nonNull).forEach(links::add);
  }

  Map<Field, @Nullable Object> values() {
    return Collections.unmodifiableMap(values);
  }

  /** The objects in the body, the outermost first. Their plain members are among the values. */
  List<Field> objectFields() {
    return List.copyOf(objects.keySet());
  }

  /** A response that echoes its request has an empty field under a missing parameter's name. */
  List<String> emptyFields() {
    return bodyFields().stream()
        .filter(
            field ->
                !has(field)
                    && !(get(field) instanceof Boolean)
                    && !Names.BACKWARDS.fits(field.name()))
        .map(Field::lastName)
        .toList();
  }

  List<Field> bodyFields() {
    return values.keySet().stream().filter(field -> field.origin() == Origin.BODY).toList();
  }

  @Nullable Object get(Field field) {
    if (field.origin() == Origin.LAST_RECORD) {
      return page.records().isEmpty() ? null : Rows.valueOf(page.lastRecord(), field.path());
    }
    return values.getOrDefault(field, objects.get(field));
  }

  /** The URL that a field holds, or null if its value is none. */
  @Nullable HttpUrl urlIn(Field field) {
    String text = String.valueOf(values.get(field));
    boolean isUrl =
        field.origin() == Origin.LINK_HEADER
            || field.origin() == Origin.LINK_LIST
            || text.matches("https?://.*|[\\w/.%-]*\\?[^=\\s]+=.*")
            || text.startsWith(firstFolder());
    return isUrl && values.get(field) != null ? page.request().url().resolve(text) : null;
  }

  /**
   * The query parameters that the response's links to its own endpoint have, with a value of each.
   */
  Map<String, String> linkedParameters() {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (HttpUrl link : links) {
      if (link.encodedPath().equals(page.request().url().encodedPath())) {
        link.queryParameterNames()
            .forEach(
                name ->
                    parameters.putIfAbsent(name, Objects.toString(link.queryParameter(name), "")));
      }
    }
    return parameters;
  }

  /** The field that says by its name whether more follows, with the value that says so. */
  @Nullable Flag flag() {
    for (Map.Entry<Field, @Nullable Object> entry : values.entrySet()) {
      String name = entry.getKey().lastName();
      Object value = entry.getValue();
      boolean more = Names.MORE.fits(name);
      if (value != null && (more || Names.LAST.fits(name))) {
        if (value instanceof Boolean) {
          return new Flag(entry.getKey(), more);
        } else if (value.equals("true") || value.equals("false")) {
          return new Flag(entry.getKey(), String.valueOf(more));
        }
      }
    }
    return null;
  }

  boolean saysMore() {
    Flag flag = flag();
    return flag != null && flag.whileMore().equals(values.get(flag.field()));
  }

  boolean has(Field field) {
    return Python.truthy(get(field));
  }

  /** Base64 can start with a slash too, so a bare path must start as the request's does. */
  private String firstFolder() {
    return "/" + page.request().url().encodedPathSegments().get(0) + "/";
  }

  private void addHeaderLink(String relation, Map<String, @Nullable Object> link) {
    HttpUrl url = page.request().url().resolve(String.valueOf(link.get("url")));
    if (relation.equals("next")) {
      values.put(Field.NEXT_LINK, link.get("url"));
    } else if (url != null) {
      links.add(url);
    }
  }

  /** The object that holds the records comes first, so that its fields win over another list's. */
  private void collect(Map<String, @Nullable Object> object, List<String> path) {
    boolean onTheWay =
        path.size() < recordPath.size() && recordPath.subList(0, path.size()).equals(path);
    String toRecords = onTheWay ? recordPath.get(path.size()) : null;
    if (toRecords != null && path.size() + 1 < recordPath.size()) {
      collect(Values.objectOrEmpty(object.get(toRecords)), longer(path, toRecords));
    }
    object.forEach(
        (key, value) -> {
          if (!key.equals(toRecords) && values.size() < MAX_FIELDS) {
            add(longer(path, key), value);
          }
        });
  }

  private void add(List<String> path, @Nullable Object value) {
    if (value instanceof Map<?, ?>) {
      objects.put(new Field(Origin.BODY, path), Values.objectOrEmpty(value));
      addLink(path, Values.objectOrEmpty(value));
      collect(Values.objectOrEmpty(value), path);
    } else if (value instanceof List<?> items && items.stream().anyMatch(Map.class::isInstance)) {
      items.forEach(item -> addLink(path, Values.objectOrEmpty(item)));
    } else {
      values.put(new Field(Origin.BODY, path), value);
    }
  }

  /** Links come as a list, each with its relation. XML gives a list of one as an object. */
  private void addLink(List<String> path, Map<String, @Nullable Object> link) {
    String relation = keyOf(link, "rel", "relation", "@rel");
    String url = keyOf(link, "href", "url", "uri", "@href");
    if (relation != null && url != null && "next".equals(link.get(relation))) {
      values.put(new Field(Origin.LINK_LIST, longer(longer(path, relation), url)), link.get(url));
    }
  }

  private static @Nullable String keyOf(Map<String, @Nullable Object> object, String... keys) {
    return Stream.of(keys).filter(object::containsKey).findFirst().orElse(null);
  }

  static <T> List<T> longer(List<T> path, T key) {
    return Stream.concat(path.stream(), Stream.of(key)).toList();
  }
}
