package dev.headwater.tools.draft;

import dev.headwater.value.Values;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Follows the references inside an OpenAPI file. One to another file or host is never loaded. */
final class OpenApiSchemas {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_FIELDS = 3_000;
  private static final Set<String> TYPES =
      Set.of("string", "integer", "number", "boolean", "array", "object");

  private final Map<String, @Nullable Object> document;
  private final Set<String> skipped = new TreeSet<>();
  private int fields;

  OpenApiSchemas(Map<String, @Nullable Object> document) {
    this.document = document;
  }

  /** The references that led elsewhere or nowhere. */
  Set<String> skipped() {
    return skipped;
  }

  /** The object that a value is or refers to, with the parts of an allOf merged. */
  Map<String, @Nullable Object> resolve(@Nullable Object value) {
    return resolve(value, new HashSet<>());
  }

  /** A response's schema as a value that fits it, so that it can be studied like a real one. */
  @Nullable Object example(@Nullable Object schema) {
    fields = 0;
    return example(schema, 0);
  }

  /** The JSON Schema of the records at a path in a response. */
  Map<String, @Nullable Object> recordSchema(@Nullable Object response, List<String> path) {
    Map<String, @Nullable Object> schema = resolve(response);
    for (String key : path) {
      schema =
          resolve(
              key.equals("*")
                  ? schema.get("items")
                  : Values.objectOrEmpty(schema.get("properties")).get(key));
    }
    fields = 0;
    Map<String, @Nullable Object> converted =
        convert(schema.containsKey("items") ? schema.get("items") : schema, 0);
    return YamlWriter.object(
        "type",
        "object",
        "additionalProperties",
        true,
        "properties",
        converted.getOrDefault("properties", Map.of()));
  }

  private Map<String, @Nullable Object> resolve(@Nullable Object value, Set<String> followed) {
    Map<String, @Nullable Object> object = Values.objectOrEmpty(value);
    if (object.get("$ref") instanceof String reference) {
      return followed.add(reference) ? resolve(lookUp(reference), followed) : Map.of();
    } else if (!(object.get("allOf") instanceof List<?> parts)) {
      return object;
    } else {
      Map<String, @Nullable Object> merged = new LinkedHashMap<>(object);
      Map<String, @Nullable Object> properties =
          new LinkedHashMap<>(Values.objectOrEmpty(object.get("properties")));
      merged.remove("allOf");
      for (Object part : parts) {
        Map<String, @Nullable Object> resolved = resolve(part, followed);
        resolved.forEach(merged::putIfAbsent);
        properties.putAll(Values.objectOrEmpty(resolved.get("properties")));
      }
      merged.putAll(YamlWriter.object("properties", properties.isEmpty() ? null : properties));
      return merged;
    }
  }

  private @Nullable Object lookUp(String reference) {
    Object found = null;
    if (reference.startsWith("#/")) {
      found = document;
      for (String step : reference.substring(2).split("/", -1)) {
        found = Values.objectOrEmpty(found).get(step.replace("~1", "/").replace("~0", "~"));
      }
    }
    if (found == null) {
      skipped.add(reference);
    }
    return found;
  }

  private @Nullable Object example(@Nullable Object given, int depth) {
    Map<String, @Nullable Object> schema =
        depth > MAX_DEPTH || ++fields > MAX_FIELDS ? Map.of() : resolve(given);
    return switch (typeOf(schema)) {
      case "object" -> {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        Values.objectOrEmpty(schema.get("properties"))
            .forEach((name, inner) -> object.put(name, example(inner, depth + 1)));
        yield object;
      }
      case "array" ->
          Collections.singletonList(
              resolve(schema.get("items")).isEmpty()
                  ? Map.of()
                  : example(schema.get("items"), depth + 1));
      case "integer", "number" -> 1L;
      case "boolean" -> true;
      case "string" ->
          switch (String.valueOf(schema.get("format"))) {
            case "date-time" -> "2000-01-01T00:00:00Z";
            case "date" -> "2000-01-01";
            case "uri", "url" -> "https://example.com/";
            default -> "";
          };
      default -> null;
    };
  }

  private Map<String, @Nullable Object> convert(@Nullable Object given, int depth) {
    Map<String, @Nullable Object> schema = resolve(given);
    String type = typeOf(schema);
    Map<String, @Nullable Object> converted =
        YamlWriter.object("type", type.isEmpty() ? null : List.of(type, "null"));
    if (schema.get("format") instanceof String format && format.matches("date(-time)?")) {
      converted.put("format", format);
    }
    if (depth < MAX_DEPTH && (depth == 0 || ++fields < MAX_FIELDS)) {
      Map<String, @Nullable Object> properties = new LinkedHashMap<>();
      Values.objectOrEmpty(schema.get("properties"))
          .forEach((name, inner) -> properties.put(name, convert(inner, depth + 1)));
      converted.putAll(
          YamlWriter.object(
              "properties",
              properties.isEmpty() ? null : properties,
              "items",
              schema.containsKey("items") ? convert(schema.get("items"), depth + 1) : null));
    }
    return converted;
  }

  private static String typeOf(Map<String, @Nullable Object> schema) {
    List<String> types =
        (schema.get("type") instanceof List<?> list
                ? list
                : Collections.singletonList(schema.get("type")))
            .stream().map(String::valueOf).filter(TYPES::contains).toList();
    return types.size() == 1
        ? types.get(0)
        : schema.containsKey("properties") ? "object" : schema.containsKey("items") ? "array" : "";
  }
}
