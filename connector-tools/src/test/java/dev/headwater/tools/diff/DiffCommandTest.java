package dev.headwater.tools.diff;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.tools.demo.DemoShop;
import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffCommandTest {
  private static final String SHOP = DemoShop.manifestText();
  private static final String SAME = "Nothing that a user would notice has changed.\n";

  @TempDir Path folder;

  @Test
  void aTokenOrAZoneChangesWhatAStateMeans() throws IOException {
    String stream = "streams: [{name: s, incremental_sync: {%s}}]";
    String byTime =
        "type: DatetimeBasedCursor, cursor_field: at, datetime_format: '%Y-%m-%d %H:%M'";
    String byToken = stream.formatted("type: TokenCursor, token: a");

    assertThat(changes(stream.formatted(byTime), byToken))
        .containsExactly("BREAKING  stream s: the cursor changed from at to a token");
    assertThat(changes("streams: [{name: s}]", byToken))
        .containsExactly("minor     stream s: is now incremental, by a token");
    assertThat(
            changes(stream.formatted(byTime), stream.formatted(byTime + ", timezone: Asia/Tokyo")))
        .containsExactly(
            "BREAKING  stream s: the saved cursor is now read in Asia/Tokyo rather than UTC");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: number}                      | {type: integer}                   | BREAKING  stream s: the field a narrowed from number to integer
          {type: integer}                     | {type: number}                    | minor     stream s: the field a widened from integer to number
          {type: integer}                     | {type: string}                    | BREAKING  stream s: the field a changed from integer to string
          {type: ['null', string]}            | {type: string}                    | BREAKING  stream s: the field a narrowed from string or null to string
          {}                                  | {type: string}                    | BREAKING  stream s: the field a narrowed from any type to string
          {type: string}                      | {type: string, format: date}      | BREAKING  stream s: the field a narrowed from string to string (date)
          {type: string, format: date}        | {type: string, format: date-time} | BREAKING  stream s: the field a changed from string (date) to string (date-time)
          {type: string}                      | {anyOf: [{type: string}, {type: boolean}]} | minor     stream s: the field a widened from string to boolean or string
          {allOf: [{type: string}]}           | {allOf: [{type: integer}]}        | BREAKING  stream s: the field a changed from string to integer
          {additionalProperties: {type: string}} | {additionalProperties: {type: integer}} | BREAKING  stream s: the field a.* changed from string to integer
          {enum: [x, z]}                      | {enum: [x]}                       | BREAKING  stream s: the field a no longer allows "z"
          {properties: {b: {}, c: {}}}        | {properties: {b: {}}}             | BREAKING  stream s: the field a.c was removed
          {items: {properties: {b: {}}}}      | {items: {properties: {b: {}, c: {}}}} | minor     stream s: the field a[].c was added
          {oneOf: [{properties: {b: {}}}]}    | {oneOf: [{}]}                     | BREAKING  stream s: the field a.b was removed
          """)
  void fields(String before, String after, String line) throws IOException {
    String manifest =
        "streams: [{name: s, schema_loader: {type: InlineSchemaLoader, schema: {properties: {a: %s}}}}]";

    assertThat(changes(manifest.formatted(before), manifest.formatted(after)))
        .containsExactly(line);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          properties: {}                      | properties: {a: {}}                 | minor     input a: is new
          properties: {}                      | required: [a], properties: {a: {default: 1}} | BREAKING  input a: is new and required
          properties: {a: {}}                 | required: [a], properties: {a: {}}  | BREAKING  input a: is now required
          required: [a], properties: {a: {}}  | properties: {a: {}}                 | minor     input a: is now optional
          properties: {a: {}}                 | properties: {}                      | BREAKING  input a: was removed
          properties: {}                      | properties: {a: {required: [b], properties: {b: {}}}} | minor     input a: is new
          properties: {}                      | required: [a]                       | BREAKING  input a: is now required
          properties: {a: {maximum: 9}}       | properties: {a: {maximum: 5}}       | BREAKING  input a: now has the maximum 5
          properties: {a: {minimum: 9}}       | properties: {a: {minimum: 5}}       | minor     input a: now has the minimum 5
          properties: {a: {}}                 | properties: {a: {pattern: x}}       | BREAKING  input a: now has the pattern "x"
          properties: {a: {default: 1}}       | properties: {a: {default: 2}}       | minor     input a: has another default
          properties: {a: {title: A}}         | properties: {a: {title: B}}         | patch     manifest: changed in spec.connection_specification
          properties: {a: {oneOf: [{title: Key}, {title: OAuth}]}} | properties: {a: {oneOf: [{title: OAuth}]}} | BREAKING  input a: lost the option Key
          properties: {a: {oneOf: [{title: A, properties: {k: {const: key}}}]}} | properties: {a: {oneOf: [{title: B, required: [b], properties: {k: {const: key}, b: {}}}]}} | BREAKING  input a(key).b: is new and required
          """)
  void inputs(String before, String after, String line) throws IOException {
    String manifest = "streams: [{name: s}]\nspec: {connection_specification: {%s}}";

    assertThat(changes(manifest.formatted(before), manifest.formatted(after)))
        .containsExactly(line);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          primary_key: id                     | primary_key: [id, [shop, id]]       | BREAKING  stream s: the primary key changed from [id] to [id, shop.id]
          $parameters: {primary_key: id}      | $parameters: {primary_key: sku}     | BREAKING  stream s: the primary key changed from [id] to [sku]
          primary_key: id                     | primary_key: []                     | BREAKING  stream s: lost its primary key [id]
          primary_key: []                     | incremental_sync: {cursor_field: at} | minor     stream s: is now incremental, by at
          incremental_sync: {cursor_field: at} | primary_key: []                    | BREAKING  stream s: is no longer incremental: it lost the cursor at
          incremental_sync: {cursor_field: at} | incremental_sync: {cursor_field: "{{ parameters.c }}", $parameters: {c: seen}} | BREAKING  stream s: the cursor changed from at to seen
          incremental_sync: {datetime_format: '%s'} | incremental_sync: {datetime_format: '%ms'} | BREAKING  stream s: the state's cursor changed from %s to %ms; keep the old one in cursor_datetime_formats
          incremental_sync: {datetime_format: '%s'} | incremental_sync: {datetime_format: '%Y', cursor_datetime_formats: ['%s']} | minor     stream s: the state's cursor changed from %s to %Y, and the old form is still read
          incremental_sync: {datetime_format: '%s'} | incremental_sync: {type: IncrementingCountCursor} | BREAKING  stream s: the state's cursor changed from %s to a number
          incremental_sync: {cursor_field: at} | incremental_sync: {cursor_field: at}, retriever: {partition_router: [{type: ListPartitionRouter, cursor_field: shop}, {parent_stream_configs: [{partition_field: id}]}]} | BREAKING  stream s: the state changed from one cursor to a cursor for each id and shop
          incremental_sync: {}, retriever: {partition_router: {parent_stream_configs: [{partition_field: id, stream: {}}]}} | incremental_sync: {}, retriever: {partition_router: {parent_stream_configs: [{partition_field: id, stream: {retriever: {partition_router: {type: ListPartitionRouter, cursor_field: shop}}}}]}} | BREAKING  stream s: the state changed from a cursor for each id to a cursor for each id and parent_slice.shop
          retriever: {class_name: a.B}        | retriever: {class_name: a.C}        | patch     stream s: is read differently: retriever
          """)
  void keysCursorsAndState(String before, String after, String line) throws IOException {
    String manifest = "streams: [{name: s, %s}]";

    assertThat(changes(manifest.formatted(before), manifest.formatted(after)))
        .first()
        .isEqualTo(line);
  }

  @Test
  void breakingChangesComeFirstAndDecideTheStep() throws IOException {
    String edited =
        SHOP.replace("  - $ref: \"#/definitions/streams/customers\"\n", "")
            .replace("lookback_window: PT1H", "lookback_window: PT2H")
            .replace("in_stock:", "weight: {type: number}\n      in_stock:");

    assertThat(diff(SHOP, edited).out())
        .isEqualTo(
            """
            BREAKING  stream customers: was removed
            minor     stream products: the field weight was added
            patch     stream orders: is read differently: incremental_sync

            This is a major step.
            """);
  }

  @Test
  void json() throws IOException {
    assertThat(
            diff("streams: [{name: a}]", "streams: [{name: a}, {name: b}]", "--format=json").out())
        .isEqualTo(
            """
            {"version":1,"step":"minor","changes":[{"step":"minor","breaking":false,"subject":"stream b","message":"was added"}]}
            """);
  }

  @Test
  void anotherSpellingOrEncodingIsNoChange() throws IOException {
    Path before = Files.writeString(folder.resolve("before.yaml"), SHOP);
    String respelled = SHOP.replace("primary_key: [id]", "primary_key: id # the same");
    Path after =
        Files.writeString(folder.resolve("after.yaml"), respelled.replace("\n", "\r\n"), UTF_16);

    assertThat(Invocation.of(Map.of(), "diff", before, after).out()).isEqualTo(SAME);
  }

  @Test
  void conditionalAndGeneratedStreamsCount() throws IOException {
    String manifest =
        """
        streams: [%s]
        dynamic_streams:
          - stream_template: {name: x}
            components_resolver:
              type: ParametrizedComponentsResolver
              stream_parameters: {list_of_parameters_for_stream: [%s]}
              components_mapping: [{field_path: [name], value: "{{ components_values.name }}"}]
        """;

    assertThat(
            changes(
                manifest.formatted("{name: s}", "{name: a}, {name: b}"),
                manifest.formatted(
                    "{type: ConditionalStreams, condition: '{{ config.pro }}', streams: [{name: s}]}",
                    "{name: a}")))
        .containsExactly(
            "BREAKING  stream s: now exists only if {{ config.pro }}",
            "BREAKING  stream b: was removed");
  }

  @Test
  void eachOfTwoStreamsThatConditionsChooseBetweenCounts() throws IOException {
    String manifest =
        """
        streams:
          - {type: ConditionalStreams, condition: '{{ config.pro }}', streams: [{name: s, primary_key: %s}]}
          - {type: ConditionalStreams, condition: '{{ not config.pro }}', streams: [{name: s, primary_key: %s}]}
        """;

    assertThat(changes(manifest.formatted("a", "b"), manifest.formatted("c", "d")))
        .containsExactly(
            "BREAKING  stream s: the primary key changed from [a] to [c]",
            "BREAKING  stream s (2): the primary key changed from [b] to [d]");
  }

  @ParameterizedTest
  @CsvSource({
    "name, BREAKING  stream tables (dynamic): its streams get their name in another way",
    "primary_key, BREAKING  stream tables (dynamic): its streams get their primary_key in another way",
    "path, patch     stream tables (dynamic): is read differently: components_resolver"
  })
  void whatIsMappedIntoATemplateCounts(String field, String line) throws IOException {
    String manifest =
        """
        dynamic_streams:
          - name: tables
            stream_template: {name: x}
            components_resolver:
              type: ConfigComponentsResolver
              components_mapping: [{field_path: [%s], value: "{{ components_values.%s }}"}]
        """;

    assertThat(changes(manifest.formatted(field, "id"), manifest.formatted(field, "title")))
        .first()
        .isEqualTo(line);
  }

  @Test
  void schemaFilesAreReadBesideEachManifest() throws IOException {
    for (String version : List.of("old", "new")) {
      Path schemas = Files.createDirectories(folder.resolve(version + "/schemas"));
      Files.writeString(schemas.resolve("s.json"), "{\"properties\": {\"" + version + "\": {}}}");
    }

    assertThat(changes("streams: [{name: s}]", "streams: [{name: s}]"))
        .containsExactly(
            "BREAKING  stream s: the field old was removed",
            "minor     stream s: the field new was added");
  }

  @Test
  void whatOnlyTheApiKnowsIsNotAskedFor() throws IOException {
    try (ServerSocketChannel api = ServerSocketChannel.open()) {
      api.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).configureBlocking(false);
      String asking =
          """
          definitions:
            ask: {requester: {url: "http://127.0.0.1:%s"}, record_selector: {extractor: {field_path: []}}}
          streams:
            - name: s
              schema_loader:
                type: DynamicSchemaLoader
                retriever: "#/definitions/ask"
                schema_type_identifier: {key_pointer: [name]}
          dynamic_streams:
            - name: tables
              stream_template: {name: x}
              components_resolver: {type: HttpComponentsResolver, retriever: "#/definitions/ask"}
          """
              .formatted(api.socket().getLocalPort());

      assertThat(changes("streams: [{name: s}]", asking))
          .containsExactly(
              "minor     stream s: its schema is now decided at run time, so its fields were not compared",
              "minor     stream tables (dynamic): was added");
      assertThat(api.accept()).isNull();
    }
  }

  @Test
  void aBrokenManifestIsOneLineOfError() throws IOException {
    Invocation result = diff(SHOP, "streams: [{primary_key: id}]");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).endsWith("new/manifest.yaml:1:11: a stream needs a \"name\"\n");
  }

  private List<String> changes(String before, String after) throws IOException {
    Invocation result = diff(before, after);
    assertThat(result.exit()).as(result.err()).isZero();
    return result.out().lines().takeWhile(line -> !line.isEmpty()).toList();
  }

  private Invocation diff(String before, String after) throws IOException {
    return diff(before, after, "--format=text");
  }

  private Invocation diff(String before, String after, String format) throws IOException {
    return Invocation.of(Map.of(), "diff", write("old", before), write("new", after), format);
  }

  private Path write(String version, String text) throws IOException {
    return Files.writeString(
        Files.createDirectories(folder.resolve(version)).resolve("manifest.yaml"), text);
  }
}
