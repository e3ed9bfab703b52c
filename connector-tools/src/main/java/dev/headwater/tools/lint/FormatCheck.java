package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.http.Urls;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Nodes;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.IsoDuration;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Finds datetimes, URLs and patterns that are written out, and that a read would refuse. */
record FormatCheck(ComponentNode component, Findings findings) {
  void run() {
    for (String field : component.fieldNames()) {
      switch (field) {
        case "datetime_format", "cursor_datetime_formats" ->
            component.items(field).forEach(format -> checkFormat(field, format));
        case "start_datetime", "end_datetime", "datetime", "min_datetime", "max_datetime" ->
            checkDatetime(field);
        case "step" -> checkStep();
        case "regex" -> checkPattern();
        default -> {}
      }
    }
    if (component.is("HttpRequester")) {
      checkUrl(component.text("url_base").isEmpty() ? "url" : "url_base");
    }
  }

  /** Without a directive, a format such as YYYY-MM-DD is sent letter for letter. */
  private void checkFormat(String field, Node format) {
    String text = Nodes.textOf(format);
    if (isWrittenOut(text) && !text.contains("%")) {
      findings.add(
          Rule.INVALID,
          format.location(),
          "\"%s\" must be a format such as %%Y-%%m-%%d or %%s, not \"%s\"".formatted(field, text));
    }
  }

  private void checkDatetime(String field) {
    ComponentNode owner = component.nearest(outer -> !outer.text("datetime_format").isEmpty());
    String format = owner == null ? "" : owner.text("datetime_format");
    String text = literal(field);
    if (text != null
        && format.contains("%")
        && isWrittenOut(format)
        && DatetimeFormat.of(format).tryParseInstant(text) == null) {
      refuse(field, "a datetime in the format " + format);
    }
  }

  private void checkStep() {
    IsoDuration step = component.duration("step");
    if (step != null && (step.totalMonths() < 0 || step.exact().isNegative())) {
      refuse("step", "positive");
    }
  }

  private void checkPattern() {
    String pattern = literal("regex");
    try {
      if (pattern != null) {
        Pattern.compile(pattern);
      }
    } catch (PatternSyntaxException malformed) {
      refuse("regex", "a regular expression");
    }
  }

  /** A path that is a template may turn out to be a whole URL. */
  private void checkUrl(String field) {
    String base = literal(field);
    String path = component.constant("path", "");
    if (base != null && path != null && Urls.join(base.strip(), path) == null) {
      refuse(field, "a URL that starts with https:// or http://");
    }
  }

  private @Nullable String literal(String field) {
    return isWrittenOut(component.text(field)) ? component.text(field) : null;
  }

  private static boolean isWrittenOut(String text) {
    return !text.isBlank() && !text.contains("{{") && !text.contains("{%");
  }

  private void refuse(String field, String wanted) {
    findings.add(
        Rule.INVALID,
        component.locationOf(field),
        "\"%s\" must be %s, not \"%s\"".formatted(field, wanted, component.text(field)));
  }
}
