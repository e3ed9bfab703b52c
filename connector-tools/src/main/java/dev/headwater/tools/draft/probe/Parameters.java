package dev.headwater.tools.draft.probe;

import static dev.headwater.tools.draft.probe.Envelope.longer;

import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.plan.Slot.Place;
import dev.headwater.tools.draft.plan.Slot.Span;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The values in a request that a probe may change, and where it can add others. */
final class Parameters {
  private static final Pattern NAMED_NUMBER =
      Pattern.compile("([A-Za-z_]\\w*+)[\"']?(?:\\s*+[:=]\\s*+|\\s++)(\\d{1,7})(?![\\w.:/-])");
  private static final Pattern NESTED_NAME = Pattern.compile("(.+[\\[.])\\w+(]?)");
  private static final Pattern BEFORE_TIME = Pattern.compile("([\\w.]+\\W{0,6}\\w*)\\W*$");

  private final Map<Slot, @Nullable Object> values = new LinkedHashMap<>();
  private final Set<Slot> credentials = new HashSet<>();
  private final Predicate<Slot> isConstant;
  private final Place home;
  private final @Nullable Slot arguments;

  /** Also takes where the listing field of a GraphQL query can get another argument. */
  Parameters(Request request, Predicate<Slot> isConstant, @Nullable Slot arguments) {
    this.isConstant = isConstant;
    this.arguments = arguments;
    addPairs(Place.QUERY, request.url());
    Object json = Page.jsonIn(request.body());
    String type = Objects.toString(request.headers().get("Content-Type"), "");
    boolean isPost = request.method().equals("POST");
    if (json instanceof Map<?, ?>
        || (isPost && request.body().isEmpty() && type.contains("json"))) {
      home = Place.JSON;
      Values.objectOrEmpty(json).forEach((key, value) -> addJson(List.of(key), value));
    } else if (type.contains("x-www-form-urlencoded") && !request.body().isEmpty()) {
      home = Place.FORM;
      addPairs(home, Urls.PLACEHOLDER.newBuilder().encodedQuery(request.body()).build());
    } else {
      home = Place.QUERY;
    }
    for (String name : request.headers().names()) {
      String value = request.headers().get(name);
      boolean isTime = Times.formatOf(value) != null && !name.matches("(?i)date|.*version.*");
      if (isTime || Rows.count(value) >= 0) {
        add(Slot.of(Place.HEADER, name), value);
      }
    }
  }

  Map<Slot, @Nullable Object> values() {
    return Collections.unmodifiableMap(values);
  }

  @Nullable Object get(Slot slot) {
    return values.get(slot);
  }

  boolean has(Slot slot) {
    return values.containsKey(slot);
  }

  List<Slot> where(Predicate<Slot> test) {
    return values.keySet().stream().filter(test).toList();
  }

  /** Whether a new parameter can be a JSON object. */
  boolean takesObjects() {
    return home == Place.JSON && arguments == null;
  }

  List<String> names() {
    return values.keySet().stream().map(Slot::lastName).toList();
  }

  /** The slot that the user means by a name: the request's own, or else a new one. */
  Slot named(String name) {
    return where(slot -> slot.name().equals(name) || slot.toString().equals(name)).stream()
        .findFirst()
        .orElseGet(
            () ->
                home == Place.JSON
                    ? new Slot(home, List.of((Object[]) name.split("\\.", -1)), null)
                    : Slot.of(home, name));
  }

  /**
   * The slots that the request would have under these names, but for those that it has already.
   *
   * @param neighbor a slot such as the page size, beside which the API is likely to want them
   */
  List<Slot> added(Collection<String> names, @Nullable Slot neighbor) {
    List<Slot> slots = new ArrayList<>();
    for (String name : names) {
      if (arguments != null) {
        Span place = Objects.requireNonNull(arguments.span());
        Span span = new Span(name, place.text(), place.start(), place.end());
        if (name.matches("[A-Za-z_]\\w*") && !names().contains(name)) {
          slots.add(new Slot(arguments.place(), arguments.path(), span));
        }
      } else if (neighbor != null && neighbor.isPlain() && neighbor.place() != Place.HEADER) {
        List<Object> around = neighbor.path().subList(0, neighbor.path().size() - 1);
        slots.add(
            new Slot(neighbor.place(), longer(around, besideIn(neighbor.lastName(), name)), null));
        slots.add(Slot.of(neighbor.place(), name));
      } else {
        slots.add(Slot.of(home, name));
      }
    }
    return slots.stream().filter(this::isFree).distinct().toList();
  }

  List<Slot> addedToQuery(List<String> names) {
    return names.stream().map(name -> Slot.of(Place.QUERY, name)).filter(this::isFree).toList();
  }

  /** A value as this slot takes it: JSON has types, and everything else is text. */
  Object typed(Slot slot, Object value) {
    boolean keepsType =
        slot.place() == Place.JSON && slot.span() == null && !(get(slot) instanceof String);
    return keepsType ? value : String.valueOf(value);
  }

  /** A query writes a nested name as page[size] or page.size. */
  private static String besideIn(String neighbor, String name) {
    Matcher nested = NESTED_NAME.matcher(neighbor);
    return nested.matches() && name.matches("\\w+")
        ? nested.group(1) + name + nested.group(2)
        : name;
  }

  private boolean isFree(Slot slot) {
    return slot.span() != null
        || (!credentials.contains(slot)
            && values.keySet().stream()
                .noneMatch(
                    taken ->
                        taken.place() == slot.place()
                            && Collections.indexOfSubList(taken.path(), slot.path()) == 0));
  }

  private void addPairs(Place place, HttpUrl url) {
    for (String name : url.queryParameterNames()) {
      List<@Nullable String> repeated = url.queryParameterValues(name);
      add(Slot.of(place, name), repeated.size() == 1 ? repeated.get(0) : repeated);
    }
  }

  private void addJson(List<Object> path, @Nullable Object value) {
    Map<String, @Nullable Object> object = Values.objectOrEmpty(value);
    object.forEach((key, inner) -> addJson(longer(path, key), inner));
    List<@Nullable Object> items = Values.listOrEmpty(value);
    for (int index = 0; index < items.size(); index++) {
      addJson(longer(path, index), items.get(index));
    }
    if (object.isEmpty() && items.isEmpty()) {
      add(new Slot(Place.JSON, path, null), value);
    }
  }

  private void add(Slot slot, @Nullable Object value) {
    if (!isConstant.test(slot)) {
      credentials.add(slot);
      return;
    }
    values.put(slot, value);
    if (value instanceof String text && Times.formatLike(text) == null) {
      for (Matcher time = Times.IN_TEXT.matcher(text); time.find(); ) {
        Matcher name = BEFORE_TIME.matcher(StringUtils.right(text.substring(0, time.start()), 60));
        addSpan(
            slot,
            new Span(
                name.find() ? tidied(name.group(1)) : "the time", text, time.start(), time.end()));
      }
      for (Matcher number = NAMED_NUMBER.matcher(text); number.find(); ) {
        addSpan(slot, new Span(number.group(1), text, number.start(2), number.end(2)));
      }
    }
  }

  /** Keeps the words and the comparison, as "updated >=" of a text that goes on with a quote. */
  private static String tidied(String name) {
    return name.replaceAll("[^\\w.<>=]+", " ").strip();
  }

  private void addSpan(Slot whole, Span span) {
    values.put(
        new Slot(whole.place(), whole.path(), span),
        span.text().substring(span.start(), span.end()));
  }
}
