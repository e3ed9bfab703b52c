package dev.headwater.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigRulesTest {
  @AutoClose final Workbench bench = new Workbench();

  private Workbench rules(String yaml) {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));
    return bench.stream(
        "request_parameters: {zone: '{{ config.site.zone }}'}",
        "",
        "",
        """
        spec:
          connection_specification:
            properties: {site: {properties: {key: {airbyte_secret: true}}}}
          config_normalization_rules:
        """
            + yaml.indent(4));
  }

  @Test
  void aMigrationOfANestedValueIsAnnouncedWithoutTheTransformations() {
    rules(
        """
        config_migrations:
        - transformations:
          - {type: ConfigRemapField, field_path: [site, zone], map: {EU: Europe}}
        transformations:
        - {type: ConfigRemapField, field_path: [site, zone], map: {Europe: eu-1}}
        """);

    assertThat(
            Result.show(
                bench
                    .config("{'site':{'zone':'EU'}}")
                    .read()
                    .succeeded()
                    .all("control/connectorConfig/config")))
        .isEqualTo("[{'site':{'zone':'Europe'}}]");
    assertThat(bench.config("{'site':{'zone':'Europe'}}").read().succeeded().all("control"))
        .isEmpty();
    assertThat(bench.api.targets()).containsExactly("/items?zone=eu-1", "/items?zone=eu-1");
  }

  @Test
  void aValueThatBecomesASecretIsMasked() {
    rules(
        """
        config_migrations:
        - transformations:
          - {type: ConfigAddFields, fields: [{path: [site, key], value: "{{ config.old }}"}]}
          - {type: ConfigRemoveFields, field_pointers: [[old]]}
        """);
    bench.api.on("/items", Reply.status(400, "bad key hunter2"));
    Result result = bench.config("{'old':'hunter2'}").read();

    assertThat(Result.show(result.all("control/connectorConfig/config")))
        .isEqualTo("[{'site':{'key':'hunter2'}}]");
    assertThat(result.errors().get(0)).endsWith("bad key ****");
  }

  @Test
  void aPathValidatorNamesTheValueButNoSecret() {
    rules(
        """
        validations:
        - {type: DpathValidator, field_path: [reports, "*"], validation_strategy: {base_schema: {maximum: 9}}}
        - {type: DpathValidator, field_path: [site, key], validation_strategy: {base_schema: {type: string, minLength: 9}}}
        """);

    assertThat(bench.config("{'reports':[1,'12']}").read().errors().get(0))
        .startsWith(
            "config_error: config.json:1:12: the config has \"12\" at reports.*, which is not valid");
    assertThat(bench.config("{'site':{'key':'hunter2'}}").run("check").out())
        .contains("FAILED", "****")
        .doesNotContain("hunter2");
    assertThat(bench.api.calls()).isEmpty();
    bench.config("{'site':{'key':'1234567890'}}").read().succeeded();
  }

  @ParameterizedTest
  @CsvSource({"5, 0", "50, 1"})
  void aPredicateValidatorTestsItsTemplate(int depth, int exit) {
    rules(
        "validations: [{type: PredicateValidator, value: '{{ config.depth * 2 }}', validation_strategy: {base_schema: {maximum: 10}}}]");

    assertThat(bench.config("{'depth':" + depth + "}").read().exit()).isEqualTo(exit);
  }

  @Test
  void aPythonValidationIsLeftOutButAPythonTransformationStopsAllButSpec() {
    bench.config("{'a':1}");
    rules(
        "validations: [{type: DpathValidator, field_path: [a], validation_strategy: {type: CustomValidationStrategy, class_name: x.Y}}]");
    assertThat(bench.read().succeeded().warnings())
        .singleElement()
        .asString()
        .contains("x.Y", "left out");

    rules("transformations: [{type: CustomConfigTransformation, class_name: x.Z}]");
    assertThat(bench.read().errors().get(0)).contains("x.Z");
    bench.run("spec").succeeded();
  }

  @Test
  void overridesAreRefusedWhereARefreshWouldSaveThem() {
    bench.stream(
        "authenticator: {type: OAuthAuthenticator, token_refresh_endpoint: API/token, refresh_token_updater: {}}",
        "",
        "",
        "check: {config_overrides: {limit: 1}}");

    assertThat(bench.run("check").errors().get(0))
        .contains("cannot be used beside the refresh_token_updater on line 6");
    assertThat(bench.api.calls()).isEmpty();
  }

  @Test
  void advancedAuthIsPassedOnAsWritten() {
    bench.stream(
        "",
        "",
        "",
        "spec: {connection_specification: {}, advanced_auth: {auth_flow_type: oauth2.0, extra: [1]}}");

    assertThat(Result.show(bench.run("spec").all("spec/advanced_auth")))
        .isEqualTo("[{'auth_flow_type':'oauth2.0','extra':[1]}]");
  }
}
