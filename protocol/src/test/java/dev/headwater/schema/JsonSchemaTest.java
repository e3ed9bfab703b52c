package dev.headwater.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.schema.JsonSchema.Match;
import dev.headwater.schema.SchemaChange.Effect;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonSchemaTest {
  @Test
  void typesAreReadWithoutNull() {
    JsonSchema schema = schema("{'type': [null, 'string'], 'format': 'date'}");

    assertThat(schema.types()).containsExactly("string");
    assertThat(schema.isNullable()).isTrue();
    assertThat(schema.text("format")).isEqualTo("date");
    assertThat(schema("{'type': 'string'}").isNullable()).isFalse();
  }

  @Test
  void whatIsMissingOrMalformedIsEmpty() {
    JsonSchema schema = schema("{'properties': 5, 'items': true, '$ref': '#/nowhere/at/all'}");

    assertThat(schema.properties()).isEmpty();
    assertThat(schema.property("a").items().types()).isEmpty();
    assertThat(schema.items().isEmpty()).isTrue();
    assertThat(schema.resolved().isEmpty()).isTrue();
  }

  @Test
  void variantsFollowCombinationsAndReferencesButNoCircle() {
    JsonSchema schema =
        schema(
            """
            {'oneOf': [{'type': 'string'}, {'$ref': '#/definitions/count'}],
             'then': {'type': 'boolean'},
             'definitions': {'count': {'allOf': [{'type': 'integer'}, {'$ref': '#'}]}}}
            """);

    assertThat(schema.allTypes()).containsExactly("string", "integer", "boolean");
    assertThat(schema.unconditionalVariants())
        .flatMap(JsonSchema::types)
        .containsExactly("string", "integer");
  }

  @Test
  void aReferenceIsAJsonPointer() {
    JsonSchema schema =
        schema("{'$ref': '#/types/a~1b/1', 'types': {'a/b': [{}, {'airbyte_secret': true}]}}");

    assertThat(schema.resolved().isSecret()).isTrue();
  }

  @Test
  void aPathIsLookedUpUnderEveryVariant() {
    JsonSchema schema =
        schema(
            """
            {'properties': {'login': {'oneOf': [
              {'properties': {'kind': {'const': 'key'}, 'key': {}}},
              {'properties': {'kind': {'const': 'oauth'}, 'token': {}}}]}}}
            """);

    assertThat(schema.namesAt(List.of("login"))).containsExactly("kind", "key", "token");
    assertThat(schema.at(List.of("login", "kind")))
        .map(kind -> kind.text("const"))
        .containsExactly("key", "oauth");
  }

  @Test
  void aWalkPairsEachPartOfAValueWithItsSchemas() {
    JsonSchema schema =
        schema(
            """
            {'properties': {
              'keys': {'items': {'airbyte_secret': true}},
              'tags': {},
              'headers': {'additionalProperties': {'$ref': '#/properties/keys/items'}}},
             'additionalProperties': true}
            """);

    List<Match> matches =
        schema.walk(value("{'keys': ['a'], 'tags': ['b'], 'headers': {'x': 'c'}, 'other': 'd'}"));

    assertThat(matches).filteredOn(Match::isSecret).map(Match::value).containsExactly("a", "c");
    assertThat(matches)
        .filteredOn(match -> match.schemas().isEmpty())
        .map(Match::value)
        .containsExactly("d");
  }

  @Test
  void onlyAConfigIsHeldToLimitsAndRequiredNames() {
    JsonSchema before = schema("{'properties': {'a': {'type': 'integer', 'maximum': 9}}}");
    JsonSchema after =
        schema("{'required': ['a'], 'properties': {'a': {'type': 'number', 'maximum': 5}}}");
    SchemaChange widened =
        new SchemaChange("a", Effect.COMPATIBLE, "widened from integer to number");

    assertThat(SchemaChange.betweenRecords(before, after)).containsExactly(widened);
    assertThat(SchemaChange.betweenConfigs(before, after))
        .containsExactly(
            widened,
            new SchemaChange("a", Effect.BREAKING, "now has the maximum 5"),
            new SchemaChange("a", Effect.BREAKING, "is now required"));
  }

  private static JsonSchema schema(String text) {
    return JsonSchema.of(value(text));
  }

  private static Object value(String text) {
    return Documents.parse(text, "test.yaml").value();
  }
}
