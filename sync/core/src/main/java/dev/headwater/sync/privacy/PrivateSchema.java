package dev.headwater.sync.privacy;

import dev.headwater.document.Node;
import dev.headwater.schema.JsonSchema;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.value.Values;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a schema describe the records that are left: no excluded field, and hashes as text. */
final class PrivateSchema {
  private static final List<String> SAME_PATH =
      List.of("oneOf", "anyOf", "allOf", "then", "else", "items");

  private final JsonSchema root;
  private final boolean hashes;

  private PrivateSchema(Map<String, @Nullable Object> root, boolean hashes) {
    this.root = JsonSchema.of(root);
    this.hashes = hashes;
  }

  static ConfiguredStream of(ConfiguredStream stream, Redaction redaction) {
    return new ConfiguredStream(
        stream.offered().withSchema(redact(stream.offered().schema(), redaction)),
        stream.mode(),
        stream.key(),
        stream.cursor(),
        redact(stream.catalogSchema(), redaction),
        stream.includesFiles(),
        stream.tables());
  }

  private static Map<String, @Nullable Object> redact(
      Map<String, @Nullable Object> schema, Redaction redaction) {
    Map<String, @Nullable Object> result = schema;
    for (String name : redaction.names()) {
      PrivateSchema editor = new PrivateSchema(result, redaction.hash().contains(name));
      result = Values.objectOrEmpty(editor.edit(result, name, Set.of()));
    }
    return result;
  }

  /** A reference is replaced by a copy of its target, which other fields may share. */
  private @Nullable Object edit(@Nullable Object value, String name, Set<String> followed) {
    Map<String, @Nullable Object> schema = Values.asObject(value);
    if (schema == null) {
      return value instanceof List<?> list
          ? list.stream().map(item -> edit(item, name, followed)).toList()
          : value;
    }
    Map<String, @Nullable Object> copy = new LinkedHashMap<>(schema);
    if (schema.get("$ref") instanceof String reference
        && reference.startsWith("#")
        && !followed.contains(reference)) {
      Set<String> further = new HashSet<>(followed);
      further.add(reference);
      copy.keySet().retainAll(List.of("definitions", "$defs"));
      copy.putAll(Values.objectOrEmpty(edit(targetOf(reference), name, further)));
      return copy;
    }
    for (String keyword : SAME_PATH) {
      copy.computeIfPresent(keyword, (unused, inner) -> edit(inner, name, followed));
    }
    copy.computeIfPresent("properties", (unused, fields) -> editFields(fields, name));
    if (!hashes && schema.get("required") instanceof List<?> required) {
      copy.put("required", required.stream().filter(field -> !name.equals(field)).toList());
    }
    return copy;
  }

  private @Nullable Object targetOf(String reference) {
    Node target = root.node().at(reference.substring(1));
    return target == null ? null : target.value();
  }

  private Map<String, @Nullable Object> editFields(@Nullable Object properties, String name) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    Values.objectOrEmpty(properties)
        .forEach(
            (field, schema) -> {
              if (name.startsWith(field + ".")) {
                fields.put(field, edit(schema, name.substring(field.length() + 1), Set.of()));
              } else if (!name.equals(field)) {
                fields.put(field, schema);
              } else if (hashes) {
                fields.put(field, Values.objectOf("type", List.of("null", "string")));
              }
            });
    return fields;
  }
}
