package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.PageSizes.SmallPage;
import dev.headwater.tools.draft.probe.Prober.Basis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes back to the start of the list, if the user's request is for a later page. */
record FirstPage(Prober prober) {
  private static final String TOKEN_NAMES =
      "(.*_)?(cursor|page_token|next_token|continuation(_token)?|skiptoken|page_info|marker|bookmark|starting_after)|after";

  /** Takes out a position that its name gives away. Returns its slot, if there was one. */
  @Nullable Slot rewindByName() {
    Parameters parameters = prober.parameters();
    for (Slot slot : parameters.where(slot -> Times.formatLike(parameters.get(slot)) == null)) {
      Object value = parameters.get(slot);
      boolean isCount = Counters.isNamed(slot) && Rows.count(value) > 1;
      boolean isToken =
          Names.snakeCase(slot.lastName()).matches(TOKEN_NAMES)
              && value instanceof String text
              && text.length() > 2;
      if (isCount || isToken) {
        rewind(slot, isCount);
        return slot;
      }
    }
    return null;
  }

  private void rewind(Slot slot, boolean isCount) {
    Plan plan = prober.sample().plan();
    Plan without = plan.with(slot, slot.span() == null ? null : "0");
    if (prober.spareProbes() == 0) {
      prober.assume(without);
      return;
    }
    Basis first = prober.firstPage(without, "The first page, without " + slot);
    for (long start = 0; first == null && isCount && start <= 1; start++) {
      first = startingAt(plan, slot, start);
    }
    if (first != null) {
      prober.restartFrom(first);
    }
  }

  /**
   * A later page moves when its size changes, whatever its number is called.
   *
   * @return a small page that starts as the sample does, if one was found
   */
  SmallPage rewindByEffect(SmallPage small) {
    if (startAlike(small.basis(), prober.sample())) {
      return small;
    }
    Parameters parameters = prober.parameters();
    List<Slot> numbers =
        parameters.where(
            slot ->
                !slot.equals(small.slot())
                    && Rows.count(parameters.get(slot)) >= 1
                    && Rows.count(parameters.get(slot)) < 1_000);
    for (Slot slot : numbers.stream().limit(2).toList()) {
      for (long start = 0; start <= 1 && start < Rows.count(parameters.get(slot)); start++) {
        Basis first = startingAt(prober.sample().plan(), slot, start);
        Basis smaller = first == null ? null : startingAt(small.basis().plan(), slot, start);
        if (first != null && smaller != null && startAlike(smaller, first)) {
          prober.restartFrom(first);
          return new SmallPage(small.slot(), smaller);
        }
      }
    }
    return small;
  }

  private @Nullable Basis startingAt(Plan plan, Slot slot, long start) {
    return prober.firstPage(
        plan.with(slot, prober.parameters().typed(slot, start)),
        "The first page, with " + slot + " set to " + start);
  }

  private boolean startAlike(Basis small, Basis full) {
    return prober.rows().hasStartOf(small.page(), full.page());
  }
}
