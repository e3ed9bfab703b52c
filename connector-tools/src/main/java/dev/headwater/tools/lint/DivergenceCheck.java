package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.StreamNode;
import dev.headwater.inspect.TemplateNode;
import dev.headwater.inspect.VariableUse;
import dev.headwater.time.IsoDuration;
import dev.headwater.value.Python;
import java.util.List;
import java.util.regex.Pattern;

/** Finds what Airbyte's runtime runs without an error, but with other results. */
record DivergenceCheck(Inspection manifest, SourceMap source, Findings findings) {
  private static final Pattern REWRITTEN_NUMBER =
      Pattern.compile("\\d+\\.\\d*\\d0|\\+\\d+|\\d+(_\\d+)+|\\d+[eE]\\d+|0x\\p{XDigit}+");
  private static final Pattern ARRAY_OF_OBJECTS =
      Pattern.compile("(?s)\\s*\\[\\s*\\{\\s*['\"].*]\\s*");
  private static final Pattern JSON_WORD = Pattern.compile(":\\s*(true|false|null)\\b");
  private static final Pattern MILLISECONDS_OF_NOW =
      Pattern.compile("format_datetime\\(\\s*now_utc\\(\\)[^,]*,\\s*['\"]%ms['\"]");
  private static final Pattern SORTS_AS_TEXT =
      Pattern.compile("%(s|ms|s_as_float|epoch_microseconds)|[^%]*%Y([^%]*%m.*)?");

  void run() {
    for (ComponentNode component : manifest.components()) {
      component.templates().forEach(template -> checkTemplate(component, template));
      checkZeros(component);
      checkComponent(component);
    }
    manifest.streams().forEach(this::checkStream);
  }

  private void checkTemplate(ComponentNode component, TemplateNode template) {
    String written = template.source();
    Location location = template.location();
    if (template.field().equals("request_headers") && REWRITTEN_NUMBER.matcher(written).matches()) {
      report(
          location,
          "reads this header as a number and sends another spelling; put a second pair of quotes inside the first");
    } else if (template.field().equals("request_parameters")
        && ARRAY_OF_OBJECTS.matcher(written).matches()
        && !JSON_WORD.matcher(written).find()) {
      report(
          location,
          "splits a JSON array of objects into repeated parameters and loses the values; put it into the path");
    } else if (MILLISECONDS_OF_NOW.matcher(written).find()) {
      report(
          location,
          "prints the month and an s for %ms here; write (now_utc().timestamp() * 1000) | int");
    } else if (component.is("HttpResponseFilter")
        && template.field().equals("predicate")
        && template.reads("config")) {
      report(location, "gives a predicate an empty config; compare with a constant");
    } else if (component.is("CursorPagination")
        && template.field().equals("cursor_value")
        && template.reads().stream().anyMatch(DivergenceCheck::namesOrdinaryHeader)) {
      report(
          location,
          "finds a header only in the case in which the server spells it, and else stops after one page; check the spelling");
    }
  }

  private static boolean namesOrdinaryHeader(VariableUse use) {
    return use.variable().equals("headers")
        && !use.keys().isEmpty()
        && !use.keys().get(0).equalsIgnoreCase("link");
  }

  private void checkZeros(ComponentNode component) {
    for (String field : component.fieldNames()) {
      Node own = component.node().get(field);
      if (own instanceof Node.Scalar
          && (Boolean.FALSE.equals(own.value()) || Long.valueOf(0).equals(own.value()))
          && Python.truthy(component.parameters().get(field))) {
        report(own.location(), "replaces this value with the one in $parameters; remove that one");
      }
    }
  }

  private void checkComponent(ComponentNode component) {
    switch (component.type()) {
      case "RemoveFields" -> {
        if (component.get("condition") != null
            && component.items("field_pointers").stream()
                .noneMatch(pointer -> Nodes.textsOf(pointer).equals(List.of("**")))) {
          report(
              component.locationOf("condition"),
              "removes every field that meets the condition, whatever the pointers name; drop the condition");
        }
      }
      case "RecordSelector" -> {
        if (component.text("schema_normalization").equals("Default")) {
          report(
              component.locationOf("schema_normalization"),
              "casts 3.7 to 3, and a null to \"None\" or false where the type lacks null; use None");
        }
      }
      case "AsyncJobStatusMap" -> {
        if (component.get("skipped") != null) {
          report(
              component.location(),
              "never moves the state past a skipped job; list such statuses as completed if they have a download");
        }
      }
      case "SimpleRetriever" -> checkDecoder(component);
      default -> {}
    }
  }

  private void checkDecoder(ComponentNode retriever) {
    ComponentNode decoder = retriever.child("decoder");
    String type = decoder == null ? "" : decoder.type();
    for (ComponentNode component : retriever.withInnerComponents()) {
      if (type.equals("GzipDecoder") && component.is("OffsetIncrement")) {
        report(
            component.location(),
            "cannot count the records of a gzipped page, and stops after the first; page by a token");
      } else if (type.equals("CsvDecoder")
          && component.is("HttpResponseFilter")
          && (component.get("predicate") != null
              || component.get("error_message_contains") != null)) {
        report(
            component.location(),
            "uses up a CSV body for this filter, and then finds no rows; match by http_codes only");
      }
    }
  }

  private void checkStream(StreamNode stream) {
    ComponentNode cursor = stream.cursor();
    if (cursor == null || !cursor.is("DatetimeBasedCursor")) {
      return;
    }
    boolean partitioned = stream.component().child("retriever", "partition_router") != null;
    String format = cursor.text("datetime_format");
    String field = stream.cursorField();
    IsoDuration lookback = cursor.duration("lookback_window");
    if (cursor.get("lookback_window") != null
        && (lookback == null || !lookback.isZero())
        && (cursor.isTrue("is_client_side_incremental") || cursor.isTrue("is_data_feed"))) {
      report(
          cursor.locationOf("lookback_window"),
          "drops the records inside the lookback when it filters them itself; use a RecordFilter on stream_interval");
    }
    if (format.endsWith("Z")
        && !format.endsWith("%Z")
        && cursor.texts("cursor_datetime_formats").stream()
            .anyMatch(other -> other.contains("%z"))) {
      report(
          cursor.locationOf("datetime_format"),
          "saves a record's local time followed by Z, which may be hours too late; end the format in %z");
    }
    if (partitioned && !SORTS_AS_TEXT.matcher(format).matches()) {
      report(
          cursor.locationOf("datetime_format"),
          "compares the cursors of partitions as text; use a format that starts with the year");
    }
    if (field.contains(".") && !stream.fieldNames().contains(field)) {
      report(
          cursor.locationOf("cursor_field"),
          "looks for this name at the top level only; if the field is nested, copy it there with AddFields");
    }
    if (cursor.child("clamping") != null) {
      report(
          source.locate(cursor.node(), "clamping"),
          "can leave gaps between clamped windows; remove the clamping and align start_datetime");
    }
  }

  private void report(Location location, String whatItDoes) {
    findings.add(Rule.PORTABLE_DATA_LOSS, location, "Airbyte's runtime " + whatItDoes);
  }
}
