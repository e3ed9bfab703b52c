package dev.headwater.tools.infer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.engine.PluginSet;
import dev.headwater.tools.lint.Linter;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaUpdateTest {
  private static final String STREAM =
      """
      streams:
        - name: items
          retriever:
            requester: {url: "https://shop.test"}
            record_selector: {extractor: {field_path: []}}
      """;
  private static final String INLINE =
      STREAM + "    schema_loader:\n      type: InlineSchemaLoader\n      schema:";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {type: string}                      | '2024-01-01'
          {type: string, format: date-time}   | '2024-01-01', '2024-01-01 10:00'
          {type: number}                      | 1, 2.5
          {type: [integer, null]}             | null
          {}                                  | 1, {'b': 2}
          {description: Anything}             | [1]
          {type: string, pattern: "("}        | 'x'
          {type: object, additionalProperties: {type: integer}} | {'k': 1}
          {anyOf: [{type: string, format: date}, {type: string}, {type: "null"}]} | 'soon', null
          {oneOf: [{properties: {b: {type: string}}}, {properties: {c: {type: string}}, type: object}]} | {'c': 'x'}
          """)
  void whatFitsIsLeftAsItIs(String declared, String values) throws IOException {
    String text = INLINE + " {properties: {a: " + declared + "}}\n";

    assertThat(update(text).compare("items", fieldA(values))).noneMatch(ComparedField::differs);
    assertThat(widened(text, fieldA(values))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {type: string, format: date-time}   | '2024-01-01T00:00:00Z', 'yesterday' | {type: string}
          {format: date-time, airbyte_type: timestamp_with_timezone, type: string} | '' | {type: string}
          {type: string, format: date-time, airbyte_type: timestamp_with_timezone} | 'x' | {type: string}
          {type: string, format: date}        | '2023-02-29'           | {type: string}
          {type: string, format: date}        | '2024-01-01T10:00:00Z' | {type: string, format: date-time}
          {type: string, format: time}        | 'noon'                 | {type: string}
          {type: string}                      | null                   | {type: [string, "null"]}
          {type: ["null", string]}            | 1, true                | {type: ["null", string, integer, boolean]}
          {type: integer}                     | 1.5, 'x'               | {type: [number, string]}
          {type: integer}                     | 9007199254740993       | {type: integer, airbyte_type: big_integer}
          {type: number}                      | 9007199254740993       | {type: number, airbyte_type: big_number}
          {type: integer, airbyte_type: big_integer} | 1.5             | {type: number, airbyte_type: big_number}
          {type: string, enum: [x]}           | 'x', 'no'              | {type: string, enum: [x, "no"]}
          {type: string, enum: [x]}           | '#/streams'            | {type: string}
          {type: string, maxLength: 2, pattern: "^x"} | 'abc'          | {type: string}
          {minimum: 5}                        | 1                      | {}
          {required: [b, c], properties: {b: {}}} | {'b': 1}           | {required: [b], properties: {b: {}}}
          {anyOf: [{type: string}]}           | 1                      | {anyOf: [{type: string}, {type: [integer]}]}
          {type: array}                       | [true]                 | {type: array, items: {type: [boolean, "null"]}}
          {type: string}                      | {'b': null}            | {type: [string, object], properties: {b: {}}}
          {allOf: [{type: object}, {properties: {}}]} | {'a: b': null, '$ref': 1} | {allOf: [{type: object}, {properties: {"a: b": {}}}]}
          """)
  void whatDoesNotFitIsWidened(String declared, String values, String expected) throws IOException {
    String text = INLINE + " {properties: {a: %s}}\n";

    assertThat(update(text.formatted(declared)).compare("items", fieldA(values)))
        .anyMatch(ComparedField::differs);
    assertThat(widened(text.formatted(declared), fieldA(values)))
        .isEqualTo(text.formatted(expected));
  }

  @Test
  void aComparisonShowsWhatTheRecordsHoldAndWhyItDoesNotFit() throws IOException {
    String text = INLINE + " {properties: {at: {type: string, format: date-time}, gone: {}}}";

    assertThat(update(text).compare("items", records("{'at':'yesterday','tags':[{'n':1}]}")))
        .map(
            f ->
                "%s %s %s %s %s"
                    .formatted(f.path(), f.status(), f.declared(), f.seen(), f.reason()))
        .containsExactly(
            "at misfit string (date-time) string \"yesterday\" is not a date-time",
            "gone unseen any null null",
            "tags new null array null",
            "tags[] new null object null",
            "tags[].n new null integer null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void referencesAndCommentsStay(String lineBreak) throws IOException {
    String before =
        """
        definitions:
          address: # Shared 🏠
            type: object
            properties: {} # None yet
          text: &text [string]
        %s
                properties:
                  billing: {$ref: "#/definitions/address"}
                  shipping: "#/definitions/address"
                  at:
                    format: date-time # As documented
                    type:
                      # Mostly
                      - string # Always?
                  code: {type: *text}
                  total_price:
                    type:
                      - integer # Cents
                      - "null"
                    description: |
                      What # is paid

                # The end
        """
            .formatted(INLINE);
    String after =
        """
        definitions:
          address: # Shared 🏠
            type: object
            properties: # None yet
              zip: {type: [string, "null", integer]}
          text: &text [string]
        %s
                properties:
                  billing: {$ref: "#/definitions/address"}
                  shipping: "#/definitions/address"
                  at:
                    # As documented
                    type:
                      # Mostly
                      - string # Always?
                      - "null"
                  code: {type: [string, integer]}
                  total_price:
                    # Cents
                    type: [number, "null"]
                    description: |
                      What # is paid
                    airbyte_type: big_number
                  fee: {type: [number, "null"], airbyte_type: big_number}

                # The end
        """
            .formatted(INLINE);
    List<@Nullable Object> records =
        records(
            "{'billing':{'zip':'a'},'shipping':{'zip':1},'at':'soon','code':7,'total_price':1.50,'fee':100.00},{'at':null}");

    String widened = widened(before.replace("\n", lineBreak), records);

    assertThat(widened).isEqualTo(after.replace("\n", lineBreak));
    assertThat(new Linter(false, PluginSet.NONE).lint(widened, "m.yaml").findings())
        .noneMatch(finding -> finding.rule().id().startsWith("float"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "    schema_loader: {type: InlineSchemaLoader}\n",
        "    schema_loader:\n      type: InlineSchemaLoader\n      schema:\n",
        "    schema_loader:\n      type: InlineSchemaLoader\n      schema: {type: object, properties: }\n",
        "    schema_loader: {type: InlineSchemaLoader, schema: '#/schemas/items'}\nschemas:\n  items: {}",
        "    schema_loader: [{type: InlineSchemaLoader, schema: {properties: {}}}, {type: InlineSchemaLoader}]"
      })
  void aStreamThatDeclaresNothingGetsItsFields(String loader) throws IOException {
    List<@Nullable Object> records = records("{'id':1,'owner':{'name':'x'}}");

    String widened = widened("\uFEFF" + STREAM + loader, records);

    assertThat(widened).startsWith("\uFEFF" + STREAM);
    assertThat(update(widened).compare("items", records))
        .hasSize(3)
        .allMatch(field -> field.status() == ComparedField.Status.FITS);
  }

  @Test
  void schemaFilesAreChangedWhereEachPartIsWritten() throws IOException {
    Files.createDirectories(folder.resolve("schemas/shared"));
    Path items = folder.resolve("schemas/items.json");
    Path user = folder.resolve("schemas/shared/user.json");
    Files.writeString(
        items, "{\n\t\"properties\": {\n\t\t\"owner\": {\"$ref\": \"user.json\"}\n\t}\n}\n");
    Files.writeString(user, "{\n  \"type\": \"object\",\n  \"properties\": {}\n}");
    SchemaUpdate update = update(STREAM);

    update.widen("items", records("{'owner':{'id':1},'ok':true}"));

    assertThat(update.saveSchemaFiles()).hasSize(2);
    assertThat(update.manifestText()).isEqualTo(STREAM);
    assertThat(items)
        .hasContent(
            "{\n\t\"properties\": {\n\t\t\"owner\": {\"$ref\": \"user.json\"},\n\t\t\"ok\": {\"type\": [\"boolean\", \"null\"]}\n\t}\n}\n");
    assertThat(user)
        .hasContent(
            "{\n  \"type\": \"object\",\n  \"properties\": {\n    \"id\": {\"type\": [\"integer\", \"null\"]}\n  }\n}");
  }

  @Test
  void aSchemaThatTheApiGivesIsNotCompared() throws IOException {
    SchemaUpdate update = update(STREAM + "    schema_loader: {type: DynamicSchemaLoader}\n");

    assertThatThrownBy(() -> update.compare("items", List.of()))
        .hasMessageEndingWith("m.yaml:6:27: this stream's schema is only known during a read");
  }

  private SchemaUpdate update(String text) throws IOException {
    return new SchemaUpdate(Files.writeString(folder.resolve("m.yaml"), text), text);
  }

  private String widened(String text, List<@Nullable Object> records) throws IOException {
    SchemaUpdate update = update(text);
    update.widen("items", records);
    return update.manifestText();
  }

  private static List<@Nullable Object> fieldA(String values) throws IOException {
    List<@Nullable Object> records = records(values);
    records.replaceAll(value -> Values.objectOf("a", value));
    return records;
  }

  private static List<@Nullable Object> records(String items) throws IOException {
    return Values.listOrEmpty(Json.parse("[" + items.replace('\'', '"') + "]"));
  }
}
