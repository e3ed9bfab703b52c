package dev.headwater.sync.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.headwater.document.Documents;
import dev.headwater.secret.SecretNames;
import dev.headwater.value.Json;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Derives the JSON Schema of a connection's file from the records that it is bound to. */
class ConnectionSchemaTest {
  private static final Path FILE = Path.of("../../schemas/connection.schema.json");
  private static final ObjectMapper JSON = new ObjectMapper();

  private final ObjectNode definitions = JSON.createObjectNode();

  @Test
  void theSchemaIsCurrent() throws IOException {
    String text = generate();
    if (System.getProperty("regenerate") != null) {
      Files.writeString(FILE, text);
    }
    assertThat(FILE).as("the schema is stale; run this test with -Dregenerate").hasContent(text);
  }

  @Test
  void itTakesTheManualsExampleAndRefusesMistakes() throws IOException {
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(generate(), InputFormat.JSON);
    String example = ConnectionDocumentTest.example();
    assertThat(schema.validate(asJson(example), InputFormat.JSON)).isEmpty();
    for (String wrong :
        List.of(
            example.replace("exclude", "exlude"),
            example.replace("nested: tables", "nested: table"),
            example.replace("1h", "an hour"),
            example.replace("manifest: shop/manifest.yaml", ""))) {
      assertThat(schema.validate(asJson(wrong), InputFormat.JSON)).as(wrong).isNotEmpty();
    }
  }

  private static String asJson(String yaml) {
    return Json.print(Documents.parse(yaml, "example.yaml").value());
  }

  private String generate() throws IOException {
    ObjectNode root =
        JSON.createObjectNode()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("title", "A Headwater connection");
    root.setAll(objectOf(ConnectionFile.class));
    root.withObject("/properties/version").put("const", ConnectionFile.VERSION);
    root.putArray("required").add("version").add("source").add("destination");
    requireOneOf("Source", List.of(List.of("manifest"), List.of("database"), List.of("command")));
    requireOneOf("Destination", List.of(List.of("to"), List.of("command", "state_dir")));
    definitions.withObject("/StreamChoice").putArray("type").add("object").add("null");
    root.set("definitions", definitions);
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
    return JSON.writer(new DefaultPrettyPrinter(separators).withObjectIndenter(indenter))
            .writeValueAsString(root)
        + "\n";
  }

  private void requireOneOf(String name, List<List<String>> kinds) {
    definitions
        .withObject("/" + name)
        .set(
            "oneOf",
            JSON.valueToTree(kinds.stream().map(keys -> Map.of("required", keys)).toList()));
  }

  private ObjectNode objectOf(Class<?> type) {
    ObjectNode object =
        JSON.createObjectNode().put("type", "object").put("additionalProperties", false);
    for (RecordComponent field : type.getRecordComponents()) {
      object
          .withObject("/properties/" + SecretNames.snakeCase(field.getName()))
          .put(
              "description",
              field.getAccessor().getAnnotation(JsonPropertyDescription.class).value())
          .setAll(schemaOf(field.getGenericType()));
    }
    return object;
  }

  private ObjectNode schemaOf(Type generic) {
    ObjectNode schema = JSON.createObjectNode();
    if (generic instanceof ParameterizedType container) {
      Type[] parts = container.getActualTypeArguments();
      if (container.getRawType() == Map.class) {
        return schema
            .put("type", "object")
            .put("minProperties", 1)
            .set("additionalProperties", schemaOf(parts[1]));
      }
      // One text stands for a list of one.
      schema.putArray("type").add("array").add("string");
      return schema.set("items", schemaOf(parts[0]));
    }
    Class<?> type = (Class<?>) generic;
    if (type.isRecord()) {
      definitions.set(type.getSimpleName(), objectOf(type));
      schema.putArray("allOf").addObject().put("$ref", "#/definitions/" + type.getSimpleName());
    } else if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        schema.withArray("/enum").add(((Enum<?>) constant).name().toLowerCase(Locale.ROOT));
      }
    } else if (type == Duration.class) {
      schema.put("type", "string").put("pattern", "^[0-9]{1,9}(ms|s|m|h|d)$");
    } else if (type == Object.class) {
      schema.putArray("type").add("object").add("string");
    } else if (type == Boolean.class || type == boolean.class) {
      schema.put("type", "boolean");
    } else if (type == int.class) {
      schema.put("type", "integer");
    } else {
      schema.putArray("type").add("string").add("integer");
    }
    return schema;
  }
}
