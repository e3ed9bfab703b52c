package dev.headwater.tools.lint;

import static java.util.Map.entry;

import dev.headwater.document.Node;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.TemplateNode;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds numbers and formats that bind, but that no read can work with. */
record ValueCheck(Inspection manifest, Findings findings) {
  /** The values that make sense in a field. */
  private enum Range {
    WHOLE("a whole number", true, Long.MIN_VALUE, Long.MAX_VALUE),
    COUNT("a whole number, 0 or more", true, 0, Long.MAX_VALUE),
    SIZE("a whole number, 1 or more", true, 1, Long.MAX_VALUE),
    STATUS("an HTTP status, from 100 to 999", true, 100, 999),
    AMOUNT("a number, 0 or more", false, 0, Long.MAX_VALUE),
    FRACTION("a number from 0 to 1", false, 0, 1);

    private final String words;
    private final boolean whole;
    private final long least;
    private final long most;

    Range(String words, boolean whole, long least, long most) {
      this.words = words;
      this.whole = whole;
      this.least = least;
      this.most = most;
    }

    boolean holds(@Nullable BigDecimal number) {
      return number != null
          && (!whole || number.stripTrailingZeros().scale() <= 0)
          && number.compareTo(BigDecimal.valueOf(least)) >= 0
          && number.compareTo(BigDecimal.valueOf(most)) <= 0;
    }
  }

  private static final Map<String, Range> RANGES =
      Map.ofEntries(
          entry("page_size", Range.SIZE),
          entry("start_from_page", Range.COUNT),
          entry("start_value", Range.WHOLE),
          entry("max_retries", Range.COUNT),
          entry("backoff_time_in_seconds", Range.AMOUNT),
          entry("jitter_range_in_seconds", Range.AMOUNT),
          entry("factor", Range.AMOUNT),
          entry("min_wait", Range.AMOUNT),
          entry("max_waiting_time_in_seconds", Range.AMOUNT),
          entry("http_codes", Range.STATUS),
          entry("status_codes_for_ratelimit_hit", Range.STATUS),
          entry("refresh_token_error_status_codes", Range.STATUS),
          entry("unavailable_status_codes", Range.STATUS),
          entry("exhaustion_status_codes", Range.STATUS),
          entry("limit", Range.SIZE),
          entry("call_limit", Range.COUNT),
          entry("weight", Range.COUNT),
          entry("budget_reserve_fraction", Range.FRACTION),
          entry("budget_min_reserve", Range.COUNT),
          entry("default_concurrency", Range.SIZE),
          entry("max_concurrency", Range.SIZE),
          entry("max_concurrent_async_job_count", Range.WHOLE),
          entry("polling_job_timeout", Range.AMOUNT),
          entry("failed_retry_wait_time_in_seconds", Range.AMOUNT),
          entry("stream_count", Range.COUNT),
          entry("group_size", Range.SIZE),
          entry("number_of_records", Range.SIZE),
          entry("property_limit", Range.COUNT),
          entry("token_duration", Range.SIZE),
          entry("skip_rows", Range.COUNT));

  void run() {
    for (ComponentNode component : manifest.components()) {
      // A resolver may fill in the fields of a template.
      if (component.isInStreamTemplate()) {
        continue;
      }
      for (String field : component.fieldNames()) {
        Range range = rangeOf(component, field);
        if (range != null) {
          checkNumbers(component, field, range);
        }
      }
      new FormatCheck(component, findings).run();
    }
  }

  /** A page size of 0 that is not sent only means that no page counts as short. */
  private static @Nullable Range rangeOf(ComponentNode component, String field) {
    ComponentNode paginator = component.parent();
    boolean unsent =
        field.equals("page_size") && paginator != null && paginator.get("page_size_option") == null;
    return unsent && component.text(field).equals("0") ? null : RANGES.get(field);
  }

  private void checkNumbers(ComponentNode component, String field, Range range) {
    Node written = component.get(field);
    if (written == null || !component.accepts(field, written)) {
      return;
    }
    TemplateNode template = component.template(field);
    for (Node value : component.items(field)) {
      String text = template == null ? Nodes.textOf(value) : template.constant();
      if (text != null && !text.isBlank() && !range.holds(Values.exactNumber(text))) {
        findings.add(
            Rule.INVALID,
            value.location(),
            "\"%s\" must be %s, not \"%s\"".formatted(field, range.words, text));
      }
    }
  }
}
