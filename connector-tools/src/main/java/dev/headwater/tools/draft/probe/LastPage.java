package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Bound;
import dev.headwater.tools.draft.plan.Paging.Counter;
import dev.headwater.tools.draft.plan.Paging.End;
import dev.headwater.tools.draft.plan.Paging.FewerThan;
import dev.headwater.tools.draft.plan.Paging.Flag;
import dev.headwater.tools.draft.plan.Paging.LastToken;
import dev.headwater.tools.draft.plan.Paging.Link;
import dev.headwater.tools.draft.plan.Paging.NothingFollows;
import dev.headwater.tools.draft.plan.Paging.NothingNewFollows;
import dev.headwater.tools.draft.plan.Paging.Token;
import dev.headwater.tools.draft.plan.Paging.Total;
import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.Prober.Basis;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads with the paging that was found, at the user's page size, and finds out how it ends. */
final class LastPage {
  private static final int MAX_PAGES = 12;
  private static final long FAR_PAGE = 100_000;
  private static final long FAR_OFFSET = 10_000_000;
  private static final int MAX_END_TOKEN_LENGTH = 5;

  /** The paging with its end, and the last page of the list if the read got that far. */
  record Ended(Finding<Paging> paging, @Nullable Page last) {}

  private final Prober prober;
  private final Trial found;
  private final @Nullable Slot size;
  private final int full;
  private final long asked;

  LastPage(Prober prober, Trial found, @Nullable Slot size) {
    this.prober = prober;
    this.found = found;
    this.size = size;
    full = prober.sample().page().size();
    asked = size == null ? -1 : Rows.count(prober.parameters().get(size));
  }

  Ended find() {
    Paging paging = found.paging();
    if (paging.step() instanceof Counter counter) {
      return afterCounter(counter);
    }
    Field source =
        paging.step() instanceof Token token ? token.source() : ((Link) paging.step()).source();
    Flag flag = paging.end() instanceof Flag known ? known : flag();
    if (flag != null) {
      return conclude(paging.with(flag), walk(paging.with(flag), 2));
    }
    boolean repeats = paging.step() instanceof Token token && token.bound() == Bound.REPEATS;
    Paging untilEmpty = paging.with(new FewerThan(repeats ? 2 : 1));
    Walk walk = walk(untilEmpty, pagesWorthReading());
    End end = endPastLastPage(walk, source);
    if (end == null) {
      end =
          source.origin() == Field.Origin.LAST_RECORD || outlivesRecords(walk, source)
              ? untilEmpty.end()
              : endOfTokens(walk);
    }
    return conclude(paging.with(end), walk);
  }

  /** Unless the last page was seen or is linked to, it may still have a token. */
  private End endOfTokens(Walk walk) {
    boolean ends = walk.ending() == Walk.Ending.LAST_PAGE || linksToLast();
    return ends ? new NothingFollows() : new NothingNewFollows();
  }

  private boolean linksToLast() {
    return Objects.toString(prober.sample().page().headers().get("Link"), "")
        .matches(".*rel=\"?last.*");
  }

  /** Two, if the API knows where its list ends or says that this lies beyond the probes' reach. */
  private int pagesWorthReading() {
    int reach = Math.max(2, Math.min(MAX_PAGES, prober.spareProbes()));
    Basis sample = prober.sample();
    boolean isLonger =
        sample.envelope().values().keySet().stream()
            .filter(LastPage::countsRecords)
            .anyMatch(total -> Rows.count(sample.envelope().get(total)) > (long) reach * full);
    return linksToLast() || isLonger ? 2 : reach;
  }

  /** A flag counts if it said that more follows on a page after which more did. */
  private @Nullable Flag flag() {
    Page first = found.walk().first();
    Envelope envelope = first == null ? prober.sample().envelope() : envelopeOf(first);
    return envelope.saysMore() || found.result() != Trial.Result.PROVEN ? envelope.flag() : null;
  }

  /** How to stop short of an API that answers a request past its end with an error or old rows. */
  private @Nullable End endPastLastPage(Walk walk, Field source) {
    List<Page> pages = freshPages(walk);
    Page refusal = walk.refusal();
    boolean refused = refusal != null && refusal.status() >= 400 && refusal.status() < 500;
    if (pages.isEmpty() || (pages.size() == walk.pages().size() && !refused)) {
      return null;
    }
    Page last = pages.get(pages.size() - 1);
    Flag turned = turnsOnLastPage(pages);
    if (turned != null) {
      return turned;
    }
    Object token = envelopeOf(last).get(source);
    if (token != null
        && source.origin() != Field.Origin.LAST_RECORD
        && token.toString().length() <= MAX_END_TOKEN_LENGTH
        && Rows.count(token) < 0) {
      return new LastToken(token);
    }
    return last.size() < pages.get(0).size() ? new FewerThan(pages.get(0).size()) : null;
  }

  /** A flag of any name that has one value on every page but the last. */
  private @Nullable Flag turnsOnLastPage(List<Page> pages) {
    List<Envelope> before =
        pages.subList(0, pages.size() - 1).stream().map(this::envelopeOf).toList();
    for (Map.Entry<Field, @Nullable Object> entry :
        envelopeOf(pages.get(pages.size() - 1)).values().entrySet()) {
      if (entry.getValue() instanceof Boolean atEnd
          && !before.isEmpty()
          && before.stream().allMatch(page -> Objects.equals(page.get(entry.getKey()), !atEnd))) {
        return new Flag(entry.getKey(), !atEnd);
      }
    }
    return null;
  }

  /** Whether there is still a token when the records have run out, as a feed or a bookmark has. */
  private boolean outlivesRecords(Walk walk, Field source) {
    if (walk.ending() != Walk.Ending.LAST_PAGE) {
      return !Names.NEXT.fits(source.name());
    }
    Object token = envelopeOf(walk.last()).get(source);
    if (walk.last().size() > 0 || !envelopeOf(walk.last()).has(source)) {
      return false;
    }
    int pages = walk.pages().size();
    if (pages < 2 || Objects.equals(token, envelopeOf(walk.pages().get(pages - 2)).get(source))) {
      return true;
    }
    // Some APIs send an empty page in the middle of a list.
    Walk further = walk(found.paging().with(new NothingFollows()), pages + 1);
    return further.pages().size() <= pages || further.last().size() == 0;
  }

  private Ended afterCounter(Counter counter) {
    Paging paging = found.paging();
    Plan plan = prober.sample().plan();
    // Asking for exactly as many as came shows a cap, also at an API that skips as many as asked.
    Plan exact =
        size != null && asked > full
            ? plan.with(size, prober.parameters().typed(size, (long) full))
            : plan;
    Walk walk = prober.read(exact.with(paging), 2, "Page 2, at the full size");
    boolean pageIsFull = walk.pages().size() > 1 && walk.last().size() > 0;
    if (pageIsFull) {
      prober.assume(exact);
    }
    Slot slot = counter.target();
    Object far = prober.parameters().typed(slot, counter.countsPages() ? FAR_PAGE : FAR_OFFSET);
    Walk beyond =
        prober.read(
            prober.sample().plan().with(slot, far), 1, "What the API answers past the last page");
    Page page = beyond.first();
    boolean endsEmpty = !beyond.failed() && (page == null || page.size() == 0);
    return conclude(
        endsEmpty ? paging : paging.with(endWithoutEmptyPage(counter, walk, pageIsFull)), walk);
  }

  private End endWithoutEmptyPage(Counter counter, Walk walk, boolean pageIsFull) {
    Flag flag = flag();
    if (flag != null) {
      return flag;
    }
    Envelope first = envelopeOf(found.walk().pages().get(0));
    Field total =
        first.values().keySet().stream()
            .filter(
                field -> counter.countsPages() ? Counters.countsPages(field) : countsRecords(field))
            .filter(
                field ->
                    Rows.count(first.get(field))
                        >= (counter.countsPages() ? found.walk().pages().size() : full))
            .findFirst()
            .orElse(null);
    if (total != null) {
      return new Total(total);
    } else if (pageIsFull) {
      return new FewerThan(walk.pages().get(0).size());
    } else if (size == null) {
      return new FewerThan(full + 1L);
    }
    // A short page ends paging safely only at a size that the API is known to fill.
    long known = Math.max(1, full > 10 ? (full - 1) / 10 * 10 : full - 1);
    prober.assume(prober.planWith(size, known));
    return new FewerThan(known);
  }

  private static boolean countsRecords(Field field) {
    return Names.words(field.lastName()).contains("total") && !Counters.countsPages(field);
  }

  private Ended conclude(Paging paging, Walk walk) {
    Trial trial = Trial.judge(prober, paging, walk, false);
    List<Page> pages = freshPages(walk);
    boolean whole = walk.ending() == Walk.Ending.LAST_PAGE;
    Page last = whole ? walk.last() : null;
    boolean stopsBefore =
        paging.end() instanceof LastToken
            || (paging.end() instanceof FewerThan fewer && fewer.records() > 2);
    if (trial.result() == Trial.Result.REFUTED && !(stopsBefore && pages.size() == 1)) {
      return new Ended(
          Finding.unproven(paging, "at the request's own page size, " + trial.reason()), null);
    } else if (found.result() != Trial.Result.PROVEN) {
      return new Ended(Finding.unproven(paging, found.reason()), last);
    } else if (trial.result() != Trial.Result.PROVEN) {
      String cap =
          trial.result() == Trial.Result.PLAUSIBLE
              ? ". All %d fit in the request's own page, so its limit was not reached"
                  .formatted(full)
              : "";
      return new Ended(
          Finding.proven(
              paging, (size == null ? "" : "with a smaller " + size + ", ") + found.reason() + cap),
          last);
    }
    StringBuilder reason = new StringBuilder(trial.reason());
    if (whole) {
      reason
          .append(", and paging ended after ")
          .append(
              pages.stream().flatMap(page -> prober.rows().idsOf(page).stream()).distinct().count())
          .append(" records");
    }
    if (asked > full) {
      reason.append(
          ". The API gives at most %d a page, though %s asked for %d".formatted(full, size, asked));
    }
    if (paging.refusesFilters()) {
      reason.append(". Later pages refuse the request's filters, so only the first has them");
    }
    if (paging.step() instanceof Token token && token.bound() == Bound.REPEATS) {
      reason.append(
          ". Each page starts with the last record of the one before, which thus comes twice");
    }
    return new Ended(Finding.proven(paging, reason.toString()), last);
  }

  /** The pages before the first that has records, but no new one. */
  private List<Page> freshPages(Walk walk) {
    Set<String> seen = new HashSet<>();
    return walk.pages().stream()
        .takeWhile(page -> seen.addAll(prober.rows().idsOf(page)) || page.size() <= 1)
        .toList();
  }

  private Walk walk(Paging paging, int pages) {
    return prober.read(
        prober.sample().plan().with(paging), pages, "The next page, to see how paging ends");
  }

  private Envelope envelopeOf(Page page) {
    return new Envelope(page, prober.sample().plan().records());
  }
}
