package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlObject.ofType;

import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.plan.Slot.Place;
import dev.headwater.tools.draft.plan.Slot.Span;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Changes the values in a stream's request, wherever in it they lie. */
final class RequestEdits {
  private static final Comparator<Span> IN_ORDER =
      Comparator.comparingInt(Span::start).thenComparingInt(Span::end).thenComparing(Span::name);

  /** A part of a text: either itself, or an expression that gives it. */
  private record Piece(String text, boolean isExpression) {}

  private final StreamDraft stream;
  private final Map<Slot, Map<Span, Piece>> spans = new HashMap<>();

  private final boolean postsJson;

  RequestEdits(StreamDraft stream) {
    this.stream = stream;
    boolean declaresJson =
        stream.headers.entrySet().stream()
            .anyMatch(
                header ->
                    header.getKey().equalsIgnoreCase("Content-Type")
                        && String.valueOf(header.getValue()).contains("json"));
    postsJson =
        "POST".equals(stream.requester.get("http_method"))
            && !stream.requester.containsKey("request_body_data")
            && (declaresJson || !stream.jsonBody.isEmpty());
  }

  /** What the manifest has in a slot's parameter. */
  @Nullable Object written(Slot slot) {
    Object value = pairsAt(slot.place());
    for (Object step : slot.path()) {
      List<@Nullable Object> items = Values.listOrEmpty(value);
      value =
          step instanceof Integer index && index < items.size()
              ? items.get(index)
              : Values.objectOrEmpty(value).get(YamlWriter.literal(step.toString()));
    }
    return value;
  }

  /** Whether a slot holds neither an input nor a value that an authenticator adds. */
  boolean isConstant(Slot slot) {
    Object written = written(slot);
    return written == null
        ? slot.place() == Place.JSON
        : !written.toString().matches("(?s).*\\{\\{ (config|stream_partition)\\b.*");
  }

  /** Null leaves the parameter out. */
  void set(Slot slot, @Nullable Object value) {
    if (slot.span() != null) {
      addPiece(slot, slot.span(), new Piece(String.valueOf(value), false));
    } else {
      put(slot, constants(slot.place(), value));
    }
  }

  /** Has a template's expression give the value. */
  void compute(Slot slot, String expression) {
    if (slot.span() != null) {
      addPiece(slot, slot.span(), new Piece(expression, true));
    } else {
      put(slot, "{{ " + expression + " }}");
    }
  }

  /**
   * Hands a plain slot over to a component: it leaves the fixed values, and this option sends it.
   */
  YamlObject takeOver(Slot slot) {
    put(slot, null);
    String place =
        switch (slot.place()) {
          case QUERY -> "request_parameter";
          case FORM -> "body_data";
          case JSON -> "body_json";
          case HEADER -> "header";
        };
    return slot.path().size() == 1
        ? StreamDraft.requestOption(place, slot.name())
        : ofType("RequestOption")
            .with("inject_into", place)
            .with(
                "field_path",
                slot.path().stream().map(key -> YamlWriter.literal(key.toString())).toList());
  }

  /** Comes last. Later pages leave out the query parameters with these names. */
  void finish(Set<String> firstPageOnly) {
    spans.forEach((whole, pieces) -> put(whole, splice(whole.place(), pieces)));
    for (String name : firstPageOnly) {
      stream.query.computeIfPresent(
          YamlWriter.literal(name), (key, value) -> onFirstPage(Python.str(value)));
    }
  }

  /**
   * The engine sends no body for an object without keys, which many APIs refuse.
   *
   * @param firstPageOnly whether later pages have a token in their body
   */
  void keepEmptyBody(boolean firstPageOnly) {
    if (postsJson && stream.jsonBody.values().stream().allMatch(Objects::isNull)) {
      stream.jsonBody.clear();
      if (stream.headers.keySet().stream().noneMatch("Content-Type"::equalsIgnoreCase)) {
        stream.headers.put("Content-Type", "application/json");
      }
      String body = firstPageOnly ? onFirstPage("{}") : "{}";
      stream.requester.put("request_body", ofType("RequestBodyPlainText").with("value", body));
    }
  }

  private static String onFirstPage(String template) {
    return "{% if not next_page_token %}" + template + "{% endif %}";
  }

  private void addPiece(Slot slot, Span span, Piece piece) {
    spans.computeIfAbsent(slot.whole(), unused -> new TreeMap<>(IN_ORDER)).put(span, piece);
  }

  private static String splice(Place place, Map<Span, Piece> edits) {
    String text = edits.keySet().iterator().next().text();
    List<Piece> pieces = new ArrayList<>();
    StringBuilder plain = new StringBuilder();
    int done = 0;
    for (Map.Entry<Span, Piece> edit : edits.entrySet()) {
      Span span = edit.getKey();
      boolean isNewArgument = span.start() == span.end();
      plain.append(text, done, span.start()).append(isNewArgument ? span.name() + ": " : "");
      if (edit.getValue().isExpression()) {
        pieces.add(new Piece(plain.toString(), false));
        pieces.add(edit.getValue());
        plain.setLength(0);
      } else {
        plain.append(edit.getValue().text());
      }
      plain.append(isNewArgument ? ", " : "");
      done = span.end();
    }
    String rest = plain + text.substring(done);
    if (pieces.isEmpty()) {
      return constant(place, rest);
    }
    pieces.add(new Piece(rest, false));
    if (isRetyped(place, text) || pieces.stream().anyMatch(piece -> piece.text().endsWith("{"))) {
      return pieces.stream()
          .map(piece -> piece.isExpression() ? "(" + piece.text() + ")" : Python.repr(piece.text()))
          .collect(Collectors.joining(" ~ ", "{{ (", ") | tojson }}"));
    }
    return pieces.stream()
        .map(
            piece ->
                piece.isExpression()
                    ? "{{ " + piece.text() + " }}"
                    : YamlWriter.literal(piece.text()))
        .collect(Collectors.joining());
  }

  /** A token from the API may be a list or an object, and no text in it is a template. */
  private static @Nullable Object constants(Place place, @Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(item -> constants(place, item)).toList();
    } else if (value instanceof Map<?, ?>) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      Values.objectOrEmpty(value)
          .forEach((key, inner) -> object.put(YamlWriter.literal(key), constants(place, inner)));
      return object;
    }
    return value instanceof String text ? constant(place, text) : value;
  }

  private static String constant(Place place, String text) {
    return YamlWriter.literal(isRetyped(place, text) ? Python.repr(text) : text);
  }

  /** Whether the engine would take the text for the Python value that it spells. */
  private static boolean isRetyped(Place place, String text) {
    Object literal = TemplateLanguage.literal(text);
    boolean keepsType = literal instanceof String || literal instanceof List<?>;
    return !text.equals(literal) && place != Place.HEADER && (place == Place.JSON || keepsType);
  }

  private void put(Slot slot, @Nullable Object value) {
    Map<String, @Nullable Object> pairs = pairsAt(slot.place());
    Map<String, @Nullable Object> changed =
        Values.objectOrEmpty(replaced(pairs, slot.path(), value));
    pairs.clear();
    pairs.putAll(changed);
  }

  /** A copy with the value at the path. Null removes it, and the objects that this leaves empty. */
  private static @Nullable Object replaced(
      @Nullable Object container, List<Object> path, @Nullable Object value) {
    if (path.isEmpty()) {
      return value;
    }
    List<Object> rest = path.subList(1, path.size());
    if (path.get(0) instanceof Integer index) {
      List<@Nullable Object> items = new ArrayList<>(Values.listOrEmpty(container));
      items.set(index, replaced(items.get(index), rest, value));
      return items;
    }
    Map<String, @Nullable Object> object = new LinkedHashMap<>(Values.objectOrEmpty(container));
    object.compute(
        YamlWriter.literal(path.get(0).toString()), (key, inner) -> replaced(inner, rest, value));
    return object.isEmpty() ? null : object;
  }

  private Map<String, @Nullable Object> pairsAt(Place place) {
    return switch (place) {
      case QUERY -> stream.query;
      case FORM -> stream.formBody;
      case JSON -> stream.jsonBody;
      case HEADER -> stream.headers;
    };
  }
}
