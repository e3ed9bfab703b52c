package dev.headwater.tools.infer;

import static java.util.stream.Collectors.joining;

import dev.headwater.document.Node;
import dev.headwater.inspect.Nodes;
import dev.headwater.schema.JsonSchema;
import dev.headwater.tools.infer.ComparedField.Status;
import dev.headwater.tools.infer.Misfits.Misfit;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares records with their declared schema, and collects the edits that would make them fit. */
final class RecordComparison {
  private final Map<String, ComparedField> fields = new LinkedHashMap<>();
  private final List<SchemaEdit> edits = new ArrayList<>();

  /** Where a value lies in a record. Items of a list go by the name of the list. */
  private record Place(String path, String name) {
    static final Place RECORD = new Place("", "");

    Place field(String key) {
      return new Place(path.isEmpty() ? key : path + "." + key, key);
    }

    Place items() {
      return new Place(path + "[]", name);
    }
  }

  private RecordComparison() {}

  /** With no declaration, every field is new. Several declare a record's fields together. */
  static RecordComparison of(List<JsonSchema> declared, List<@Nullable Object> records) {
    RecordComparison comparison = new RecordComparison();
    if (declared.isEmpty()) {
      comparison.listNewInside(Place.RECORD, records);
    } else {
      comparison.compare(Place.RECORD, declared, records);
    }
    return comparison;
  }

  List<ComparedField> fields() {
    return fields.values().stream()
        .filter(field -> !field.path().isEmpty() || field.status() == Status.MISFIT)
        .toList();
  }

  /** An object's edits come after those of the objects inside it. */
  List<SchemaEdit> edits() {
    return edits;
  }

  private void compare(Place place, List<JsonSchema> declared, List<@Nullable Object> values) {
    List<JsonSchema> parts = new ArrayList<>();
    declared.forEach(schema -> collectParts(schema, parts));
    String type = declared.stream().map(RecordComparison::describe).findFirst().orElseThrow();
    String seen = values.isEmpty() ? null : describe(place, values);
    Status status = values.isEmpty() ? Status.UNSEEN : Status.FITS;
    note(new ComparedField(place.path(), status, type, seen, null));
    if (values.isEmpty()) {
      return;
    }
    List<Misfit> misfits = new ArrayList<>();
    for (JsonSchema part : parts) {
      misfits.addAll(Misfits.of(place.name(), part, values));
      compareOptions(place, part, "anyOf", values, misfits);
      compareOptions(place, part, "oneOf", values, misfits);
    }
    compareFields(place, parts, values);
    compareItems(place, parts, values);
    if (!misfits.isEmpty()) {
      String reason = misfits.stream().map(Misfit::reason).collect(joining("; "));
      note(new ComparedField(place.path(), Status.MISFIT, type, seen, reason));
      misfits.forEach(misfit -> edits.addAll(misfit.edits()));
    }
  }

  /** A value belongs to the option that it fits, or else to the first that has its type. */
  private void compareOptions(
      Place place,
      JsonSchema schema,
      String keyword,
      List<@Nullable Object> values,
      List<Misfit> misfits) {
    List<JsonSchema> options = under(schema, keyword);
    if (options.isEmpty()) {
      return;
    }
    Map<JsonSchema, List<@Nullable Object>> byOption = new LinkedHashMap<>();
    List<@Nullable Object> strays = new ArrayList<>();
    for (Object value : values) {
      List<JsonSchema> typed =
          options.stream().filter(option -> Misfits.hasType(option, value)).toList();
      if (typed.isEmpty()) {
        strays.add(value);
      } else {
        byOption
            .computeIfAbsent(closest(place, typed, value), none -> new ArrayList<>())
            .add(value);
      }
    }
    byOption.forEach((option, its) -> compare(place, List.of(option), its));
    if (!strays.isEmpty()) {
      Map<String, @Nullable Object> option = SchemaInference.schemaOf(place.name(), strays);
      // Null stays out of the new option unless it is a stray, since oneOf allows only one match.
      Set<String> types = new LinkedHashSet<>();
      strays.forEach(value -> types.add(SchemaInference.typeOf(value)));
      option.put("type", List.copyOf(types));
      misfits.add(
          new Misfit(
              Misfits.show(strays.get(0)) + " fits no option of " + keyword,
              List.of(
                  SchemaEdit.append(schema.node(), keyword, new ArrayList<>(List.of(option))))));
    }
  }

  private static JsonSchema closest(Place place, List<JsonSchema> options, @Nullable Object value) {
    JsonSchema closest = options.get(0);
    long fewest = Long.MAX_VALUE;
    for (int i = 0; options.size() > 1 && i < options.size() && fewest > 0; i++) {
      RecordComparison trial = new RecordComparison();
      trial.compare(place, List.of(options.get(i)), Collections.singletonList(value));
      long differences = trial.fields.values().stream().filter(ComparedField::differs).count();
      if (differences < fewest) {
        fewest = differences;
        closest = options.get(i);
      }
    }
    return closest;
  }

  private void compareFields(Place place, List<JsonSchema> parts, List<@Nullable Object> values) {
    Map<String, List<@Nullable Object>> undeclared = byKey(values);
    Map<String, JsonSchema> declared = new LinkedHashMap<>();
    parts.forEach(part -> part.properties().forEach(declared::putIfAbsent));
    if (values.stream().anyMatch(Map.class::isInstance)) {
      declared.forEach(
          (key, schema) ->
              compare(place.field(key), List.of(schema), undeclared.getOrDefault(key, List.of())));
    }
    undeclared.keySet().removeAll(declared.keySet());
    JsonSchema holder = holderOf(parts, "properties", "object", place.equals(Place.RECORD));
    if (holder == null || undeclared.isEmpty()) {
      return;
    } else if (!holder.additionalProperties().isEmpty()) {
      List<@Nullable Object> all = new ArrayList<>();
      undeclared.values().forEach(all::addAll);
      compare(place.field("*"), List.of(holder.additionalProperties()), all);
      return;
    }
    // The options' own fields have been compared, and are not new to the object around them.
    parts.forEach(part -> undeclared.keySet().removeAll(part.namesAt(List.of())));
    Map<String, @Nullable Object> added = new LinkedHashMap<>();
    undeclared.forEach(
        (key, its) -> {
          listNew(place.field(key), its);
          added.put(key, SchemaInference.schemaOf(key, its));
        });
    if (!added.isEmpty()) {
      edits.add(
          holder.node().get("properties") instanceof Node.Mapping properties
              ? SchemaEdit.add(properties, added)
              : SchemaEdit.put(holder.node(), "properties", added));
    }
  }

  private void compareItems(Place place, List<JsonSchema> parts, List<@Nullable Object> values) {
    List<@Nullable Object> items = itemsOf(values);
    JsonSchema holder = holderOf(parts, "items", "array", false);
    if (holder == null || items.isEmpty()) {
      return;
    } else if (holder.node().get("items") != null) {
      compare(place.items(), List.of(holder.items()), items);
    } else {
      listNew(place.items(), items);
      edits.add(
          SchemaEdit.put(holder.node(), "items", SchemaInference.schemaOf(place.name(), items)));
    }
  }

  /** The part that declares what lies inside a value. One that allows anything is left so. */
  private static @Nullable JsonSchema holderOf(
      List<JsonSchema> parts, String keyword, String type, boolean isRecord) {
    return parts.stream()
        .filter(part -> part.node().get(keyword) != null)
        .findFirst()
        .or(
            () ->
                parts.stream()
                    .filter(part -> under(part, "anyOf", "oneOf").isEmpty())
                    .filter(part -> isRecord || part.types().contains(type))
                    .findFirst())
        .orElse(null);
  }

  private void listNew(Place place, List<@Nullable Object> values) {
    note(new ComparedField(place.path(), Status.NEW, null, describe(place, values), null));
    listNewInside(place, values);
  }

  private void listNewInside(Place place, List<@Nullable Object> values) {
    byKey(values).forEach((key, its) -> listNew(place.field(key), its));
    List<@Nullable Object> items = itemsOf(values);
    if (!items.isEmpty()) {
      listNew(place.items(), items);
    }
  }

  /** Several options may declare one field. Its row shows the worst of them. */
  private void note(ComparedField field) {
    fields.merge(
        field.path(),
        field,
        (first, next) -> next.status().compareTo(first.status()) > 0 ? next : first);
  }

  private static void collectParts(JsonSchema schema, List<JsonSchema> parts) {
    if (schema.node() instanceof Node.Mapping) {
      parts.add(schema);
      under(schema, "allOf").forEach(part -> collectParts(part, parts));
    }
  }

  private static List<JsonSchema> under(JsonSchema schema, String... keywords) {
    List<JsonSchema> found = new ArrayList<>();
    for (String keyword : keywords) {
      Nodes.itemsOf(schema.node().get(keyword)).forEach(one -> found.add(JsonSchema.ofNode(one)));
    }
    return found;
  }

  private static Map<String, List<@Nullable Object>> byKey(List<@Nullable Object> values) {
    Map<String, List<@Nullable Object>> byKey = new LinkedHashMap<>();
    for (Object value : values) {
      Values.objectOrEmpty(value)
          .forEach(
              (key, inner) -> byKey.computeIfAbsent(key, none -> new ArrayList<>()).add(inner));
    }
    byKey.remove(SchemaInference.REFERENCE);
    return byKey;
  }

  private static List<@Nullable Object> itemsOf(List<@Nullable Object> values) {
    List<@Nullable Object> items = new ArrayList<>();
    values.forEach(value -> items.addAll(Values.listOrEmpty(value)));
    return items;
  }

  private static String describe(Place place, List<@Nullable Object> values) {
    JsonSchema seen = JsonSchema.of(SchemaInference.schemaOf(place.name(), values));
    return seen.isEmpty() ? "null" : describe(seen);
  }

  private static String describe(JsonSchema schema) {
    String types = String.join(" | ", schema.allTypes());
    String detail = schema.text(schema.get("airbyte_type") == null ? "format" : "airbyte_type");
    String named = types.isEmpty() && schema.isNullable() ? "null" : types;
    return (named.isEmpty() ? "any" : named) + (detail.isEmpty() ? "" : " (" + detail + ")");
  }
}
