package dev.headwater.tools.lint;

import static dev.headwater.tools.lint.Sample.CLEAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.engine.PluginSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinterTest {
  private static final Sample NO_LOOKBACK = CLEAN.without("lookback_window");

  @Test
  void aFindingInASharedDefinitionIsReportedOnce() {
    Sample shared =
        NO_LOOKBACK
            .with("status: all", "status: \"{{ confg.status }}\"")
            .with("name: orders", "name: orders\n    nam: x")
            .plus("  - {$ref: \"#/streams/0\", name: refunds}")
            .plus(
                "  - {$ref: \"#/streams/0\", name: returns, incremental_sync: {$ref: \"#/streams/0/incremental_sync\", step: P1D, cursor_granularity: PT1S}}");

    assertThat(shared.lint())
        .containsExactly(
            "14:5 unknown-field: DeclarativeStream has no field \"nam\", so it is ignored; did you mean name?",
            "20:38 unknown-variable: \"request_parameters\" has no variable \"confg\"; did you mean config?",
            "29:13 no-lookback: this cursor has no lookback_window");
  }

  @Test
  void anyNumberOfBrokenReferencesLeavesTheOtherChecksRunning() {
    String manifest =
        "stream: 1\ndefinitions: {a: {b: '#/definitions/a'}}\nstreams:\n"
            + "  - '#/gone'\n".repeat(30);

    assertThat(Sample.LINTER.lint(manifest, "m.yaml").findings())
        .map(Finding::detail)
        .hasSize(32)
        .contains("the reference \"#/definitions/a\" leads back to itself")
        .anyMatch(detail -> detail.contains("has no field \"stream\""));
  }

  @Test
  void everyBrokenReferenceIsReportedButNotWhatItLeavesMissing() {
    Sample broken =
        CLEAN
            .with("{field_path: [data]}", "\"#/parts/rows\"")
            .with("{type: OffsetIncrement, page_size: 3}", "\"#/specs\"");

    assertThat(broken.lint())
        .containsExactly(
            "21:20 invalid: the reference \"#/parts/rows\" leads nowhere: there is no \"parts\"",
            "24:30 invalid: the reference \"#/specs\" leads nowhere: there is no \"specs\"; did you mean spec?");
  }

  @Test
  void aSchemaFileBesideTheManifestCounts(@TempDir Path folder) throws IOException {
    String text = CLEAN.text().substring(0, CLEAN.text().indexOf("    schema_loader"));
    Path manifest = Files.writeString(folder.resolve("manifest.yaml"), text);
    Files.writeString(
        Files.createDirectory(folder.resolve("schemas")).resolve("orders.json"),
        "{\"properties\": {\"id\": {\"type\": \"number\"}, \"stamped_at\": {}}}");

    assertThat(Sample.describe(Sample.LINTER.lint(text, manifest.toString()).findings()))
        .containsExactly("13:11 float-key: \"id\" has the type number");
  }

  @Test
  void anAuthenticatorDoesNotSeeWhatItsRequesterGetsForEachRequest() {
    String token = "{{ next_page_token }}";
    assertThat(rulesIn(Sample.CLEAN.with("status: all", "status: \"" + token + "\"")))
        .doesNotContain(Rule.UNKNOWN_VARIABLE);
    assertThat(rulesIn(Sample.CLEAN.with("{{ config['api_key'] }}", token)))
        .contains(Rule.UNKNOWN_VARIABLE);
  }

  private static List<Rule> rulesIn(Sample sample) {
    return new Linter(false, PluginSet.NONE)
        .lint(sample.text(), "m.yaml").findings().stream().map(Finding::rule).toList();
  }

  @Test
  void aCommentSilencesItsLineOrTheEntryBelowIt() {
    assertThat(
            NO_LOOKBACK
                .with(
                    "DatetimeBasedCursor",
                    "DatetimeBasedCursor # lint-ignore no-lookback: rows appear at once")
                .lint())
        .isEmpty();
    assertThat(
            NO_LOOKBACK
                .before("incremental_sync", "# lint-ignore no-lookback\n# Rows appear at once.\n")
                .lint())
        .isEmpty();
    assertThat(
            NO_LOOKBACK
                .with("key: id", "key: ID")
                .before("- type: DeclarativeStream", "# lint-ignore key-not-in-schema, no-lookback")
                .lint())
        .isEmpty();
  }

  @Test
  void aCommentSilencesNoOtherEntryOrRule() {
    assertThat(NO_LOOKBACK.before("retriever:", "# lint-ignore no-lookback").lint())
        .containsExactly(
            "15:5 stale-ignore: no-lookback finds nothing here",
            "29:13 no-lookback: this cursor has no lookback_window");
    assertThat(NO_LOOKBACK.before("incremental_sync", "# lint-ignore no-lokback").lint())
        .containsExactly(
            "27:5 stale-ignore: there is no rule \"no-lokback\"; did you mean no-lookback?",
            "29:13 no-lookback: this cursor has no lookback_window");
  }

  @Test
  void textThatLooksLikeACommentSilencesNothing() {
    assertThat(NO_LOOKBACK.plus("description: |\n  # lint-ignore-file no-lookback").lint())
        .containsExactly("28:13 no-lookback: this cursor has no lookback_window");
  }

  @Test
  void aSecretIsFoundWhereverItIsAndNeverRepeated() {
    String secret = "k3y9Zq7Lm2Xw8Rt5";
    for (Sample leaking :
        List.of(
            CLEAN.before(
                "request_parameters", "request_headers: {Authorization: Bearer " + secret + "}"),
            CLEAN.with("/orders", "/orders?api_key=" + secret),
            CLEAN.with("{{ config['base_url'] }}", "https://me:" + secret + "@shop.example"),
            CLEAN.with("config['api_key']", "config.get('api_key', '" + secret + "')"),
            CLEAN.before("airbyte_secret", "default: " + secret),
            CLEAN.plus("definitions: {old: {client_secret: " + secret + "}}"),
            CLEAN.with("OffsetIncrement", secret).with("status: all", "token: " + secret))) {
      assertThat(leaking.findings(false)).map(Finding::rule).contains(Rule.LITERAL_SECRET);
      assertThat(leaking.findings(false).toString()).doesNotContain(secret);
    }
  }

  @Test
  void aSecretInPlaceOfANameIsNotRepeated() {
    for (String template :
        List.of("{{ k3y9Zq7Lm2Xw8Rt5 }}", "{{ config['k3y9Zq7Lm2Xw8Rt5'] }}", "a{{b k3y9}}")) {
      assertThat(CLEAN.with("{{ config['api_key'] }}", template).lint())
          .singleElement()
          .asString()
          .doesNotContain("k3y9");
    }
  }

  @Test
  void noMangledManifestMakesLintOrItsFixesFail() throws IOException {
    List<String> values =
        List.of(
            "",
            "[]",
            "{}",
            "[[], {}]",
            "-1",
            "true",
            "\"{{\"",
            "\"%\"",
            "\"#/\"",
            "\"#/streams\"",
            "P99999999999Y",
            "P2000000000Y",
            "{type: []}",
            "{$parameters: 1}",
            "|",
            "😀");
    Random random = new Random(1);
    for (Sample start :
        List.of(
            CLEAN.copyingShop().windows("P1D").without("airbyte_secret").sendingLimit(2),
            new Sample(Files.readString(Path.of("../manifests/demo-shop/manifest.yaml"))))) {
      for (int round = 0; round < Integer.getInteger("seeds", 150); round++) {
        List<String> lines = new ArrayList<>(start.text().lines().toList());
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
          int index = random.nextInt(lines.size());
          String value = ": " + values.get(random.nextInt(values.size()));
          lines.set(
              index,
              random.nextInt(4) == 0
                  ? ""
                  : lines.get(index).replaceFirst(": .*", Matcher.quoteReplacement(value)));
        }
        Sample mangled = new Sample(String.join("\n", lines));
        Sample fixed = mangled.fixed();

        assertThat(mangled.findings(true))
            .as(mangled.text())
            .allMatch(finding -> finding.location().line() > 0);
        assertThat(fixed.fixed()).isEqualTo(fixed);
      }
    }
  }

  @Test
  void aSecretThatAMissingSpaceMadePartOfAKeyIsNotPrinted() {
    Sample joined =
        Sample.CLEAN.with("api_token: \"{{ config['api_key'] }}\"", "api_token:hunter2hunter");

    assertThat(String.join("\n", joined.lint()))
        .contains("has no field \"api_token:****\"", "literal-secret")
        .doesNotContain("hunter2");
  }
}
