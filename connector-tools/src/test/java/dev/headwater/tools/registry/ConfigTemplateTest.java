package dev.headwater.tools.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.schema.JsonSchema;
import dev.headwater.value.Json;
import org.junit.jupiter.api.Test;

class ConfigTemplateTest {
  @Test
  void theShortestWayToSignInIsLaidOutEvenIfTheSpecRequiresNothing() {
    ConfigTemplate template =
        of(
            """
            properties:
              credentials:
                type: object
                default: {}
                oneOf:
                  - properties:
                      kind: {const: oauth}
                      client_id: {type: string}
                      client_secret: {airbyte_secret: true}
                  - properties:
                      kind: {enum: [token]}
                      token: {title: Token, airbyte_secret: true}
              second_key: {airbyte_secret: true}
            """);
    assertThat(Json.print(template.values()))
        .isEqualTo("{\"credentials\":{\"kind\":\"token\",\"token\":null}}");
    assertThat(template.blanks())
        .containsExactly(new ConfigTemplate.Blank("credentials.token", "Token"));
    assertThat(template.optional()).containsExactly("second_key");
  }

  @Test
  void defaultsAreTakenButNeverOneThatHoldsASecret() {
    ConfigTemplate template =
        of(
            """
            required: [password, login]
            properties:
              rate: {default: 0.10}
              deep: {default: false}
              start: {default: ""}
              password: {default: hunter2}
              login:
                default: {user: me, pin: "1234"}
                properties: {user: {type: string}, pin: {airbyte_secret: true}}
            """);
    assertThat(Json.print(template.values()))
        .isEqualTo("{\"rate\":0.10,\"deep\":false,\"password\":null,\"login\":{\"pin\":null}}");
  }

  private static ConfigTemplate of(String spec) {
    return new ConfigTemplate(JsonSchema.ofNode(Documents.parse(spec, "spec.yaml")));
  }
}
