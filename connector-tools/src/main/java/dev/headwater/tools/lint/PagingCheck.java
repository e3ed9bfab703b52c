package dev.headwater.tools.lint;

import dev.headwater.failure.Location;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.TemplateNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds paging that stops early or never moves. */
record PagingCheck(
    ComponentNode retriever,
    ComponentNode paginator,
    ComponentNode strategy,
    List<TemplateNode> request,
    SourceMap source,
    Findings findings) {
  private static final Pattern IN_QUERY = Pattern.compile("[?&]([^?&=\\s]+)=(\\d{1,9})(?=&|$)");

  /** A page size that the request states. */
  private record Sent(String name, long size, Location location) {}

  static void run(Inspection manifest, SourceMap source, Findings findings) {
    for (ComponentNode paginator : manifest.components("DefaultPaginator")) {
      ComponentNode retriever = Objects.requireNonNull(paginator.parent());
      ComponentNode strategy = paginator.child("pagination_strategy");
      ComponentNode requester =
          retriever.child(paginator.field().replace("paginator", "requester"));
      if (strategy != null
          && requester != null
          && !requester.isOpaque()
          && !paginator.isInStreamTemplate()) {
        List<TemplateNode> request = retriever.templatesIn(requester.field());
        PagingCheck check =
            new PagingCheck(retriever, paginator, strategy, request, source, findings);
        check.checkToken();
        check.checkSize();
        check.checkStop();
      }
    }
  }

  private void checkToken() {
    // A token that never changes is for an API that keeps the position itself.
    boolean constant =
        strategy.get("cursor_value") != null && strategy.constant("cursor_value", "") != null;
    if (paginator.child("page_token_option") == null
        && !constant
        && request.stream().noneMatch(template -> template.reads("next_page_token"))) {
      findings.add(
          Rule.PAGE_TOKEN_NOT_SENT,
          paginator.location(),
          "this paginator has no page_token_option, and the request does not use next_page_token");
    }
  }

  private void checkSize() {
    TemplateNode size = strategy.template("page_size");
    if (size == null || paginator.child("page_size_option") != null || size.reads("response")) {
      return;
    }
    String written = size.constantOrSource();
    Pattern asWord = Pattern.compile("(?<![\\w.-])" + Pattern.quote(written) + "(?![\\w.-])");
    List<Sent> sent = sentSizes();
    boolean known = written.matches("\\d{1,9}");
    if (known && sent.size() == 1 && sent.get(0).size() != Long.parseLong(written)) {
      reportDifference(size, Long.parseLong(written), sent.get(0));
    } else if (request.stream()
        .noneMatch(template -> Requests.isPageSize(template.key()) || mayState(template, asWord))) {
      findings.addIfUnanimous(
          endsPaging() ? Rule.PAGE_SIZE_NOT_SENT : Rule.PAGE_SIZE_UNUSED,
          size.location(),
          "this page_size is never sent to the API",
          null,
          endsPaging() ? 1 : size.users());
    }
  }

  private boolean mayState(TemplateNode template, Pattern size) {
    return size.matcher(template.constantOrSource()).find()
        || template.reads().stream()
            .flatMap(use -> use.keys().stream())
            .anyMatch(Requests::isPageSize);
  }

  private void reportDifference(TemplateNode size, long expected, Sent sent) {
    String detail =
        "page_size is %d, but line %d sends %s=%d"
            .formatted(expected, sent.location().line(), sent.name(), sent.size());
    if (sent.size() < expected && endsPaging()) {
      Fix fix =
          source.replaceWord(size.node(), Long.toString(expected), Long.toString(sent.size()));
      findings.addShared(Rule.PAGE_SIZE_MISMATCH, size.location(), detail, fix, size.users());
    } else {
      findings.add(Rule.PAGE_SIZE_UNUSED, size.location(), detail);
    }
  }

  private boolean endsPaging() {
    return Set.of("OffsetIncrement", "PageIncrement").contains(strategy.type())
        && strategy.get("stop_condition") == null;
  }

  private List<Sent> sentSizes() {
    List<Sent> sent = new ArrayList<>();
    for (TemplateNode template : request) {
      String value = template.constantOrSource();
      Location location = template.location();
      if (value.matches("\\d{1,9}")) {
        sent.add(new Sent(template.key(), Long.parseLong(value), location));
      }
      for (Matcher pair = IN_QUERY.matcher(value); pair.find(); ) {
        sent.add(new Sent(pair.group(1), Long.parseLong(pair.group(2)), location));
      }
    }
    // Some APIs take 0 for no limit, and count=1 for a flag.
    sent.removeIf(candidate -> candidate.size() < 2 || !Requests.isPageSize(candidate.name()));
    return sent;
  }

  private void checkStop() {
    ComponentNode stream = retriever.parent();
    ComponentNode cursor = stream == null ? null : stream.child("incremental_sync");
    boolean filtered =
        retriever.componentsIn("record_selector").stream()
                .anyMatch(
                    component -> component.is("RecordFilter") && component.get("condition") != null)
            || (cursor != null
                && cursor.isTrue("is_client_side_incremental")
                && !cursor.isTrue("is_data_feed"));
    if (!filtered) {
      return;
    }
    for (TemplateNode template : strategy.templates()) {
      if (template.reads("last_record")) {
        findings.add(
            Rule.FILTERED_STOP,
            template.location(),
            "last_record is empty after a page whose records are all filtered out");
      } else if (template.reads("last_page_size")) {
        findings.add(
            Rule.FILTERED_STOP,
            template.location(),
            "on Airbyte's runtime, last_page_size counts only the records that pass the filter");
      }
    }
  }
}
