package dev.headwater.server.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.schema.JsonSchema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputDefaultsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {default: 50}                                             | {}           | {a: 50}
          {default: true}                                           | {a: false}   | {a: false}
          {type: integer, default: 50}                              | {a: null}    | {a: 50}
          {type: [integer, "null"], default: 50}                    | {a: null}    | {a: null}
          {anyOf: [{type: integer}, {type: "null"}], default: 50}   | {a: null}    | {a: null}
          {default: 50}                                             | {a: null}    | {a: null}
          {enum: [x, null], default: x}                             | {a: null}    | {a: null}
          {enum: [x, y]}                                            | {a: null}    | {}
          {oneOf: [{properties: {b: {type: string}}}]}              | {a: {b: null, c: null}} | {a: {c: null}}
          {default: ""}                                             | {}           | {}
          {default: null}                                           | {}           | {}
          {properties: {b: {default: x}}}                           | {}           | {a: {b: x}}
          {required: [c], properties: {b: {default: x}}}            | {}           | {}
          {required: [c], properties: {b: {default: x}}}            | {a: {c: 1}}  | {a: {b: x, c: 1}}
          {type: object, default: one, oneOf: [{properties: {k: {const: one}}}]}                                  | {}            | {}
          {oneOf: [{properties: {k: {const: 1}, b: {default: x}}}, {properties: {k: {enum: [2]}, c: {default: z}}}]} | {a: {k: 2}} | {a: {k: 2, c: z}}
          """)
  void anInputWithoutAValueTakesItsDefault(String input, String given, String expected) {
    JsonSchema spec = JsonSchema.ofNode(parse("{properties: {a: " + input + "}}"));

    assertThat(InputDefaults.fill(parse(given), spec).value()).isEqualTo(parse(expected).value());
  }

  private static Node.Mapping parse(String text) {
    return (Node.Mapping) Documents.parse(text, "c.yaml");
  }
}
