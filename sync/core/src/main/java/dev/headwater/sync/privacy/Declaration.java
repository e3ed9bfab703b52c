package dev.headwater.sync.privacy;

import dev.headwater.protocol.OfferedStream;
import dev.headwater.schema.JsonSchema;
import dev.headwater.sync.catalog.ConfiguredStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the schemas of some streams say of a dotted name. */
final class Declaration {
  private final Set<String> neighbours = new TreeSet<>();
  private boolean found;
  private boolean open;

  Declaration(String name, List<ConfiguredStream> streams) {
    for (ConfiguredStream stream : streams) {
      open |= stream.tables().inferColumns() || stream.isSampled();
      look(
          List.of(JsonSchema.of(stream.offered().schema()), JsonSchema.of(stream.catalogSchema())),
          "",
          name);
    }
  }

  static boolean isIn(List<OfferedStream> streams, String name) {
    Declaration declaration = new Declaration(name, List.of());
    streams.forEach(stream -> declaration.look(List.of(JsonSchema.of(stream.schema())), "", name));
    return declaration.found;
  }

  boolean isFound() {
    return found;
  }

  /** Whether records are expected to have fields there that no schema lists. */
  boolean isOpen() {
    return open;
  }

  /** The dotted names of the fields along the way. */
  Set<String> neighbours() {
    return neighbours;
  }

  private void look(List<JsonSchema> schemas, String prefix, String rest) {
    List<JsonSchema> variants = new ArrayList<>();
    Set<Object> seen = new HashSet<>();
    schemas.forEach(schema -> collect(schema, variants, seen));
    Set<String> fields = new TreeSet<>();
    variants.forEach(variant -> fields.addAll(variant.properties().keySet()));
    found |= fields.contains(rest);
    open |= fields.isEmpty();
    for (String field : fields) {
      neighbours.add(prefix + field);
      if (rest.startsWith(field + ".")) {
        look(
            variants.stream().map(variant -> variant.property(field)).toList(),
            prefix + field + ".",
            rest.substring(field.length() + 1));
      }
    }
  }

  /** A list counts as its items. */
  private static void collect(JsonSchema schema, List<JsonSchema> variants, Set<Object> seen) {
    for (JsonSchema variant : schema.variants()) {
      variants.add(variant);
      Object items = variant.get("items");
      if (items != null && seen.add(items)) {
        collect(variant.items(), variants, seen);
      }
    }
  }
}
