package dev.headwater.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Error;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.value.NonFinite;
import dev.headwater.value.Values;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Checks a user's document against a JSON Schema. */
public final class SchemaValidation {
  private static final int MAX_REPORTED = 5;

  private SchemaValidation() {}

  /**
   * Throws a failure at the first violation that lists the others too.
   *
   * @param subject starts the message, as in "the config does not fit the spec"
   */
  public static void require(
      Node document,
      Map<String, @Nullable Object> schema,
      Location schemaLocation,
      String subject) {
    List<Error> errors = violations(document.value(), schema, schemaLocation);
    if (errors.isEmpty()) {
      return;
    }
    List<String> reasons =
        errors.stream()
            .map(error -> describe(error, document))
            .distinct()
            .limit(MAX_REPORTED)
            .toList();
    throw Failure.config(
        nodeAt(errors.get(0), document).location(), subject + ": " + String.join("; ", reasons));
  }

  /** Throws only if the schema cannot be used. */
  public static boolean allows(
      @Nullable Object value, Map<String, @Nullable Object> schema, Location schemaLocation) {
    return violations(value, schema, schemaLocation).isEmpty();
  }

  private static List<Error> violations(
      @Nullable Object value, Map<String, @Nullable Object> schema, Location schemaLocation) {
    // Every schema is read as draft 7, and no address in it is ever loaded.
    Map<String, @Nullable Object> local = new LinkedHashMap<>(schema);
    local.keySet().removeAll(Set.of("$schema", "$id", "id"));
    SchemaRegistryConfig config =
        SchemaRegistryConfig.builder()
            .locale(Locale.ENGLISH)
            .formatAssertionsEnabled(false)
            .build();
    try {
      return SchemaRegistry.withDefaultDialect(
              SpecificationVersion.DRAFT_7,
              registry ->
                  registry
                      .schemaRegistryConfig(config)
                      .schemaLoader(loader -> loader.allow(address -> false)))
          .getSchema(tree(local))
          .validate(tree(value));
    } catch (SchemaException | IllegalArgumentException malformed) {
      throw Failure.config(
          schemaLocation, "this JSON Schema cannot be used: " + malformed.getMessage());
    }
  }

  /** Given text, the validator would set up an ObjectMapper, which slows every command's start. */
  private static JsonNode tree(@Nullable Object value) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (value instanceof Map<?, ?> members) {
      ObjectNode object = nodes.objectNode();
      members.forEach((key, member) -> object.set(String.valueOf(key), tree(member)));
      return object;
    } else if (value instanceof List<?> items) {
      return nodes.arrayNode().addAll(items.stream().map(SchemaValidation::tree).toList());
    } else if (Values.isInteger(value)) {
      return nodes.numberNode(new BigInteger(String.valueOf(value)));
    } else if (value instanceof Number number && !NonFinite.occursIn(number)) {
      return nodes.numberNode(number.doubleValue());
    } else if (value instanceof Boolean flag) {
      return nodes.booleanNode(flag);
    }
    return value instanceof String text ? nodes.textNode(text) : nodes.nullNode();
  }

  private static String describe(Error error, Node document) {
    StringJoiner path = new StringJoiner(".");
    for (int i = 0; i < error.getInstanceLocation().getNameCount(); i++) {
      path.add(error.getInstanceLocation().getName(i));
    }
    if (!"required".equals(error.getKeyword())) {
      return (path.length() == 0 ? "" : "\"" + path + "\": ") + error.getMessage();
    }
    String missing = "\"" + path.add(error.getProperty()) + "\" is missing";
    for (String given : Values.objectOrEmpty(nodeAt(error, document).value()).keySet()) {
      if (!Suggestions.didYouMean(given, List.of(error.getProperty())).isEmpty()) {
        return missing + " (is \"" + given + "\" meant to be it?)";
      }
    }
    return missing;
  }

  private static Node nodeAt(Error error, Node document) {
    Node node = document;
    for (int i = 0; i < error.getInstanceLocation().getNameCount(); i++) {
      Object step = error.getInstanceLocation().getElement(i);
      Node next =
          node instanceof Node.Sequence list && step instanceof Integer index
              ? list.items().get(index)
              : node.get(step.toString());
      node = next == null ? node : next;
    }
    return node;
  }
}
