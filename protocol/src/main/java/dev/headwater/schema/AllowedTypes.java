package dev.headwater.schema;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The types that a schema allows. A format counts as part of the type, since it decides the column
 * that a destination makes.
 *
 * @param names such as {@code string (date)}; empty if anything fits
 */
record AllowedTypes(Set<String> names) {
  static AllowedTypes of(JsonSchema schema) {
    if (schema.get("type") == null) {
      return ofVariants(schema);
    }
    String detail =
        Stream.of(schema.text("format"), schema.text("airbyte_type"))
            .filter(text -> !text.isEmpty())
            .collect(joining(", "));
    Set<String> names = new TreeSet<>();
    schema.types().forEach(type -> names.add(detail.isEmpty() ? type : type + " (" + detail + ")"));
    if (schema.isNullable()) {
      names.add("null");
    }
    return new AllowedTypes(names);
  }

  private static AllowedTypes ofVariants(JsonSchema schema) {
    for (JsonSchema part : schema.under("allOf")) {
      AllowedTypes types = of(part);
      if (!types.names.isEmpty()) {
        return types;
      }
    }
    Set<String> names = new TreeSet<>();
    for (JsonSchema option : schema.under("oneOf", "anyOf")) {
      AllowedTypes types = of(option);
      if (types.names.isEmpty()) {
        return types;
      }
      names.addAll(types.names);
    }
    return new AllowedTypes(names);
  }

  boolean include(AllowedTypes other) {
    return names.isEmpty()
        || (!other.names.isEmpty() && other.names.stream().allMatch(this::allow));
  }

  private boolean allow(String name) {
    String plain = name.replaceFirst(" \\(.*", "");
    return names.contains(name)
        || names.contains(plain)
        || (plain.equals("integer") && names.contains("number"));
  }

  @Override
  public String toString() {
    List<String> nullLast = new ArrayList<>(names);
    if (nullLast.remove("null")) {
      nullLast.add("null");
    }
    return names.isEmpty() ? "any type" : String.join(" or ", nullLast);
  }
}
