package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Bound;
import dev.headwater.tools.draft.plan.Paging.Token;
import dev.headwater.tools.draft.plan.Plan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A way of paging, and what came of reading with it.
 *
 * @param reason a clause, such as "page 2 gave 50 new ids"
 */
record Trial(Paging paging, Result result, String reason, Walk walk) {
  enum Result {
    PROVEN,
    /** Nothing speaks against it, but there is no second page to show that it works. */
    PLAUSIBLE,
    REFUTED,
    UNTESTED
  }

  /**
   * Reads two pages.
   *
   * @param keepsOrder whether records must come in the sample's order, so that a gap shows
   */
  static Trial run(Prober prober, Plan plan, boolean keepsOrder, String purpose) {
    return judge(prober, plan.paging(), prober.read(plan, 2, purpose), keepsOrder);
  }

  static Trial judge(Prober prober, Paging paging, Walk walk, boolean keepsOrder) {
    if (walk.pages().size() < 2 && walk.ending() == Walk.Ending.OUT_OF_PROBES) {
      return new Trial(paging, Result.UNTESTED, prober.whyStopped(), walk);
    } else if (walk.pages().isEmpty()) {
      return new Trial(paging, Result.REFUTED, "for page 1, " + walk.failure(), walk);
    }
    Rows rows = prober.rows();
    List<String> sample = rows.idsOf(prober.sample().page());
    Set<String> first = new HashSet<>(rows.idsOf(walk.pages().get(0)));
    List<String> second = walk.pages().size() < 2 ? List.of() : rows.idsOf(walk.pages().get(1));
    if (second.isEmpty()) {
      return withoutSecondPage(prober, paging, walk, first.containsAll(sample));
    }
    long repeated = second.stream().filter(first::contains).count();
    boolean mayRepeat = paging.step() instanceof Token token && token.bound() == Bound.REPEATS;
    if (repeated > (mayRepeat ? 1 : 0)) {
      String reason = "page 2 repeated %d %s of page 1".formatted(repeated, rows.noun(repeated));
      return new Trial(paging, Result.REFUTED, reason, walk);
    }
    long fresh = second.size() - repeated;
    if (fresh == 0) {
      return withoutSecondPage(prober, paging, walk, first.containsAll(sample));
    }
    boolean comparable = sample.stream().anyMatch(first::contains) && !first.containsAll(sample);
    if (keepsOrder && comparable && leavesGap(sample, first, second)) {
      return new Trial(paging, Result.REFUTED, "page 2 skipped records that follow page 1", walk);
    }
    String reason = "page 2 gave %d new %s".formatted(fresh, rows.noun(fresh));
    return new Trial(
        paging, Result.PROVEN, reason + (keepsOrder && comparable ? " and left no gap" : ""), walk);
  }

  private static Trial withoutSecondPage(
      Prober prober, Paging paging, Walk walk, boolean hasSample) {
    Page refusal = walk.refusal();
    boolean pastTheEnd =
        !walk.failed() || (refusal != null && refusal.status() == 404 && paging.target() != null);
    if (pastTheEnd && hasSample && !prober.sample().envelope().saysMore()) {
      return new Trial(
          paging,
          Result.PLAUSIBLE,
          "all records fit in one page, so there was no second to try",
          walk);
    }
    String reason =
        walk.failed()
            ? "for page 2, " + walk.failure()
            : "page 2 was empty, though there are more records";
    return new Trial(paging, Result.REFUTED, reason, walk);
  }

  /** Whether page 2 lies beyond a record of the sample that neither page has. */
  private static boolean leavesGap(List<String> sample, Set<String> first, List<String> second) {
    Set<String> later = new HashSet<>(second);
    boolean missed = false;
    for (String id : sample) {
      if (later.contains(id) && missed) {
        return true;
      }
      missed |= !first.contains(id) && !later.contains(id);
    }
    return sample.stream().noneMatch(later::contains);
  }

  boolean holds() {
    return result == Result.PROVEN || result == Result.PLAUSIBLE;
  }

  /** It holds, but for this reason it is no proof. */
  Trial doubted(String why) {
    return new Trial(paging, Result.PLAUSIBLE, reason + ", but " + why, walk);
  }

  static Trial refuted(Paging paging, String reason) {
    return new Trial(paging, Result.REFUTED, reason, Walk.NOT_SENT);
  }

  Finding<Paging> finding() {
    return new Finding<>(paging, result == Result.PROVEN, reason);
  }
}
