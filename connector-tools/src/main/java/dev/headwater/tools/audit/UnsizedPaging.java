package dev.headwater.tools.audit;

import static dev.headwater.tools.audit.StreamDefinition.STRATEGY;

import dev.headwater.run.CursorStart;
import dev.headwater.run.Doubt;
import dev.headwater.tools.audit.ObservedRead.Row;
import dev.headwater.tools.audit.StreamAudit.Loss;
import dev.headwater.tools.audit.StreamAudit.Variant;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where two page sizes cannot be compared, does any other way of asking give more records? */
record UnsizedPaging(StreamAudit audit, ObservedRead first, @Nullable PageSize size) {
  private static final String INJECT = STRATEGY + ".inject_on_first_request";
  private static final String GO_ON =
      "The API has more than paging reaches. Add a paginator, or correct its token and where it stops.";

  Conclusion run() {
    if (!first.turnedAPage() && dismissesMorePages()) {
      return Conclusion.skipped(
          "the manifest dismisses more-pages, so one page is meant to be all");
    }
    Conclusion failed = otherFirstPage();
    failed = failed != null ? failed : largerPage();
    failed = failed != null ? failed : laterStart();
    failed = failed != null ? failed : PagingCheck.repeats(audit, first, audit.asWritten());
    if (failed != null) {
      return failed;
    }
    String records = Conclusion.records(first.keys().size());
    if (first.turnedAPage()) {
      return Conclusion.passed(
          "pages of " + first.largestPage() + " give " + records + ", each once");
    }
    return looksFull()
        ? Conclusion.untried(
            "one page of exactly %s may be all, or all that the API sends at once"
                .formatted(Conclusion.records(first.largestPage())))
        : Conclusion.passed(records + ", and no sign of a second page");
  }

  /** A request with no number gets the API's first page, whichever number that has. */
  private @Nullable Conclusion otherFirstPage() {
    if (!audit.definition().text(STRATEGY + ".type").equals("PageIncrement")) {
      return null;
    }
    boolean injects = audit.definition().text(INJECT).equalsIgnoreCase("true");
    Variant witness = audit.asWritten().with(INJECT, !injects);
    return lost(
        witness,
        rowsOf(witness),
        "if the first request has " + (injects ? "no page number" : "its page number"),
        PagingCheck.SKIPS);
  }

  private @Nullable Conclusion largerPage() {
    if (size == null || first.turnedAPage() || !looksFull()) {
      return null;
    }
    long larger = 2 * first.largestPage();
    Variant witness = audit.asWritten().as(size.resized().apply(larger));
    ObservedRead seen = audit.readUnlessRefused(witness);
    // If it gives other records instead of more, the value is a filter.
    return seen == null || !seen.keys().containsAll(first.keys())
        ? null
        : lost(witness, seen.rows(), "with a " + size.name() + " of " + larger, GO_ON);
  }

  /** An API that lists the oldest first gives the rest to a read that starts where this ended. */
  private @Nullable Conclusion laterStart() {
    CursorStart cursor = first.cursor();
    List<OffsetDateTime> times = audit.times();
    if (cursor == null || times.isEmpty()) {
      return null;
    }
    OffsetDateTime newest = times.get(times.size() - 1);
    Variant witness = audit.asWritten().from(CursorCheck.stateAt(newest, cursor));
    List<Row> later = rowsOf(witness).stream().filter(row -> row.isAfter(newest)).toList();
    return lost(witness, later, "to a read from " + newest, GO_ON);
  }

  /** The API need not accept a witness, so one that fails counts for nothing. */
  private List<Row> rowsOf(Variant witness) {
    ObservedRead seen = audit.readUnlessRefused(witness);
    return seen == null ? List.of() : seen.rows();
  }

  private @Nullable Conclusion lost(Variant witness, List<Row> expected, String when, String fix) {
    Loss loss = audit.lost(expected, witness, first, audit.asWritten());
    return loss == null
        ? null
        : loss.blame(
            "paging loses %s that the API returns " + when,
            audit.definition().placeOf(STRATEGY, "retriever"),
            fix);
  }

  private boolean dismissesMorePages() {
    return audit
        .definition()
        .nodesIn("dismiss_doubts")
        .anyMatch(node -> Doubt.Code.MORE_PAGES.toString().equals(node.value()));
  }

  /** Few lists happen to hold just as many records as were asked for, or a round number. */
  private boolean looksFull() {
    long count = first.largestPage();
    return (count > 0 && size != null && count == size.number())
        || (count >= 10 && (count % 10 == 0 || count % 25 == 0 || Long.bitCount(count) == 1));
  }
}
