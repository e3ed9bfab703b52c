package dev.headwater.schema;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON Schema, or a schema inside one. A keyword that is missing or malformed reads as empty.
 * Methods read the keywords written in this schema itself, unless they speak of {@link #variants}.
 */
public final class JsonSchema {
  private static final Node EMPTY = new Node.Mapping(Map.of(), new Location("schema", 0, 0));

  private final Node node;
  private final Node document;

  private JsonSchema(@Nullable Node node, Node document) {
    this.node = node == null ? EMPTY : node;
    this.document = document;
  }

  /** Views a copy of a plain value. */
  public static JsonSchema of(@Nullable Object value) {
    return ofNode(Node.of(value, EMPTY.location()));
  }

  public static JsonSchema ofNode(@Nullable Node node) {
    return new JsonSchema(node, node == null ? EMPTY : node);
  }

  /** Where and how this schema is written. */
  public Node node() {
    return node;
  }

  public boolean isEmpty() {
    return !(node instanceof Node.Mapping mapping) || mapping.entries().isEmpty();
  }

  public @Nullable Object get(String keyword) {
    return node.valueAt(keyword);
  }

  /** The text of a keyword such as {@code format} or {@code airbyte_type}, or "". */
  public String text(String keyword) {
    return get(keyword) instanceof String text ? text : "";
  }

  public boolean isSecret() {
    return Python.truthy(get("airbyte_secret"));
  }

  /** The names under {@code type}, apart from null. */
  public List<String> types() {
    List<String> types = new ArrayList<>(1);
    for (Node name : oneOrMany("type")) {
      if (!isNullType(name)) {
        types.add(String.valueOf(name.value()));
      }
    }
    return types;
  }

  /** Whether {@code type} names null. */
  public boolean isNullable() {
    return oneOrMany("type").stream().anyMatch(JsonSchema::isNullType);
  }

  public Map<String, JsonSchema> properties() {
    Map<String, JsonSchema> properties = new LinkedHashMap<>();
    if (node.get("properties") instanceof Node.Mapping mapping) {
      mapping.entries().forEach((name, inner) -> properties.put(name, inner(inner)));
    }
    return properties;
  }

  public JsonSchema property(String name) {
    Node properties = node.get("properties");
    return inner(properties == null ? null : properties.get(name));
  }

  public JsonSchema items() {
    return inner(node.get("items"));
  }

  public JsonSchema additionalProperties() {
    return inner(node.get("additionalProperties"));
  }

  /** What a {@code $ref} into the same document points at. Without one, this schema. */
  public JsonSchema resolved() {
    String reference = text("$ref");
    boolean local = reference.equals("#") || reference.startsWith("#/");
    return local ? inner(document.at(reference.substring(1))) : this;
  }

  /**
   * This schema and all that it draws in, at any depth, through a local {@code $ref}, {@code
   * oneOf}, {@code anyOf}, {@code allOf}, {@code then} and {@code else}.
   */
  public List<JsonSchema> variants() {
    return collect(new ArrayList<>(), "oneOf", "anyOf", "allOf", "then", "else");
  }

  /** The variants apart from those under {@code then} and {@code else}. */
  public List<JsonSchema> unconditionalVariants() {
    return collect(new ArrayList<>(), "oneOf", "anyOf", "allOf");
  }

  /** The types of all variants, apart from null. */
  public Set<String> allTypes() {
    Set<String> types = new LinkedHashSet<>();
    variants().forEach(variant -> types.addAll(variant.types()));
    return types;
  }

  /** Every declaration that the variants have for a path of property names. */
  public List<JsonSchema> at(List<String> path) {
    if (path.isEmpty()) {
      return List.of(this);
    }
    List<JsonSchema> found = new ArrayList<>();
    for (JsonSchema variant : variants()) {
      JsonSchema property = variant.properties().get(path.get(0));
      if (property != null) {
        found.addAll(property.at(path.subList(1, path.size())));
      }
    }
    return found;
  }

  /** The property names that the variants declare for the object at a path. */
  public Set<String> namesAt(List<String> path) {
    Set<String> names = new LinkedHashSet<>();
    for (JsonSchema declaration : at(path)) {
      declaration.variants().forEach(variant -> names.addAll(variant.properties().keySet()));
    }
    return names;
  }

  /**
   * A part of a value, with the variants that may apply to it.
   *
   * @param schemas empty if the part is not declared
   */
  public record Match(@Nullable Object value, List<JsonSchema> schemas) {
    public boolean isSecret() {
      return schemas.stream().anyMatch(JsonSchema::isSecret);
    }
  }

  /** Pairs a value and everything inside it with their schemas, the outer parts first. */
  public List<Match> walk(@Nullable Object value) {
    List<Match> matches = new ArrayList<>();
    walk(new Match(value, variants()), matches);
    return matches;
  }

  private static void walk(Match match, List<Match> matches) {
    matches.add(match);
    Values.objectOrEmpty(match.value())
        .forEach(
            (key, inner) -> {
              List<JsonSchema> schemas = new ArrayList<>();
              for (JsonSchema schema : match.schemas()) {
                JsonSchema member = schema.properties().get(key);
                (member == null ? schema.under("additionalProperties") : List.of(member))
                    .forEach(declared -> schemas.addAll(declared.variants()));
              }
              walk(new Match(inner, schemas), matches);
            });
    for (Object item : Values.listOrEmpty(match.value())) {
      List<JsonSchema> schemas = new ArrayList<>();
      match.schemas().forEach(schema -> schemas.addAll(schema.items().variants()));
      walk(new Match(item, schemas), matches);
    }
  }

  /** The schemas under keywords that hold one schema or a list of them. */
  List<JsonSchema> under(String... keywords) {
    List<JsonSchema> schemas = new ArrayList<>();
    for (String keyword : keywords) {
      oneOrMany(keyword).forEach(value -> schemas.add(inner(value)));
    }
    return schemas;
  }

  @SuppressWarnings("ReferenceEquality") // References may form a circle.
  private List<JsonSchema> collect(List<JsonSchema> found, String... keywords) {
    if (node instanceof Node.Mapping && found.stream().noneMatch(seen -> seen.node == node)) {
      found.add(this);
      resolved().collect(found, keywords);
      under(keywords).forEach(variant -> variant.collect(found, keywords));
    }
    return found;
  }

  private List<Node> oneOrMany(String keyword) {
    Node value = node.get(keyword);
    if (value instanceof Node.Sequence list) {
      return list.items();
    }
    return value == null ? List.of() : List.of(value);
  }

  private JsonSchema inner(@Nullable Node inner) {
    return new JsonSchema(inner, document);
  }

  // YAML reads an unquoted null as no value at all.
  private static boolean isNullType(Node name) {
    return name.value() == null || "null".equals(name.value());
  }
}
