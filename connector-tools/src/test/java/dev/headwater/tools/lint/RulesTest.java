package dev.headwater.tools.lint;

import static dev.headwater.tools.lint.Sample.CLEAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every rule, with a manifest that breaks it and a similar one that does not. */
class RulesTest {
  private record Pair(String finding, Sample defective, Sample correct) {
    String rule() {
      return finding.substring(finding.indexOf(' ') + 1, finding.indexOf(": "));
    }
  }

  private static final String AIRBYTE = "portable-data-loss: Airbyte's runtime ";
  private static final String ZONELESS = "%Y-%m-%d %H:%M:%S";
  private static final String FORMAT = "%Y-%m-%dT%H:%M:%SZ";

  private static final String COUNTED = "moving-rows: pages are counted, and ";
  private static final Sample OPEN_ENDED = CLEAN.byChange().without("end_time_option");
  private static final Sample NO_CURSOR =
      new Sample(CLEAN.text().replaceFirst("(?s) +incremental_sync:.*field_name: to}\n", ""));
  private static final String DELETIONS =
      "transformations: [{type: MarkDeleted, condition: \"{{ record.gone }}\"}]";
  private static final String SHOPS =
      "{name: shops, %s retriever: {requester: {url: \"{{ config.base_url }}/shops\"}, record_selector: {extractor: {field_path: []}}}}";
  private static final String CHANGED_SHOPS =
      SHOPS.formatted(
          "incremental_sync: {type: DatetimeBasedCursor, cursor_field: at, datetime_format: \"%s\", start_datetime: \"0\"},");

  private static final List<Pair> PAIRS =
      List.of(
          new Pair(
              "14:1 unreadable: not valid YAML: this is a tab; indent with spaces",
              CLEAN.with("    primary_key", "\tprimary_key"),
              CLEAN),
          new Pair(
              "24:37 invalid: unknown pagination_strategy \"OfsetIncrement\"; did you mean OffsetIncrement?",
              CLEAN.with("OffsetIncrement", "OfsetIncrement"),
              CLEAN),
          new Pair(
              "32:24 invalid: \"lookback_window\" must be an ISO 8601 duration such as PT5M or P1D, not \"1h\"",
              CLEAN.with("PT1H", "1h"),
              CLEAN.with("PT1H", "\"PT{{ config.get('hours', 1) }}H\"")),
          new Pair(
              "3:43 invalid: the manifest has no stream \"order\"; did you mean orders?",
              CLEAN.with("[orders]", "[order]"),
              CLEAN),
          new Pair(
              "15:22 invalid: unknown dismiss_doubts \"more-page\"; did you mean more-pages?",
              CLEAN.before("retriever:", "dismiss_doubts: [more-page]"),
              CLEAN.before("retriever:", "dismiss_doubts: [more-pages]")),
          new Pair(
              "21:62 custom-class: this needs the Python class shop.Rows, and no plug-in supplies it",
              CLEAN.with(
                  "field_path: [data]", "type: CustomRecordExtractor, class_name: shop.Rows"),
              CLEAN),
          new Pair(
              "15:5 duplicate: duplicate key \"primary_key\"; this value replaces the one on line 14",
              CLEAN.before("retriever:", "primary_key: id"),
              CLEAN),
          new Pair(
              "43:34 duplicate: the stream on line 12 is named \"orders\" too",
              CLEAN.plus("  - {$ref: \"#/streams/0\", name:  orders}"),
              CLEAN.plus("  - {$ref: \"#/streams/0\", name: copy}")),
          new Pair(
              "15:5 unknown-field: DeclarativeStream has no field \"transformation\", so it is ignored; did you mean transformations?",
              CLEAN.before("retriever:", "transformation: []"),
              CLEAN.before("retriever:", "transformations: []")),
          new Pair(
              "19:9 unknown-field: HttpRequester has no field \"decoder\", so it is ignored; it belongs to the SimpleRetriever",
              CLEAN.before("request_parameters", "decoder: {type: JsonDecoder}"),
              CLEAN.before("record_selector", "decoder: {type: JsonDecoder}")),
          new Pair(
              "43:23 unused-definition: nothing refers to definitions/keys/old",
              CLEAN
                  .with("primary_key: id", "primary_key: \"#/definitions/keys/new/key\"")
                  .plus("definitions: {keys:  {old: {key: code}, new: {key: id}}}"),
              CLEAN
                  .with("primary_key: id", "primary_key: *key")
                  .with("version: 7.0.0", "definitions: {key: &key id}")),
          new Pair(
              "19:38 broken-template: template error: unknown filter \"uper\"; did you mean upper?",
              CLEAN.with("status: all", "status: \"{{ 'all' | uper }}\""),
              CLEAN.with("status: all", "status: \"{{ 'all' | upper }}\"")),
          new Pair(
              "19:38 broken-template: template error: a tag is not closed with }}",
              CLEAN.with("status: all", "status: \"{{ 'all'\""),
              CLEAN),
          new Pair(
              "19:38 unknown-variable: \"request_parameters\" has no variable \"record\"",
              CLEAN.with("status: all", "status: \"{{ record.status }}\""),
              CLEAN
                  .with("status: all", "status: \"{% set record = 'all' %}{{ record }}\"")
                  .filtered("{{ record.id }}")),
          new Pair(
              "17:14 unknown-config-key: the spec declares no input \"base_uri\"; did you mean base_url?",
              CLEAN.with("['base_url']", ".get('base_uri')"),
              CLEAN.with("['base_url']", ".get('sandbox_host') or config.base_url")),
          new Pair(
              "19:37 unknown-slice-key: the slice has no key \"end_tim\"; did you mean end_time?",
              CLEAN.with("status: all", "until: \"{{ stream_interval.end_tim }}\""),
              CLEAN.with("status: all", "until: \"{{ stream_interval.end_time }}\"")),
          new Pair(
              "28:13 no-lookback: this cursor has no lookback_window",
              CLEAN.without("lookback_window"),
              CLEAN
                  .without("lookback_window")
                  .without("start_time_option")
                  .with(
                      "status: all",
                      "from: \"{{ str_to_datetime(stream_interval.start_time) - duration('PT1H') }}\"")),
          new Pair("32:24 no-lookback: this lookback is zero", CLEAN.with("PT1H", "P0D"), CLEAN),
          new Pair(
              "13:11 lookback-without-key: this stream has a lookback_window but no primary_key",
              CLEAN.without("primary_key"),
              CLEAN.without("primary_key").before("retriever:", "$parameters: {primary_key: id}")),
          new Pair(
              "29:21 creation-cursor: the cursor \"created_at\" looks like a creation time",
              CLEAN.byChange().with("field: updated_at", "field: created_at"),
              CLEAN
                  .with("field: stamped_at", "field: created_at")
                  .without("stamped_at: {")
                  .with("[orders]", "[order_events]")
                  .with("name: orders", "name: order_events")),
          new Pair(
              "30:24 zoneless-format: \"" + ZONELESS + "\" has a time of day but no zone",
              CLEAN.with(FORMAT, ZONELESS).with("T00:00:00Z", " 00:00:00"),
              CLEAN.with(FORMAT, ZONELESS).with("T00:00:00Z", " 00:00:00").with("PT1H", "P1D")),
          new Pair(
              "34:27 coarse-granularity: this is coarser than the PT1S that \""
                  + FORMAT
                  + "\" can write",
              CLEAN.windows("P1D"),
              CLEAN.windows("P1D").with(FORMAT, "%Y-%m-%d").with("T00:00:00Z", "")),
          new Pair(
              "34:27 fine-granularity: this is finer than the PT1S that \""
                  + FORMAT
                  + "\" can write",
              CLEAN.windows("PT0.001S"),
              CLEAN.windows("PT1S")),
          new Pair(
              "27:30 deletion-not-applied: the stream orders has no incremental_sync",
              NO_CURSOR.before("schema_loader", DELETIONS),
              CLEAN.before("schema_loader", DELETIONS)),
          new Pair(
              "28:13 cursor-not-sent: no request or filter uses this cursor",
              CLEAN.without("start_time_option"),
              CLEAN
                  .without("start_time_option")
                  .filtered("{{ record.stamped_at >= stream_interval['start_time'] }}")),
          new Pair(
              "24:65 page-size-not-sent: this page_size is never sent to the API",
              CLEAN.without("page_size_option"),
              CLEAN.without("page_size_option").with("/orders", "/orders?n=3")),
          new Pair(
              "24:65 page-size-mismatch: page_size is 3, but line 19 sends limit=2",
              CLEAN.sendingLimit(2),
              CLEAN.sendingLimit(3)),
          new Pair(
              "24:65 page-size-unused: page_size is 3, but line 19 sends limit=50",
              CLEAN.sendingLimit(50),
              CLEAN.sendingLimit(3)),
          new Pair(
              "23:15 page-token-not-sent: this paginator has no page_token_option, and the request does not use next_page_token",
              CLEAN.without("page_token_option"),
              CLEAN
                  .without("page_token_option")
                  .with("status: all", "offset: \"{{ next_page_token.next_page_token }}\"")),
          new Pair(
              "25:83 filtered-stop: last_record is empty after a page whose records are all filtered out",
              CLEAN
                  .filtered("{{ record.paid }}")
                  .pagingBy("cursor_value: \"{{ last_record.id }}\""),
              CLEAN.pagingBy("cursor_value: \"{{ last_record.id }}\"")),
          new Pair(
              "25:85 filtered-stop: on Airbyte's runtime, last_page_size counts only the records that pass the filter",
              CLEAN
                  .filtered("{{ record.paid }}")
                  .pagingBy(
                      "stop_condition: \"{{ last_page_size < 3 }}\", cursor_value: \"{{ response.next }}\""),
              CLEAN
                  .filtered("{{ record.paid }}")
                  .pagingBy(
                      "stop_condition: \"{{ response.data | length < 3 }}\", cursor_value: \"{{ response.next }}\"")),
          new Pair(
              "28:13 " + COUNTED + "a row that changes leaves this cursor's window",
              CLEAN.byChange().with("status: all", "sort: id"),
              CLEAN.byChange().pagingBy("cursor_value: \"{{ response.next }}\"")),
          new Pair(
              "28:13 " + COUNTED + "a row that changes leaves this cursor's window",
              CLEAN.byChange().pagingBy("cursor_value: \"{{ response.offset + 3 }}\""),
              CLEAN
                  .byChange()
                  .with("name: from", "name: created_from")
                  .with("name: to}", "name: created_to}")),
          new Pair(
              "19:36 " + COUNTED + "a row that changes moves to the end of this order",
              NO_CURSOR.with("status: all", "sort: modifiedAt"),
              NO_CURSOR.with("status: all", "sort: -modifiedAt")),
          new Pair(
              "19:36 " + COUNTED + "a row that changes moves to the end of this order",
              NO_CURSOR.with("status: all", "sort: leastupdate"),
              NO_CURSOR.with("status: all", "sort: recentupdate")),
          new Pair(
              "19:37 " + COUNTED + "a row that changes moves to the end of this order",
              NO_CURSOR.with("status: all", "query: '{ a(orderBy: UPDATED_AT_ASC) { id } }'"),
              NO_CURSOR.with(
                  "status: all", "query: '{ a(orderBy: ID_ASC, updated: true) { updatedAt } }'")),
          new Pair(
              "19:37 " + COUNTED + "a row that changes moves to the end of this order",
              NO_CURSOR.with(
                  "status: all",
                  "query: '{ a(orderBy: {direction: ASC, field: UPDATED_AT}) { desc } }'"),
              NO_CURSOR.with("status: all", "query: '{ a(orderBy: {field: ID}) { updatedAt } }'")),
          new Pair(
              "17:14 " + COUNTED + "a row that changes moves to the end of this order",
              OPEN_ENDED.with("/orders", "/orders?order_by=updated_at&order=asc"),
              OPEN_ENDED.with("/orders", "/orders?order_by=updated_at&order=desc")),
          new Pair(
              "28:13 unordered-pages: pages are counted, and this cursor asks for changed rows in no stated order",
              OPEN_ENDED,
              OPEN_ENDED.posting("{sort: [{field: id}]}")),
          new Pair(
              "33:71 shared-parameter: the page token is sent as \"offset\" too",
              CLEAN.with("name: from", "name: offset"),
              CLEAN
                  .with("name: from", "name: offset")
                  .before(
                      "record_selector",
                      "ignore_stream_slicer_parameters_on_paginated_requests: true")),
          new Pair(
              "19:38 shared-parameter: the page token is sent as \"offset\" too",
              CLEAN.with("status: all", "offset: \"{{ stream_interval.start_time }}\""),
              CLEAN.with(
                  "status: all",
                  "offset: \"{{ stream_interval.start_time if not next_page_token }}\"")),
          new Pair(
              "20:40 retyped-constant: \"90210\" is sent as 90210, not as text",
              CLEAN.posting("{zip: {in: [\"90210\"]}}"),
              CLEAN.posting("{zip: \"02134\", limit: \"50\", sort: \"['id']\", year: 2026}")),
          new Pair(
              "20:35 retyped-constant: \"None\" is read as null, not as text",
              CLEAN.posting("{risk: \"None\"}"),
              CLEAN.posting("{risk: \"'None'\"}")),
          new Pair(
              "25:37 unused-dependency: this has no effect: orders has no incremental_sync, so it saves no state of its parent",
              NO_CURSOR.dependingOn(CHANGED_SHOPS),
              CLEAN.dependingOn(CHANGED_SHOPS)),
          new Pair(
              "25:37 unused-dependency: this has no effect: the parent shops has no incremental_sync",
              CLEAN.dependingOn(SHOPS.formatted("")),
              CLEAN.dependingOn(SHOPS.formatted("")).without("incremental_dependency")),
          new Pair(
              "19:79 ignored-5xx: status 503 gets the action IGNORE",
              CLEAN.handling("{action: IGNORE, http_codes: [404, 503]}"),
              CLEAN.handling("{action: IGNORE, http_codes: [404]}")),
          new Pair(
              "13:11 no-schema: this stream declares no fields, here or in a schema file",
              new Sample(CLEAN.text().substring(0, CLEAN.text().indexOf("    schema_loader"))),
              CLEAN),
          new Pair(
              "14:18 key-not-in-schema: the schema on line 38 has no field \"ID\"; did you mean id?",
              CLEAN.with("key: id", "key: ID"),
              CLEAN.with("key: id", "key: [shop_id, id]")),
          new Pair(
              "29:21 cursor-not-in-schema: the schema on line 38 has no field \"stampedAt\"; did you mean stamped_at?",
              CLEAN.with("field: stamped_at", "field: stampedAt"),
              CLEAN
                  .with("field: stamped_at", "field: meta.at")
                  .plus("          meta: {properties: {at: {}}}")),
          new Pair(
              "39:11 float-key: \"id\" has the type number",
              CLEAN.with("type: integer", "type: [number, \"null\"]"),
              CLEAN.with("type: integer", "type: number, airbyte_type: integer")),
          new Pair(
              "43:11 float-id: \"customerId\" has the type number",
              CLEAN.plus("          customerId: {type: number}"),
              CLEAN.plus("          paid: {type: number}")),
          new Pair(
              "43:11 float-money: \"unit_price\" has the type number",
              CLEAN.plus("          unit_price: {type: number}"),
              CLEAN.plus("          unit_price: {type: number, airbyte_type: big_number}")),
          new Pair(
              "40:20 retyped-id: \"shop_id\" is text in the schema, but this template's result is read as a number if it can be",
              CLEAN.copyingShop(),
              CLEAN.copyingShopAsText()),
          new Pair(
              "18:63 literal-secret: this value looks like a credential",
              CLEAN.with("{{ config['api_key'] }}", "9f8e7d6c5b4a"),
              CLEAN.with(
                  "BearerAuthenticator, api_token",
                  "BasicHttpAuthenticator, password: api_token, username")),
          new Pair(
              "8:7 unmarked-secret: the input \"api_key\" holds a credential but is not marked as secret",
              CLEAN.without("airbyte_secret"),
              CLEAN),
          new Pair(
              "8:7 unmarked-secret: the input \"pin\" holds a credential but is not marked as secret",
              CLEAN.without("airbyte_secret").with("api_key", "pin").with("api_key", "pin"),
              CLEAN.with("api_key", "pin").with("api_key", "pin")),
          new Pair(
              "1:16 stale-ignore: no-lookback finds nothing here",
              CLEAN.with("7.0.0", "7.0.0 # lint-ignore-file no-lookback"),
              CLEAN
                  .with("7.0.0", "7.0.0 # lint-ignore-file no-lookback")
                  .without("lookback_window")),
          new Pair(
              "21:27 portable-extension: JsonPathExtractor is Headwater's own",
              CLEAN.with("field_path: [data]", "type: JsonPathExtractor, path: $.data"),
              CLEAN),
          new Pair(
              "20:20 portable-ignored: \"total_count\" is Headwater's own",
              CLEAN.before("record_selector", "total_count: \"{{ response.total }}\""),
              CLEAN),
          new Pair(
              "25:28 portable-refused: Airbyte's runtime assumes no type here; add type: RequestOption",
              CLEAN.with("type: RequestOption, ", ""),
              CLEAN),
          new Pair(
              "2:7 portable-refused: Airbyte's runtime needs \"check\"; add it",
              CLEAN.without("check:"),
              CLEAN),
          new Pair(
              "19:15 portable-refused: Airbyte's runtime takes a path with a colon in its first segment for a URL; start it with ./",
              CLEAN.before("request_parameters", "path: items:search"),
              CLEAN.before("request_parameters", "path: ./items:search")),
          new Pair(
              "14:19 portable-refused: Airbyte's runtime has no nested keys; copy the field to the top level with AddFields",
              CLEAN.with("key: id", "key: [[shop_id, code]]"),
              CLEAN),
          new Pair(
              "32:24 "
                  + AIRBYTE
                  + "drops the records inside the lookback when it filters them itself; use a RecordFilter on stream_interval",
              CLEAN.before("end_time_option", "is_client_side_incremental: true"),
              CLEAN),
          new Pair(
              "30:24 "
                  + AIRBYTE
                  + "saves a record's local time followed by Z, which may be hours too late; end the format in %z",
              CLEAN.before("end_time_option", "cursor_datetime_formats: [\"%Y-%m-%dT%H:%M:%S%z\"]"),
              CLEAN),
          new Pair(
              "19:38 "
                  + AIRBYTE
                  + "splits a JSON array of objects into repeated parameters and loses the values; put it into the path",
              CLEAN.with("all}", "'[{\"is\": \"open\"}]'}"),
              CLEAN.with("all}", "'[\"open\"]'}")),
          new Pair(
              "35:81 "
                  + AIRBYTE
                  + "removes every field that meets the condition, whatever the pointers name; drop the condition",
              CLEAN.before(
                  "schema_loader",
                  "transformations: [{type: RemoveFields, field_pointers: [[note]], condition: \"{{ not property }}\"}]"),
              CLEAN.before(
                  "schema_loader",
                  "transformations: [{type: RemoveFields, field_pointers: [[\"**\"]], condition: \"{{ not property }}\"}]")));

  @TestFactory
  Stream<DynamicTest> aDefectGetsItsFindingAndItsCorrectionNone() {
    return PAIRS.stream()
        .map(
            pair ->
                dynamicTest(
                    pair.finding(),
                    () -> {
                      boolean portable = pair.rule().startsWith("portable");
                      assertThat(Sample.describe(pair.defective().findings(portable)))
                          .containsExactly(pair.finding());
                      assertThat(pair.correct().findings(portable)).isEmpty();
                      if (portable) {
                        assertThat(pair.defective().lint()).isEmpty();
                      }
                    }));
  }

  @Test
  void everyRuleHasAPair() {
    assertThat(PAIRS)
        .map(Pair::rule)
        .containsAll(Arrays.stream(Rule.values()).map(Rule::id).toList());
  }

  /** {@code -Dregenerate} rewrites the table. */
  @Test
  void theManualListsEveryRule() throws IOException {
    Path manual = Path.of("../docs/lint.md");
    String head = "| Rule | Severity | Finds | What goes wrong | Fix |\n|---|---|---|---|---|\n";
    String table =
        Arrays.stream(Rule.values())
            .map(
                rule ->
                    "| `%s` | %s | %s | %s | %s |\n"
                        .formatted(
                            rule.id(), rule.severity(), rule.finds(), rule.harm(), rule.cure()))
            .collect(Collectors.joining("", head, "\n"));
    if (System.getProperty("regenerate") != null) {
      Files.writeString(
          manual,
          Files.readString(manual)
              .replaceFirst(Pattern.quote(head) + "(\\|.*\n)*\n", Matcher.quoteReplacement(table)));
    }

    assertThat(manual).content().as("stale; run this test with -Dregenerate").contains(table);
  }

  @Test
  void theExampleConnectorsLintClean() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("../manifests"))) {
      List<Path> manifests =
          folders
              .filter(Files::isDirectory)
              .map(folder -> folder.resolve("manifest.yaml"))
              .toList();

      assertThat(manifests).isNotEmpty();
      for (Path manifest : manifests) {
        assertThat(Sample.LINTER.lint(Files.readString(manifest), manifest.toString()).findings())
            .isEmpty();
      }
    }
  }
}
