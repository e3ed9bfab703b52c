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
    offered.fields().stream()
        .filter(Links::isNamed)
        .forEach(field -> attempt(field, () -> offered.test(field)));
    if (found != null) {
      dropLimitOnTotal();
      return;
    }
    SmallPage small = new PageSizes(prober).find();
    List<Experiment> experiments = new ArrayList<>();
    if (small != null) {
      small = new FirstPage(prober).rewindByEffect(small);
      size = small.slot();
      experiments.add(new Experiment(prober, small.basis(), size));
    }
    experiments.add(new Experiment(prober, prober.sample(), size));
    Experiment best = experiments.get(0);
    for (Experiment experiment : experiments) {
      Links links = new Links(experiment);
      links.fields().forEach(field -> attempt(field, () -> links.test(field)));
    }
    Tokens tokens = new Tokens(best);
    tryTokens(tokens, tokens.fields(true).stream().filter(Tokens::isNamed).toList());
    if (experiments.size() > 1) {
      Tokens onlyInSample = new Tokens(experiments.get(1));
      onlyInSample.fields(true).stream()
          .filter(field -> !best.envelope().has(field))
          .forEach(field -> attempt(field, () -> onlyInSample.test(field)));
    }
    Keysets keysets = new Keysets(best);
    Counters counters = new Counters(best);
    if (counters.guess() == null) {
      keysets.fields().stream()
          .filter(keysets::isSuggested)
          .limit(1)
          .forEach(field -> attempt(field, () -> keysets.test(field)));
    }
    attempt(counters::test);
    tryTokens(tokens, tokens.fields(true));
    tokens.fields(true).stream()
        .limit(1)
        .forEach(field -> attempt(() -> tokens.testAsPosition(field)));
    keysets.fields().stream().limit(1).forEach(field -> attempt(field, () -> keysets.test(field)));
    tryTokens(tokens, tokens.fields(false));
    keysets.fields().forEach(field -> attempt(field, () -> keysets.test(field)));
  }

  private void tryTokens(Tokens tokens, List<Field> fields) {
    fields.forEach(field -> attempt(field, () -> tokens.test(field)));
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

  private void attempt(Field field, Supplier<@Nullable Trial> test) {
    if (tried.add(field)) {
      attempt(test);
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
