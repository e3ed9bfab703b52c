package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.PageSizes.SmallPage;
import dev.headwater.tools.draft.probe.Prober.Basis;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tries the ways of paging, from what the response offers to what can only be guessed. */
final class PagingSearch {
  private final Prober prober;
  private final List<Trial> trials = new ArrayList<>();
  private final Set<Field> tried = new HashSet<>();
  private @Nullable Trial found;
  private @Nullable Slot size;

  /**
   * What a search came to.
   *
   * @param found the paging that holds, if one does
   * @param trials all that were run, whatever came of them
   * @param size the slot that sets the page size, if one is known
   */
  record Outcome(@Nullable Trial found, List<Trial> trials, @Nullable Slot size) {}

  PagingSearch(Prober prober) {
    this.prober = prober;
  }

  Outcome run() {
    Paging connection = new Connections(prober).prepare();
    Basis pasted = prober.sample();
    Slot position = connection == null ? new FirstPage(prober).rewindByName() : null;
    if (connection != null) {
      attempt(() -> testConnection(connection));
    }
    if (found == null && prober.sample().page().size() > 0) {
      search();
    }
    Slot target = found == null ? null : found.paging().target();
    // A filter can be named like a position, and only paging by it shows that it is one.
    if (position != null
        && target != null
        && !target.equals(position)
        && !Counters.isNamed(position)) {
      prober.restartFrom(pasted);
    }
    return new Outcome(found, List.copyOf(trials), size);
  }

  private Trial testConnection(Paging paging) {
    Experiment whole = new Experiment(prober, prober.sample(), null);
    Trial trial = whole.test(paging, false, "Page 2, after the cursor of pageInfo");
    SmallPage small =
        trial.result() == Trial.Result.PLAUSIBLE ? new PageSizes(prober).find() : null;
    return small == null
        ? trial
        : new Experiment(prober, small.basis(), small.slot())
            .test(paging, true, "Page 2, after the cursor of pageInfo");
  }

  private void search() {
    Links offered = new Links(new Experiment(prober, prober.sample(), null));
    tryEach(offered.fields().stream().filter(Links::isNamed).toList(), offered::test);
    if (found != null) {
      dropLimitOnTotal();
      return;
    }
    SmallPage small = new PageSizes(prober).find();
    if (small != null) {
      small = new FirstPage(prober).rewindByEffect(small);
      size = small.slot();
    }
    Experiment whole = new Experiment(prober, prober.sample(), size);
    Experiment best = small == null ? whole : new Experiment(prober, small.basis(), size);
    tryWhatIsOffered(best, whole);
    tryWhatIsGuessed(best);
  }

  /**
   * Links, and tokens whose shape or name says what they are. Either page may be alone in having
   * one.
   */
  private void tryWhatIsOffered(Experiment best, Experiment whole) {
    for (Links links : List.of(new Links(best), new Links(whole))) {
      tryEach(links.fields(), links::test);
    }
    Tokens tokens = new Tokens(best);
    tryEach(tokens.objectFields(), tokens::test);
    tryEach(tokens.likelyFields().stream().filter(Tokens::isNamed).toList(), tokens::test);
    Tokens inWhole = new Tokens(whole);
    tryEach(
        inWhole.likelyFields().stream().filter(field -> !best.envelope().has(field)).toList(),
        inWhole::test);
  }

  /** Each guess costs probes, so the likeliest of every kind goes before the rest of any. */
  private void tryWhatIsGuessed(Experiment experiment) {
    Tokens tokens = new Tokens(experiment);
    Keysets keysets = new Keysets(experiment);
    Counters counters = new Counters(experiment);
    if (counters.guess() == null) {
      tryEach(
          keysets.fields().stream().filter(keysets::isSuggested).limit(1).toList(), keysets::test);
    }
    attempt(counters::test);

    tryEach(tokens.likelyFields(), tokens::test);
    tokens.likelyFields().stream()
        .findFirst()
        .ifPresent(field -> attempt(() -> tokens.testAsPosition(field)));
    tryEach(keysets.fields().stream().limit(1).toList(), keysets::test);
    tryEach(tokens.possibleFields(), tokens::test);
    tryEach(keysets.fields(), keysets::test);
  }

  /**
   * A number larger than the page may limit the whole list, as OData's $top does. A small one then
   * leaves the response without a link.
   */
  private void dropLimitOnTotal() {
    PageSizes sizes = new PageSizes(prober);
    int full = prober.sample().page().size();
    if (found == null
        || !(found.paging().step() instanceof Paging.Link link)
        || sizes.inRequest().stream()
            .noneMatch(slot -> Rows.count(prober.parameters().get(slot)) > full)) {
      return;
    }
    SmallPage small = sizes.find();
    size = small == null ? null : small.slot();
    if (small != null
        && small.slot().span() == null
        && !small.basis().envelope().has(link.source())) {
      Basis unlimited =
          prober.firstPage(
              prober.sample().plan().with(small.slot(), null), "The list without " + size);
      if (unlimited != null) {
        prober.restartFrom(unlimited);
        size = null;
      }
    }
  }

  /** No field is tried twice. */
  private void tryEach(List<Field> fields, Function<Field, @Nullable Trial> test) {
    for (Field field : fields) {
      if (tried.add(field)) {
        attempt(() -> test.apply(field));
      }
    }
  }

  private void attempt(Supplier<@Nullable Trial> test) {
    Trial trial = isSettled() ? null : test.get();
    if (trial != null) {
      trials.add(trial);
      if (trial.result() == Trial.Result.PROVEN || (found == null && trial.holds())) {
        found = trial;
      }
    }
  }

  /** A page that looks full may have a second one that the paging found so far did not reach. */
  private boolean isSettled() {
    return found != null
        && (found.walk().pages().stream().filter(page -> page.size() > 0).count() > 1
            || !PageSizes.isRound(prober.sample().page().size()));
  }
}
