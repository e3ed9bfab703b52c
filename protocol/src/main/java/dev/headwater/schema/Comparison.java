package dev.headwater.schema;

import static dev.headwater.schema.SchemaChange.Effect.BREAKING;
import static dev.headwater.schema.SchemaChange.Effect.COMPATIBLE;
import static dev.headwater.schema.SchemaChange.Effect.COSMETIC;

import dev.headwater.schema.SchemaChange.Effect;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Walks two versions of a schema side by side. A config is validated against its schema and a
 * record is not, so only for configs do limits, required names and the alternatives themselves
 * count.
 */
final class Comparison {
  private static final List<String> LIMITS =
      List.of(
          "pattern",
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems");

  private final List<SchemaChange> changes = new ArrayList<>();
  private final boolean configs;

  Comparison(boolean configs) {
    this.configs = configs;
  }

  List<SchemaChange> run(JsonSchema before, JsonSchema after) {
    compareMembers("", before, after);
    return List.copyOf(changes);
  }

  private void compare(String path, JsonSchema before, JsonSchema after) {
    if (before.isEmpty() && after.isEmpty()) {
      return;
    }
    compareTypes(path, AllowedTypes.of(before), AllowedTypes.of(after));
    compareListedValues(path, listedValues(before), listedValues(after));
    if (configs) {
      LIMITS.forEach(keyword -> compareLimit(path, keyword, before, after));
      if (before.isSecret() != after.isSecret()) {
        add(path, COSMETIC, after.isSecret() ? "is now a secret" : "is no longer a secret");
      } else if (!Objects.equals(before.get("default"), after.get("default"))) {
        add(path, COMPATIBLE, "has another default");
      }
    }
    compareMembers(path, before, after);
    compare(path + "[]", items(before), items(after));
    compare(path + ".*", before.additionalProperties(), after.additionalProperties());
  }

  private void compareMembers(String path, JsonSchema before, JsonSchema after) {
    String prefix = path.isEmpty() ? "" : path + ".";
    Map<String, JsonSchema> old = members(before);
    Map<String, JsonSchema> now = members(after);
    Set<String> wasRequired = required(before);
    Set<String> required = required(after);
    old.forEach(
        (name, member) -> {
          JsonSchema kept = now.get(name);
          if (kept == null) {
            add(prefix + name, BREAKING, "was removed");
            return;
          }
          if (wasRequired.contains(name) && !required.contains(name)) {
            add(prefix + name, COMPATIBLE, "is now optional");
          }
          compare(prefix + name, member, kept);
        });
    for (String name : missingFrom(old.keySet(), now.keySet())) {
      if (required.remove(name)) {
        add(prefix + name, BREAKING, "is new and required");
      } else {
        add(prefix + name, COMPATIBLE, configs ? "is new" : "was added");
      }
    }
    // These need not be members, since an option may require what is declared around it.
    missingFrom(wasRequired, required)
        .forEach(name -> add(prefix + name, BREAKING, "is now required"));
    if (configs) {
      compareOptions(path, options(before), options(after));
    }
  }

  private void compareTypes(String path, AllowedTypes old, AllowedTypes now) {
    if (old.equals(now)) {
      return;
    }
    String fromTo = " from " + old + " to " + now;
    if (now.include(old)) {
      add(path, COMPATIBLE, "widened" + fromTo);
    } else {
      add(path, BREAKING, (old.include(now) ? "narrowed" : "changed") + fromTo);
    }
  }

  private void compareListedValues(String path, Set<String> old, Set<String> now) {
    String lost = String.join(", ", missingFrom(now, old));
    String gained = String.join(", ", missingFrom(old, now));
    if (!lost.isEmpty()) {
      if (now.isEmpty()) {
        add(path, COMPATIBLE, "is no longer limited to " + lost);
      } else {
        add(path, BREAKING, "no longer allows " + lost);
      }
    }
    if (!gained.isEmpty()) {
      if (old.isEmpty()) {
        add(path, BREAKING, "now allows only " + gained);
      } else {
        add(path, COMPATIBLE, "now also allows " + gained);
      }
    }
  }

  private void compareLimit(String path, String keyword, JsonSchema before, JsonSchema after) {
    Object old = before.get(keyword);
    Object now = after.get(keyword);
    if (now == null && old != null) {
      add(path, COMPATIBLE, "no longer has a " + keyword);
    } else if (!Objects.equals(old, now)) {
      BigDecimal from = Values.exactNumber(old);
      BigDecimal to = Values.exactNumber(now);
      int direction = keyword.matches("(min|exclusiveMin).*") ? 1 : -1;
      boolean looser = from != null && to != null && direction * to.compareTo(from) <= 0;
      add(path, looser ? COMPATIBLE : BREAKING, "now has the " + keyword + " " + Json.print(now));
    }
  }

  private void compareOptions(
      String path, Map<String, JsonSchema> old, Map<String, JsonSchema> now) {
    old.forEach(
        (name, option) -> {
          JsonSchema kept = now.get(name);
          if (kept == null) {
            add(path, BREAKING, "lost the option " + name);
          } else {
            compare(path + "(" + name + ")", option, kept);
          }
        });
    // The first options limit what used to be free.
    Effect effect = old.isEmpty() ? BREAKING : COMPATIBLE;
    missingFrom(old.keySet(), now.keySet())
        .forEach(name -> add(path, effect, "has the new option " + name));
  }

  /** A saved config names its option by a constant, so that identifies it, whatever its title. */
  private Map<String, JsonSchema> options(JsonSchema schema) {
    Map<String, JsonSchema> options = new LinkedHashMap<>();
    for (JsonSchema option : schema.under("oneOf", "anyOf")) {
      String position = String.valueOf(options.size() + 1);
      String name =
          members(option).values().stream()
              .map(member -> member.get("const"))
              .filter(Objects::nonNull)
              .map(String::valueOf)
              .findFirst()
              .orElse(Objects.toString(option.get("title"), position));
      options.put(options.containsKey(name) ? name + " " + position : name, option);
    }
    return options;
  }

  private Map<String, JsonSchema> members(JsonSchema schema) {
    Map<String, JsonSchema> members = schema.properties();
    parts(schema).forEach(part -> members(part).forEach(members::putIfAbsent));
    return members;
  }

  private JsonSchema items(JsonSchema schema) {
    return parts(schema).stream()
        .map(this::items)
        .reduce(schema.items(), (first, next) -> first.isEmpty() ? next : first);
  }

  /** The schemas whose members count as this one's. */
  private List<JsonSchema> parts(JsonSchema schema) {
    return configs ? schema.under("allOf") : schema.under("allOf", "oneOf", "anyOf");
  }

  private Set<String> required(JsonSchema schema) {
    Set<String> names = new LinkedHashSet<>();
    if (configs) {
      Values.listOrEmpty(schema.get("required")).forEach(name -> names.add(String.valueOf(name)));
      parts(schema).forEach(part -> names.addAll(required(part)));
    }
    return names;
  }

  private static Set<String> listedValues(JsonSchema schema) {
    Set<String> values = new LinkedHashSet<>();
    Values.listOrEmpty(schema.get("enum")).forEach(value -> values.add(Json.print(value)));
    if (schema.node().get("const") != null) {
      values.add(Json.print(schema.get("const")));
    }
    return values;
  }

  private static List<String> missingFrom(Set<String> known, Set<String> names) {
    return names.stream().filter(name -> !known.contains(name)).toList();
  }

  private void add(String path, Effect effect, String description) {
    changes.add(new SchemaChange(path, effect, description));
  }
}
