package dev.headwater.tools.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.engine.PluginSet;
import java.util.List;

/** A manifest that lints clean, and the edits that plant defects in it. */
record Sample(String text) {
  static final Linter LINTER = new Linter(false, PluginSet.NONE);
  static final Sample CLEAN =
      new Sample(
          """
          version: 7.0.0
          type: DeclarativeSource
          check: {type: CheckStream, stream_names: [orders]}
          spec:
            connection_specification:
              properties:
                base_url: {type: string}
                api_key:
                  type: string # From the shop's settings.
                  airbyte_secret: true
          streams:
            - type: DeclarativeStream
              name: orders
              primary_key: id
              retriever:
                requester:
                  url: "{{ config['base_url'] }}/orders"
                  authenticator: {type: BearerAuthenticator, api_token: "{{ config['api_key'] }}"}
                  request_parameters: {status: all}
                record_selector:
                  extractor: {field_path: [data]}
                paginator:
                  type: DefaultPaginator
                  pagination_strategy: {type: OffsetIncrement, page_size: 3}
                  page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: offset}
                  page_size_option: {inject_into: request_parameter, field_name: limit}
              incremental_sync:
                type: DatetimeBasedCursor
                cursor_field: stamped_at
                datetime_format: "%Y-%m-%dT%H:%M:%SZ"
                start_datetime: "2026-01-01T00:00:00Z"
                lookback_window: PT1H
                start_time_option: {inject_into: request_parameter, field_name: from}
                end_time_option: {inject_into: request_parameter, field_name: to}
              schema_loader:
                type: InlineSchemaLoader
                schema:
                  properties:
                    id: {type: integer}
                    shop_id: {type: string}
                    created_at: {type: string}
                    stamped_at: {type: string}
          """);

  /** Replaces the first occurrence of a text. */
  Sample with(String old, String replacement) {
    assertThat(text).contains(old);
    int start = text.indexOf(old);
    return new Sample(
        text.substring(0, start) + replacement + text.substring(start + old.length()));
  }

  /** Removes the line that has a text. */
  Sample without(String part) {
    return with(lineWith(part) + "\n", "");
  }

  /** Puts lines before the one that has a text, with its indentation. */
  Sample before(String part, String lines) {
    String line = lineWith(part);
    return with(line, lines.indent(line.length() - line.stripLeading().length()) + line);
  }

  Sample plus(String lines) {
    return new Sample(text + lines + "\n");
  }

  Sample windows(String granularity) {
    return before("start_time_option", "step: P7D\ncursor_granularity: " + granularity);
  }

  Sample sendingLimit(int limit) {
    return without("page_size_option").with("status: all", "limit: " + limit);
  }

  Sample pagingBy(String strategy) {
    return with(
        "type: OffsetIncrement, page_size: 3", "type: CursorPagination, page_size: 3, " + strategy);
  }

  /** Names the cursor so that lint knows it for a time of change. */
  Sample byChange() {
    return new Sample(text.replace("stamped_at", "updated_at"));
  }

  Sample posting(String body) {
    return before("request_parameters:", "http_method: POST\nrequest_body_json: " + body);
  }

  /** Reads the stream for each record of a parent, which is given as YAML on one line. */
  Sample dependingOn(String parent) {
    return before(
        "record_selector:",
        """
        partition_router:
          type: SubstreamPartitionRouter
          parent_stream_configs:
            - parent_key: id
              partition_field: shop
              incremental_dependency: true
              stream: %s
        """
            .formatted(parent));
  }

  Sample filtered(String condition) {
    return before("extractor:", "record_filter: {condition: \"" + condition + "\"}");
  }

  Sample handling(String filters) {
    return before("request_parameters:", "error_handler: {response_filters: [" + filters + "]}");
  }

  /** Reads the stream for the shop "1042", and copies that into each record. */
  Sample copyingShop() {
    return before(
            "record_selector:",
            "partition_router: {type: ListPartitionRouter, cursor_field: shop, values: [\"1042\"]}")
        .before(
            "schema_loader:",
            """
            transformations:
              - type: AddFields
                fields:
                  - path: [shop_id]
                    value: "{{ stream_partition['shop'] }}"
            """);
  }

  Sample copyingShopAsText() {
    return copyingShop().before("value: ", "value_type: string");
  }

  List<Finding> findings(boolean portable) {
    return new Linter(portable, PluginSet.NONE).lint(text, "m.yaml").findings();
  }

  /** Each finding as "line:column rule: detail". */
  List<String> lint() {
    return describe(findings(false));
  }

  static List<String> describe(List<Finding> findings) {
    return findings.stream()
        .map(
            found ->
                "%d:%d %s: %s"
                    .formatted(
                        found.location().line(),
                        found.location().column(),
                        found.rule().id(),
                        found.detail()))
        .toList();
  }

  Sample fixed() {
    return new Sample(new Fixer("m.yaml", LINTER).fix(text).text());
  }

  private String lineWith(String part) {
    return text.lines().filter(line -> line.contains(part)).findFirst().orElseThrow();
  }
}
