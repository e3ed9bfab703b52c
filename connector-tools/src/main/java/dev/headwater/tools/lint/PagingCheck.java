package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds paging that stops early or never moves. */
record PagingCheck(
    Subject subject, Part retriever, Part paginator, Part strategy, List<Part.Text> request) {
  private static final Pattern IN_QUERY = Pattern.compile("[?&]([^?&=\\s]+)=(\\d{1,9})(?=&|$)");

  /** A page size that the request states. */
  private record Sent(String name, long size, Location location) {}

  static void run(Subject subject) {
    for (Part paginator : subject.parts("DefaultPaginator")) {
      Part retriever = Objects.requireNonNull(paginator.parent());
      Part strategy = paginator.child("pagination_strategy");
      Part requester = retriever.child(paginator.field().replace("paginator", "requester"));
      if (strategy != null
          && requester != null
          && !Parts.isOpaque(requester)
          && !Parts.isInTemplate(paginator)) {
        PagingCheck check =
            new PagingCheck(subject, retriever, paginator, strategy, Parts.textsWithin(requester));
        check.checkToken();
        check.checkSize();
        check.checkStop();
      }
    }
  }

  private void checkToken() {
    // A token that never changes is for an API that keeps the position itself.
    boolean constant =
        strategy.get("cursor_value") != null
            && subject.constant(strategy, "cursor_value", "") != null;
    if (paginator.child("page_token_option") == null
        && !constant
        && request.stream().noneMatch(text -> subject.reads(text, "next_page_token"))) {
      subject
          .findings()
          .add(
              Rule.PAGE_TOKEN_NOT_SENT,
              paginator.location(),
              "this paginator has no page_token_option, and the request does not use next_page_token");
    }
  }

  private void checkSize() {
    Part.Text size = Parts.text(strategy, "page_size");
    if (size == null
        || paginator.child("page_size_option") != null
        || subject.reads(size, "response")) {
      return;
    }
    String written = Objects.requireNonNullElse(subject.constant(size), size.template().source());
    Pattern asWord = Pattern.compile("(?<![\\w.-])" + Pattern.quote(written) + "(?![\\w.-])");
    List<Sent> sent = sentSizes();
    boolean known = written.matches("\\d{1,9}");
    if (known && sent.size() == 1 && sent.get(0).size() != Long.parseLong(written)) {
      reportDifference(size.node(), Long.parseLong(written), sent.get(0));
    } else if (request.stream()
        .noneMatch(text -> Requests.isPageSize(text.key()) || mayState(text, asWord))) {
      subject
          .findings()
          .addIfUnanimous(
              endsPaging() ? Rule.PAGE_SIZE_NOT_SENT : Rule.PAGE_SIZE_UNUSED,
              size.node().location(),
              "this page_size is never sent to the API",
              null,
              endsPaging() ? 1 : subject.uses(size.node()));
    }
  }

  private boolean mayState(Part.Text text, Pattern size) {
    String source = Objects.requireNonNullElse(subject.constant(text), text.template().source());
    return size.matcher(source).find()
        || subject.lookups(text).stream()
            .flatMap(lookup -> lookup.keys().stream())
            .anyMatch(Requests::isPageSize);
  }

  private void reportDifference(Node size, long expected, Sent sent) {
    String detail =
        "page_size is %d, but line %d sends %s=%d"
            .formatted(expected, sent.location().line(), sent.name(), sent.size());
    if (sent.size() < expected && endsPaging()) {
      Fix fix =
          subject.layout().replaceWord(size, Long.toString(expected), Long.toString(sent.size()));
      subject
          .findings()
          .addShared(Rule.PAGE_SIZE_MISMATCH, size.location(), detail, fix, subject.uses(size));
    } else {
      subject.findings().add(Rule.PAGE_SIZE_UNUSED, size.location(), detail);
    }
  }

  private boolean endsPaging() {
    return Set.of("OffsetIncrement", "PageIncrement").contains(strategy.type());
  }

  private List<Sent> sentSizes() {
    List<Sent> sent = new ArrayList<>();
    for (Part.Text text : request) {
      String value = Objects.requireNonNullElse(subject.constant(text), text.template().source());
      Location location = text.node().location();
      if (value.matches("\\d{1,9}")) {
        sent.add(new Sent(text.key(), Long.parseLong(value), location));
      }
      IN_QUERY
          .matcher(value)
          .results()
          .forEach(
              pair -> sent.add(new Sent(pair.group(1), Long.parseLong(pair.group(2)), location)));
    }
    // Some APIs take 0 for no limit, and count=1 for a flag.
    sent.removeIf(candidate -> candidate.size() < 2 || !Requests.isPageSize(candidate.name()));
    return sent;
  }

  private void checkStop() {
    Part stream = retriever.parent();
    Part cursor = stream == null ? null : stream.child("incremental_sync");
    boolean filtered =
        Parts.within(retriever.child("record_selector")).stream()
                .anyMatch(
                    part -> part.type().equals("RecordFilter") && part.get("condition") != null)
            || (cursor != null
                && Nodes.isTrue(cursor.get("is_client_side_incremental"))
                && !Nodes.isTrue(cursor.get("is_data_feed")));
    if (!filtered) {
      return;
    }
    for (Part.Text text : strategy.texts()) {
      if (subject.reads(text, "last_record")) {
        subject
            .findings()
            .add(
                Rule.FILTERED_STOP,
                text.node().location(),
                "last_record is empty after a page whose records are all filtered out");
      } else if (subject.reads(text, "last_page_size")) {
        subject
            .findings()
            .add(
                Rule.FILTERED_STOP,
                text.node().location(),
                "on Airbyte's runtime, last_page_size counts only the records that pass the filter");
      }
    }
  }
}
