package dev.headwater.config;

import com.networknt.schema.Error;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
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
          .getSchema(Json.print(local), InputFormat.JSON)
          .validate(Json.print(value), InputFormat.JSON);
    } catch (SchemaException | IllegalArgumentException malformed) {
      throw Failure.config(
          schemaLocation, "this JSON Schema cannot be used: " + malformed.getMessage());
    }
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
