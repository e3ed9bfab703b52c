package dev.headwater.doubts;

import dev.headwater.decoding.BodyFormat;
import dev.headwater.decoding.HeaderView;
import dev.headwater.decoding.LazyJson;
import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a response holds around its records. It is valid while the response is open. */
final class ResponseMetadata {
  static final String LINK_HEADER = "the Link header";
  // Reading the records usually leaves an outline. Without one, a larger body is not read again.
  private static final long MAX_BYTES_READ_AGAIN = 2 << 20;
  private static final long MAX_XML_BYTES_READ_AGAIN = 64 << 10;

  private static final Pattern HEADER_PREFIX =
      Pattern.compile("^(?i)(x-)?(wp-|ms-|pagination-|paging-)?");
  private static final Set<String> ABOUT_PAGING =
      Set.of(
          "pagination",
          "paging",
          "pageinfo",
          "pager",
          "pages",
          "page",
          "pagecontext",
          "cursor",
          "cursors");
  private static final Set<String> ABOUT_THE_RESPONSE =
      Set.of("meta", "metadata", "responsemetadata", "additionaldata", "info", "links", "link");
  private static final Set<String> PAGE_PARAMETERS =
      Set.of(
          "limit",
          "offset",
          "skip",
          "page",
          "perpage",
          "pagesize",
          "currentpage",
          "startat",
          "maxresults");

  private final Response response;
  private final ExpectedResponse expected;
  private final long records;
  private final Map<String, @Nullable Object> root;

  /**
   * A value that may speak of paging.
   *
   * @param label how to name it to the user
   * @param name its key in lower case, with only the letters
   * @param keys the way to it in the body, or empty for a header
   * @param amongPaging whether it stands with others that are about paging
   */
  record Fact(
      String label, String name, @Nullable Object value, List<String> keys, boolean amongPaging) {}

  ResponseMetadata(Response response, ExpectedResponse expected, long records) {
    this.response = response;
    this.expected = expected;
    this.records = records;
    this.root = Values.objectOrEmpty(outline());
  }

  Response response() {
    return response;
  }

  /** The body's members, or none if it is no object. Lists in it may be cut short. */
  Map<String, @Nullable Object> root() {
    return root;
  }

  /** The body as JSON, short enough to hold. */
  String abridged() {
    return Json.print(
        expected.format() == BodyFormat.JSON ? AbridgedBody.jsonObjectIn(response.body()) : root);
  }

  /** Whether the whole body was taken as a record, so that its members may be that one's own. */
  boolean isTheRecord() {
    return records > 0 && !root.isEmpty() && List.of().equals(expected.path());
  }

  /** Whether the path led to one object and not to a list. */
  boolean holdsOneObject() {
    List<String> path = expected.path();
    if (records != 1
        || path == null
        || path.contains("*")
        || expected.format() != BodyFormat.JSON) {
      return false;
    }
    Object target = root;
    for (String key : path) {
      target = Values.objectOrEmpty(target).get(key);
    }
    return !root.isEmpty() && target instanceof Map<?, ?>;
  }

  /** The headers and the members beside the records that have one of these names. */
  List<Fact> facts(Set<String> names) {
    List<Fact> facts = new ArrayList<>();
    for (int i = 0; i < response.headers().size(); i++) {
      String header = response.headers().name(i);
      String name = plain(HEADER_PREFIX.matcher(header).replaceFirst(""));
      if (name.equals("link")) {
        addLinkHeader(names, facts);
      } else if (names.contains(name)) {
        facts.add(
            new Fact("the header " + header, name, response.headers().value(i), List.of(), true));
      }
    }
    List<String> path = expected.path() == null ? List.of() : expected.path();
    if (!isTheRecord() || !expected.hasKey(root)) {
      collect(root, List.of(), path, false, names, facts);
    }
    return facts;
  }

  static String plain(String key) {
    StringBuilder letters = new StringBuilder(key.length());
    for (int i = 0; i < key.length(); i++) {
      if (Character.isLetter(key.charAt(i))) {
        letters.append(Character.toLowerCase(key.charAt(i)));
      }
    }
    return letters.toString();
  }

  private void addLinkHeader(Set<String> names, List<Fact> facts) {
    for (Map.Entry<String, @Nullable Object> link :
        Values.objectOrEmpty(HeaderView.withLinks(response).get("link")).entrySet()) {
      // An API that always links on may mark the link that leads to nothing.
      boolean empty = "false".equals(Values.objectOrEmpty(link.getValue()).get("results"));
      for (String relation : link.getKey().toLowerCase(Locale.ROOT).split(" ", -1)) {
        if (names.contains(relation) && !empty) {
          facts.add(new Fact(LINK_HEADER, relation, link.getValue(), List.of(), true));
        }
      }
    }
  }

  /** It asks for a member only by name, since asking for the records would parse them again. */
  private static void collect(
      Map<String, @Nullable Object> object,
      List<String> prefix,
      List<String> toRecords,
      boolean aboutPaging,
      Set<String> names,
      List<Fact> facts) {
    String onTheWay = toRecords.isEmpty() ? null : toRecords.get(0);
    if ("*".equals(onTheWay)) {
      return;
    }
    List<String> keys = List.copyOf(object.keySet());
    List<String> plainKeys = keys.stream().map(ResponseMetadata::plain).toList();
    boolean amongPaging = aboutPaging || plainKeys.stream().anyMatch(PAGE_PARAMETERS::contains);
    for (int i = 0; i < keys.size(); i++) {
      String key = keys.get(i);
      String name = plainKeys.get(i);
      if (key.equals(onTheWay)) {
        if (toRecords.size() > 1 && !toRecords.get(1).equals("*")) {
          List<String> rest = toRecords.subList(1, toRecords.size());
          collect(
              Values.objectOrEmpty(object.get(key)),
              append(prefix, key),
              rest,
              false,
              names,
              facts);
        }
        continue;
      }
      // A member of that size is data, whatever its name.
      if (LazyJson.unparsedSize(object, key) > MAX_BYTES_READ_AGAIN) {
        continue;
      }
      if (names.contains(name)) {
        List<String> way = append(prefix, key);
        facts.add(
            new Fact("\"" + String.join(".", way) + "\"", name, object.get(key), way, amongPaging));
      }
      if (ABOUT_PAGING.contains(name) || ABOUT_THE_RESPONSE.contains(name)) {
        collect(
            byName(object.get(key)),
            append(prefix, key),
            List.of(),
            ABOUT_PAGING.contains(name) || name.equals("meta"),
            names,
            facts);
      }
    }
  }

  static List<String> append(List<String> keys, String key) {
    List<String> longer = new ArrayList<>(keys);
    longer.add(key);
    return longer;
  }

  /** Some APIs write their links as a list, each with its relation. */
  private static Map<String, @Nullable Object> byName(@Nullable Object container) {
    if (!(container instanceof List<?> items)) {
      return Values.objectOrEmpty(container);
    }
    Map<String, @Nullable Object> links = new HashMap<>();
    for (Object item : items.subList(0, Math.min(items.size(), 10))) {
      Map<String, @Nullable Object> link = Values.objectOrEmpty(item);
      if (link.getOrDefault("rel", link.get("relation")) instanceof String relation) {
        links.put(relation, link);
      }
    }
    return links;
  }

  private @Nullable Object outline() {
    Body body = response.body();
    long size = body.bytes().size();
    return switch (expected.format()) {
      case JSON -> {
        if (body.keptView() != null) {
          yield body.keptView();
        }
        yield records == 0 || size <= MAX_BYTES_READ_AGAIN ? AbridgedBody.jsonObjectIn(body) : null;
      }
      case XML ->
          records == 0 || size <= MAX_XML_BYTES_READ_AGAIN ? AbridgedBody.of(body, expected) : null;
      case JSON_LINES, CSV, OTHER -> null;
    };
  }
}
