package dev.headwater.tools.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the references inside an OpenAPI file. One to another file or host is never loaded. */
final class OpenApiSchemas {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_FIELDS = 3_000;
  private static final Set<String> TYPES =
      Set.of("string", "integer", "number", "boolean", "array", "object");

  private final JsonNode document;
  private final Set<String> skipped = new TreeSet<>();
  private int fields;

  OpenApiSchemas(JsonNode document) {
    this.document = document;
  }

  static boolean isSet(JsonNode value) {
    return !value.isMissingNode() && !value.isNull();
  }

  /** The references that led elsewhere or nowhere. */
  Set<String> skipped() {
    return skipped;
  }

  /** The object that a value is or refers to, with the parts of an allOf merged. */
  JsonNode resolve(JsonNode value) {
    return resolve(value, new HashSet<>());
  }

  /** A response's schema as a value that fits it, so that it can be studied like a real one. */
  @Nullable Object example(JsonNode schema) {
    fields = 0;
    return example(schema, 0);
  }

  /** The JSON Schema of the records at a path in a response. */
  YamlObject recordSchema(JsonNode response, List<String> path) {
    JsonNode schema = resolve(response);
    for (String key : path) {
      schema =
          resolve(key.equals("*") ? schema.path("items") : schema.path("properties").path(key));
    }
    fields = 0;
    YamlObject converted = convert(schema.has("items") ? schema.path("items") : schema, 0);
    return StreamDraft.schemaOf(Values.objectOrEmpty(converted.get("properties")));
  }

  private JsonNode resolve(JsonNode value, Set<String> followed) {
    String reference = value.path("$ref").textValue();
    if (reference != null && followed.add(reference)) {
      return resolve(lookUp(reference), followed);
    } else if (reference != null || !value.isObject()) {
      return MissingNode.getInstance();
    } else if (!value.path("allOf").isArray()) {
      return value;
    }
    ObjectNode merged = JsonNodeFactory.instance.objectNode();
    ObjectNode properties = merged.objectNode();
    List<JsonNode> parts = new ArrayList<>(List.of(value));
    value.path("allOf").forEach(part -> parts.add(resolve(part, followed)));
    for (JsonNode part : parts) {
      part.forEachEntry(merged::putIfAbsent);
      part.path("properties").forEachEntry(properties::set);
    }
    merged.remove("allOf");
    return properties.isEmpty() ? merged : merged.set("properties", properties);
  }

  private JsonNode lookUp(String reference) {
    JsonNode found =
        reference.startsWith("#/")
            ? document.at(reference.substring(1))
            : MissingNode.getInstance();
    if (!isSet(found)) {
      skipped.add(reference);
    }
    return found;
  }

  private @Nullable Object example(JsonNode given, int depth) {
    if (depth > MAX_DEPTH || ++fields > MAX_FIELDS) {
      return null;
    }
    JsonNode schema = resolve(given);
    JsonNode items = schema.path("items");
    return switch (typeOf(schema)) {
      case "object" -> mapProperties(schema, inner -> example(inner, depth + 1));
      case "array" ->
          Collections.singletonList(
              resolve(items).isEmpty() ? Map.of() : example(items, depth + 1));
      case "integer", "number" -> 1L;
      case "boolean" -> true;
      case "string" ->
          switch (schema.path("format").asText()) {
            case "date-time" -> "2000-01-01T00:00:00Z";
            case "date" -> "2000-01-01";
            case "uri", "url" -> "https://example.com/";
            default -> "";
          };
      default -> null;
    };
  }

  private YamlObject convert(JsonNode given, int depth) {
    JsonNode schema = resolve(given);
    String type = typeOf(schema);
    String format = schema.path("format").asText();
    YamlObject converted =
        new YamlObject()
            .with("type", type.isEmpty() ? null : List.of(type, "null"))
            .with("format", format.matches("date(-time)?") ? format : null);
    if (depth < MAX_DEPTH && (depth == 0 || ++fields < MAX_FIELDS)) {
      converted
          .withUnlessEmpty("properties", mapProperties(schema, inner -> convert(inner, depth + 1)))
          .with("items", schema.has("items") ? convert(schema.path("items"), depth + 1) : null);
    }
    return converted;
  }

  private static YamlObject mapProperties(
      JsonNode schema, Function<JsonNode, @Nullable Object> mapping) {
    YamlObject mapped = new YamlObject();
    schema.path("properties").forEachEntry((name, inner) -> mapped.put(name, mapping.apply(inner)));
    return mapped;
  }

  private static String typeOf(JsonNode schema) {
    JsonNode type = schema.path("type");
    Stream<JsonNode> written = type.isArray() ? type.valueStream() : Stream.of(type);
    List<String> types = written.map(JsonNode::asText).filter(TYPES::contains).toList();
    if (types.size() == 1) {
      return types.get(0);
    }
    return schema.has("properties") ? "object" : schema.has("items") ? "array" : "";
  }
}
