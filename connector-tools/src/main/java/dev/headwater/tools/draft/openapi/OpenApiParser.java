package dev.headwater.tools.draft.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import dev.headwater.document.Documents;
import dev.headwater.failure.Failure;
import dev.headwater.value.Values;
import io.swagger.parser.util.SwaggerDeserializer;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.parser.converter.SwaggerConverter;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import io.swagger.v3.parser.util.OpenAPIDeserializer;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Reads any version of a description as OpenAPI 3. It calls only swagger-parser's deserializers,
 * and none of its resolvers, which are what loads files and URLs.
 */
final class OpenApiParser {
  private static final List<String> UNREAD_METHODS =
      List.of("post", "put", "patch", "delete", "head", "options", "trace");

  /** A description, and the tree that its JSON pointers lead into. */
  record Parsed(OpenAPI api, Supplier<JsonNode> tree) {}

  private OpenApiParser() {}

  static Parsed parse(String text, String file) {
    Object value = Documents.parse(text.replaceFirst("^\uFEFF", ""), file).value();
    ObjectNode tree = new ObjectMapper().valueToTree(Values.objectOrEmpty(value));
    dropUnusable(tree);
    String version = tree.path("openapi").asText();
    if (version.matches("3(\\..*)?")) {
      // The parser knows 3.0 and 3.1, and later versions only add to those.
      ObjectNode read =
          withOnlyGets(tree).put("openapi", version.matches("3(\\.0.*)?") ? "3.0.3" : "3.1.0");
      return new Parsed(
          modelOf(() -> new OpenAPIDeserializer().deserialize(read, null, lenient())), () -> tree);
    } else if (tree.path("swagger").asText().matches("2(\\.0)?")) {
      ObjectNode read = withOnlyGets(tree).put("swagger", "2.0");
      OpenAPI api =
          modelOf(
              () -> new SwaggerConverter().convert(new SwaggerDeserializer().deserialize(read)));
      return new Parsed(api, Suppliers.memoize(() -> Json.mapper().valueToTree(api)));
    }
    throw Failure.config(
        null,
        "This is not an OpenAPI description: it has neither \"openapi: 3.x\" nor \"swagger: 2.0\".");
  }

  /** The parser takes an empty value for the word null, and fails on a bound such as .inf. */
  private static void dropUnusable(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.removeIf(
          value -> value.isNull() || (value.isNumber() && !Double.isFinite(value.doubleValue())));
    }
    node.forEach(OpenApiParser::dropUnusable);
  }

  /** A mistake in an operation that is never read then costs nothing. */
  private static ObjectNode withOnlyGets(ObjectNode tree) {
    ObjectNode copy = tree.objectNode().setAll(tree);
    copy.putIfAbsent("info", tree.objectNode());
    ObjectNode paths = copy.putObject("paths");
    tree.path("paths")
        .forEachEntry(
            (path, item) -> {
              if (item instanceof ObjectNode operations && !path.startsWith("x-")) {
                paths.putObject(path).<ObjectNode>setAll(operations).remove(UNREAD_METHODS);
              }
            });
    return copy;
  }

  private static ParseOptions lenient() {
    ParseOptions options = new ParseOptions();
    options.setValidateInternalRefs(false);
    return options;
  }

  private static OpenAPI modelOf(Supplier<SwaggerParseResult> parser) {
    List<String> messages;
    try {
      SwaggerParseResult result = parser.get();
      if (result.getOpenAPI() != null) {
        return result.getOpenAPI();
      }
      messages = Objects.requireNonNullElse(result.getMessages(), List.of());
    } catch (RuntimeException malformed) {
      // The parser has no exception of its own for a part that is missing or of another type.
      messages = List.of(String.valueOf(malformed.getMessage()));
    }
    throw Failure.config(
        null,
        "The description does not follow the OpenAPI specification: "
            + String.join("; ", messages.stream().limit(3).toList()));
  }
}
