package dev.headwater.tools.infer;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Manifests;
import dev.headwater.inspect.Nodes;
import dev.headwater.schema.JsonSchema;
import dev.headwater.time.IsoDatetimes;
import dev.headwater.tools.lint.Spelling;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the keywords of one declaration that its values break, and the least that widens each. */
final class Misfits {
  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIME =
      Pattern.compile("([01]\\d|2[0-3]):[0-5]\\d(:[0-6]\\d(\\.\\d+)?)?(Z|[+-]\\d\\d(:?\\d\\d)?)?");
  private static final List<String> LIMITS =
      List.of(
          "const",
          "pattern",
          "minLength",
          "maxLength",
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "multipleOf",
          "minItems",
          "maxItems",
          "uniqueItems",
          "minProperties",
          "maxProperties");
  private static final int MAX_NEW_CHOICES = 10;
  private static final int MAX_SHOWN = 40;

  /** What does not fit, in words, and its cure. */
  record Misfit(String reason, List<SchemaEdit> edits) {}

  private final String name;
  private final JsonSchema declared;
  private final Node node;
  private final List<@Nullable Object> values;
  private final List<Misfit> found = new ArrayList<>();

  private Misfits(String name, JsonSchema declared, List<@Nullable Object> values) {
    this.name = name;
    this.declared = declared;
    this.node = declared.node();
    this.values = values;
  }

  static List<Misfit> of(String name, JsonSchema declared, List<@Nullable Object> values) {
    Misfits misfits = new Misfits(name, declared, values);
    misfits.checkType();
    misfits.checkDigits();
    if (declared.types().contains("string")) {
      misfits.checkTimes();
    }
    misfits.checkChoices();
    misfits.checkRequired();
    misfits.checkLimits();
    return misfits.found;
  }

  /** Whether the value has one of the types that a declaration names, if that names any. */
  static boolean hasType(JsonSchema declared, @Nullable Object value) {
    if (declared.get("type") == null) {
      return true;
    }
    String type = SchemaInference.typeOf(value);
    List<String> types = declared.types();
    return value == null
        ? declared.isNullable()
        : types.contains(type) || (type.equals("integer") && types.contains("number"));
  }

  static String show(@Nullable Object value) {
    return StringUtils.abbreviate(Json.print(value), "…", MAX_SHOWN);
  }

  private void checkType() {
    List<@Nullable Object> strays = where(value -> !hasType(declared, value));
    if (strays.isEmpty()) {
      return;
    }
    Set<String> added = new LinkedHashSet<>();
    strays.forEach(value -> added.add(SchemaInference.typeOf(value)));
    List<SchemaEdit> edits = new ArrayList<>();
    if (added.contains("number")) {
      added.remove("integer");
    }
    if (added.contains("number") && declared.types().contains("integer")) {
      edits.add(SchemaEdit.put(node, "type", withFractions()));
      if (Spelling.needsExactNumbers(name) && node.get("airbyte_type") == null) {
        edits.add(SchemaEdit.put(node, "airbyte_type", "big_number"));
      }
    } else {
      edits.add(SchemaEdit.append(node, "type", new ArrayList<>(added)));
    }
    String types = declared.types().isEmpty() ? "null" : String.join(" or ", declared.types());
    found.add(new Misfit(show(strays.get(0)) + " is not of the type " + types, edits));
  }

  private Object withFractions() {
    List<String> types =
        Nodes.itemsOf(node.get("type")).stream()
            .map(type -> String.valueOf(type.value()).replace("integer", "number"))
            .toList();
    return types.size() == 1 ? types.get(0) : types;
  }

  private void checkDigits() {
    String refinement = declared.text("airbyte_type");
    if (refinement.equals("integer") || refinement.equals("big_integer")) {
      report(
          value -> SchemaInference.typeOf(value).equals("number"),
          "is not a whole number",
          SchemaEdit.put(node, "airbyte_type", "big_number"));
    } else if (refinement.isEmpty()
        && declared.types().size() == 1
        && declared.types().get(0).matches("integer|number")) {
      report(
          value ->
              value instanceof Number number
                  && hasType(declared, number)
                  && SchemaInference.isBeyondDouble(number),
          "has more digits than a plain number keeps",
          SchemaEdit.put(node, "airbyte_type", "big_" + declared.types().get(0)));
    }
  }

  private void checkTimes() {
    String format = declared.text("format");
    String refinement = declared.text("airbyte_type");
    List<SchemaEdit> untyped = new ArrayList<>();
    if (format.matches("date|date-time|time")) {
      untyped.add(SchemaEdit.remove(node, "format"));
    }
    if (refinement.startsWith("time")) {
      untyped.add(SchemaEdit.remove(node, "airbyte_type"));
    }
    SchemaEdit[] asText = untyped.toArray(SchemaEdit[]::new);
    Predicate<@Nullable Object> noDatetime = text(Misfits::isDatetime).negate();
    if (format.equals("time") || refinement.startsWith("time_")) {
      report(text(TIME.asMatchPredicate()).negate(), "is not a time", asText);
    } else if (format.equals("date") && where(noDatetime).isEmpty()) {
      report(
          text(DAY.asMatchPredicate()).negate(),
          "is more than a date",
          SchemaEdit.put(node, "format", "date-time"));
    } else if (!untyped.isEmpty()) {
      report(noDatetime, format.equals("date") ? "is not a date" : "is not a date-time", asText);
    }
  }

  private void checkChoices() {
    if (!(node.get("enum") instanceof Node.Sequence choices)) {
      return;
    }
    Set<String> known =
        choices.items().stream().map(item -> Json.print(item.value())).collect(Collectors.toSet());
    List<@Nullable Object> added = where(value -> known.add(Json.print(value)));
    if (added.isEmpty()) {
      return;
    }
    // In a manifest, text that starts with #/ would be a reference.
    boolean listed = added.size() <= MAX_NEW_CHOICES && !Json.print(added).contains("\"#/");
    found.add(
        new Misfit(
            show(added.get(0)) + " is not in the enum",
            List.of(
                listed
                    ? SchemaEdit.append(node, "enum", added)
                    : SchemaEdit.remove(node, "enum"))));
  }

  private void checkRequired() {
    if (!(node.get("required") instanceof Node.Sequence required)) {
      return;
    }
    List<String> kept = new ArrayList<>(Nodes.textsOf(required));
    List<String> missing = kept.stream().filter(this::isMissingSomewhere).toList();
    if (kept.removeAll(missing)) {
      found.add(
          new Misfit(
              show(missing.get(0)) + " is required, but is not always there",
              List.of(
                  kept.isEmpty()
                      ? SchemaEdit.remove(node, "required")
                      : SchemaEdit.put(node, "required", kept))));
    }
  }

  private boolean isMissingSomewhere(String key) {
    return values.stream()
        .anyMatch(value -> value instanceof Map<?, ?> object && !object.containsKey(key));
  }

  /** Only the first that is broken, since removing two at once could leave no object behind. */
  private void checkLimits() {
    for (String keyword : LIMITS) {
      Node limit = node.get(keyword);
      if (limit != null && breaks(keyword, limit)) {
        String reason = "a value breaks " + keyword + ": " + show(limit.value());
        found.add(new Misfit(reason, List.of(SchemaEdit.remove(node, keyword))));
        return;
      }
    }
  }

  private boolean breaks(String keyword, Node limit) {
    Map<String, @Nullable Object> each =
        Values.objectOf("items", Values.objectOf(keyword, limit.value()));
    try {
      return !Manifests.fits(values, each, limit.location());
    } catch (Failure malformedKeyword) {
      return false;
    }
  }

  private void report(Predicate<@Nullable Object> wrong, String reason, SchemaEdit... edits) {
    List<@Nullable Object> strays = where(wrong);
    if (!strays.isEmpty()) {
      found.add(new Misfit(show(strays.get(0)) + " " + reason, List.of(edits)));
    }
  }

  private List<@Nullable Object> where(Predicate<@Nullable Object> test) {
    List<@Nullable Object> matching = new ArrayList<>(values);
    matching.removeIf(test.negate());
    return matching;
  }

  /** A format says nothing about values that are not text. */
  private static Predicate<@Nullable Object> text(Predicate<String> fits) {
    return value -> !(value instanceof String text) || fits.test(text);
  }

  private static boolean isDatetime(String text) {
    try {
      IsoDatetimes.parse(text);
      return DAY.matcher(text).lookingAt();
    } catch (DateTimeException malformed) {
      return false;
    }
  }
}
