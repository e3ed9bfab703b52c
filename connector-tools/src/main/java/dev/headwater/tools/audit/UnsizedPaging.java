package dev.headwater.tools.audit;

import static dev.headwater.tools.audit.Definition.STRATEGY;

import dev.headwater.run.CursorStart;
import dev.headwater.tools.audit.Sample.Row;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where two page sizes cannot be compared, does any other way of asking give more records? */
record UnsizedPaging(Trial trial, Sample first, @Nullable PageSize size, Clock clock) {
  private static final String INJECT = STRATEGY + ".inject_on_first_request";
  private static final String GO_ON =
      "The API has more than paging reaches. Add a paginator, or correct its token and where it stops.";

  Conclusion run() {
    Conclusion failed = otherFirstPage();
    failed = failed != null ? failed : largerPage();
    failed = failed != null ? failed : laterStart();
    failed = failed != null ? failed : PagingCheck.repeats(trial, first, trial.asWritten());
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
    if (!trial.definition().text(STRATEGY + ".type").equals("PageIncrement")) {
      return null;
    }
    boolean injects = trial.definition().text(INJECT).equalsIgnoreCase("true");
    return lost(
        trial.asWritten().with(INJECT, !injects),
        row -> true,
        "if the first request has " + (injects ? "no page number" : "its page number"),
        PagingCheck.SKIPS);
  }

  private @Nullable Conclusion largerPage() {
    if (size == null || first.turnedAPage() || !looksFull()) {
      return null;
    }
    long larger = 2 * first.largestPage();
    return lost(
        trial.asWritten().as(size.resized().apply(larger)),
        row -> true,
        "with a " + size.name() + " of " + larger,
        GO_ON);
  }

  /** An API that lists the oldest first gives the rest to a read that starts where this ended. */
  private @Nullable Conclusion laterStart() {
    CursorStart cursor = first.cursor();
    List<OffsetDateTime> times = trial.times(clock);
    if (cursor == null || times.isEmpty()) {
      return null;
    }
    OffsetDateTime newest = times.get(times.size() - 1);
    return lost(
        trial.asWritten().from(CursorCheck.stateAt(newest, cursor)),
        row -> row.time() != null && row.time().isAfter(newest),
        "to a read from " + newest,
        GO_ON);
  }

  /** The API need not accept the witness, so one that fails counts for nothing. */
  private @Nullable Conclusion lost(
      Trial.Way witness, Predicate<Row> expected, String when, String fix) {
    Sample seen = trial.readUnlessRefused(witness);
    Trial.Loss loss =
        seen == null
            ? null
            : trial.lost(
                seen.rows().stream().filter(expected).toList(), witness, first, trial.asWritten());
    return loss == null
        ? null
        : loss.blame(
            "paging loses %s that the API returns " + when,
            trial.definition().placeOf(STRATEGY, "retriever"),
            fix);
  }

  /** Few lists happen to hold just as many records as were asked for, or a round number. */
  private boolean looksFull() {
    long count = first.largestPage();
    return (count > 0 && size != null && count == size.number())
        || (count >= 10 && (count % 10 == 0 || count % 25 == 0 || Long.bitCount(count) == 1));
  }
}
