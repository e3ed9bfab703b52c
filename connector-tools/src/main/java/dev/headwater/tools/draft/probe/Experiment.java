package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.NameSearch.Question;
import dev.headwater.tools.draft.probe.Prober.Basis;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A first page from which to look for the second.
 *
 * @param size the slot that sets the page size, if one is known
 */
record Experiment(Prober prober, Basis basis, @Nullable Slot size) {
  Parameters parameters() {
    return prober.parameters();
  }

  Rows rows() {
    return prober.rows();
  }

  /** The answer to the user's request, which may be longer than this page. */
  Page sample() {
    return prober.sample().page();
  }

  Envelope envelope() {
    return basis.envelope();
  }

  /** Whether the sample holds the records that follow this page. */
  boolean showsGaps() {
    return basis.page().size() < prober.sample().page().size()
        && prober.rows().hasStartOf(basis.page(), prober.sample().page());
  }

  Trial test(Paging paging, boolean keepsOrder, String purpose) {
    return Trial.run(prober, basis.plan().with(paging), keepsOrder && showsGaps(), purpose);
  }

  /** Asks for what follows. A page that still has the first record has not moved. */
  Question question(Object value, String purpose) {

    return new Question(
        basis.plan(), value, page -> prober.rows().hasStartOf(page, basis.page()), size, purpose);
  }

  /** The request's own slots that could take a position. */
  List<Slot> ownSlots() {
    return parameters().where(slot -> !slot.equals(size));
  }

  /**
   * The same paging, with these parameters only in the query of the first page. Its position and
   * size stay.
   */
  Paging withoutFilters(Paging paging, Predicate<Slot> isFilter) {
    Set<String> filters =
        parameters().where(slot -> slot.place() == Slot.Place.QUERY && slot.span() == null).stream()
            .filter(
                slot ->
                    !slot.equals(paging.target())
                        && (paging.target() == null || !slot.equals(size)))
            .filter(isFilter)
            .map(Slot::name)
            .collect(Collectors.toSet());
    return new Paging(paging.step(), paging.end(), filters, true);
  }

  List<Slot> slotsFor(List<String> names) {
    return parameters().added(names, size);
  }

  /** Names in the family of the size's name, as page[number] is in that of page[size]. */
  List<String> inFamilyOfSize(String... words) {
    if (size == null) {
      return List.of();
    }
    String name = size.lastName();
    String stem = name.replaceFirst("([A-Z][a-z]*|[a-z]+)(]?)$", "");
    if (stem.isEmpty() || stem.matches("(?i)(per|max|results_?per|items_?per).?")) {
      return List.of();
    }
    boolean capital =
        Character.isUpperCase(name.charAt(Math.min(stem.length(), name.length() - 1)));
    return Stream.of(words)
        .map(
            word ->
                stem
                    + (capital ? StringUtils.capitalize(word) : word)
                    + (name.endsWith("]") ? "]" : ""))
        .toList();
  }

  List<String> spelled(List<String> names) {
    return Names.spelled(names, prober.ownNames());
  }
}
