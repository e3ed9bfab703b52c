package dev.headwater.tools.lint;

import static dev.headwater.tools.lint.Sample.CLEAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.value.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class FixerTest {
  private static final Sample UNMARKED = CLEAN.without("airbyte_secret");

  @Test
  void aSafeFixChangesOnlyWhatIsWrong() {
    assertThat(UNMARKED.fixed()).isEqualTo(CLEAN);
    assertThat(CLEAN.with("lookback_window", "lookback_windw").fixed()).isEqualTo(CLEAN);
    assertThat(CLEAN.windows("'P1D' # The API counts days.").fixed())
        .isEqualTo(CLEAN.windows("'PT1S' # The API counts days."));
    assertThat(CLEAN.sendingLimit(2).fixed())
        .isEqualTo(CLEAN.sendingLimit(2).with("page_size: 3", "page_size: 2"));
    assertThat(CLEAN.copyingShop().fixed())
        .isEqualTo(
            CLEAN
                .copyingShop()
                .with("['shop'] }}\"\n", "['shop'] }}\"\n            value_type: string\n"));
  }

  @Test
  void aFixThatUncoversAnotherMistakeIsFollowedByItsFix() {
    assertThat(CLEAN.windows("P1D").with("cursor_granularity", "cursor_granularty").fixed())
        .isEqualTo(CLEAN.windows("PT1S"));
  }

  @Test
  void aGuessIsOfferedButNotApplied() {
    Sample noLookback = CLEAN.without("lookback_window");
    Sample misspelt = CLEAN.with("['base_url']", "['base_uri']");

    assertThat(noLookback.fixed()).isEqualTo(noLookback);
    assertThat(misspelt.fixed()).isEqualTo(misspelt);
    assertThat(misspelt.findings(false).get(0).fix().applyTo(misspelt.text()))
        .isEqualTo(CLEAN.text());
  }

  @Test
  void aSharedValueStaysIfItIsRightForAnotherStream() {
    Sample shared =
        CLEAN
            .windows("P1D")
            .plus(
                "  - {$ref: \"#/streams/0\", name: days, incremental_sync: {$ref: \"#/streams/0/incremental_sync\", datetime_format: \"%Y-%m-%d\", start_datetime: \"2026-01-01\"}}");

    assertThat(shared.findings(false)).map(Finding::rule).containsExactly(Rule.COARSE_GRANULARITY);
    assertThat(shared.fixed()).isEqualTo(shared);
  }

  @Test
  void aKeyIsNotRenamedIfItsValueWouldNotFitOrTheFieldIsSet() {
    for (String entry : List.of("cursor_datetime_format: \"%s\"", "lookback_windows: P1D")) {
      Sample misspelt = CLEAN.before("start_time_option", entry);

      assertThat(misspelt.findings(false)).singleElement().returns(null, Finding::fix);
    }
  }

  @Test
  void onlyASlipOfTheFingersIsRenamedUnasked() {
    for (String slip :
        List.of(
            "lookbackWindow",
            "lokback_window",
            "lookbakc_window",
            "lookback_windows",
            "xxlookback_window")) {
      assertThat(CLEAN.with("lookback_window", slip).fixed()).isEqualTo(CLEAN);
    }
    Sample another = CLEAN.before("request_parameters", "request_body_text: hello");

    assertThat(another.findings(false).get(0).fix().title())
        .isEqualTo("Change request_body_text to request_body_json");
    assertThat(another.fixed()).isEqualTo(another);
  }

  @Test
  void aFixThatWouldBreakTheManifestIsLeftOutAndTheOthersAreApplied() {
    String reference = "request_headers: \"#/streams/0/retriever/requester/requestParameters\"";
    Sample referred =
        CLEAN.with("request_parameters", "requestParameters").before("authenticator", reference);
    Sample halfWindows = CLEAN.before("start_time_option", "stepp: P7D");

    for (Sample working : List.of(referred, halfWindows)) {
      assertThat(working.without("airbyte_secret").fixed()).isEqualTo(working);
    }
  }

  @Test
  void anIdThatMayBeNullIsNotMadeText() {
    Sample copying = CLEAN.copyingShop().with("stream_partition['shop']", "record['shop']");

    assertThat(copying.findings(false)).map(Finding::rule).containsExactly(Rule.RETYPED_ID);
    assertThat(copying.fixed()).isEqualTo(copying);
  }

  @Test
  void anEntryIsAddedInTheStyleAroundIt() {
    String block = "\n        type: string # From the shop's settings.";

    assertThat(UNMARKED.with(block, " {title: 🔑🔑, type: string}").fixed())
        .isEqualTo(UNMARKED.with(block, " {title: 🔑🔑, type: string, airbyte_secret: true}"));
    assertThat(UNMARKED.with(block, "\n        type:\n        - string").fixed())
        .isEqualTo(
            UNMARKED.with(
                block, "\n        airbyte_secret: true\n        type:\n        - string"));
  }

  @Test
  void jsonStaysJson() {
    String json =
        Json.print(Documents.parse(UNMARKED.text(), "m.yaml").value())
            .replace("\"api_key\":{", "\"api_key\":{\n\t");

    assertThat(new Fixer("m.json", Sample.LINTER).fix(json).text())
        .isEqualTo(
            json.replace(
                "\n\t\"type\":\"string\"", "\n\t\"type\":\"string\",\n\t\"airbyte_secret\": true"));
  }
}
