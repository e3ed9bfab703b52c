package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.NameSearch.Question;
import dev.headwater.tools.draft.probe.Prober.Basis;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Gets the API to send a smaller page. That brings out the paging of a list that fits in one, and
 * the sample then shows what page 2 must hold.
 */
final class PageSizes {
  private static final List<String> USUAL =
      List.of(
          "limit",
          "per page",
          "page size",
          "size",
          "count",
          "max results",
          "first",
          "take",
          "rows",
          "top");
  private static final List<Long> COMMON_SIZES =
      List.of(
          10L, 15L, 20L, 25L, 30L, 40L, 50L, 60L, 75L, 100L, 150L, 200L, 250L, 500L, 1_000L, 2_000L,
          5_000L, 10_000L);

  /** The slot that sets the size, and a page that it made small. */
  record SmallPage(Slot slot, Basis basis) {}

  private final Prober prober;
  private final int full;
  private final long small;

  PageSizes(Prober prober) {
    this.prober = prober;
    full = prober.sample().page().size();
    small = full < 3 ? 1 : Math.max(2, full / 3);
  }

  @Nullable SmallPage find() {
    if (full < 2) {
      return null;
    }
    List<Slot> own = inRequest();
    for (Slot slot : own) {
      SmallPage found = shrink(slot);
      if (found != null) {
        return found;
      }
    }
    return own.stream().anyMatch(slot -> Names.SIZE.fits(slot.lastName())) ? null : search();
  }

  /** The request's numbers that may be a page size, the likeliest first. */
  List<Slot> inRequest() {
    Parameters parameters = prober.parameters();
    return parameters.where(slot -> Rows.count(parameters.get(slot)) >= Math.max(2, full)).stream()
        .filter(
            slot ->
                Names.SIZE.fits(slot.lastName())
                    || isRound(Rows.count(parameters.get(slot)))
                    || Rows.count(parameters.get(slot)) == full)
        .filter(
            slot ->
                Rows.count(parameters.get(slot)) <= 100_000
                    && !Names.snakeCase(slot.lastName()).matches("(.*_)?id"))
        .sorted(
            Comparator.comparing((Slot slot) -> !Names.SIZE.fits(slot.lastName()))
                .thenComparing(slot -> Rows.count(parameters.get(slot)) != full))
        .limit(2)
        .toList();
  }

  /** The numbers of records at which a response to an unpaged request may have been cut off. */
  List<Long> suspicious(boolean hasSignsOfMore) {
    LongStream asked =
        inRequest().stream().mapToLong(slot -> Rows.count(prober.parameters().get(slot)));
    long most = asked.max().orElse(Long.MAX_VALUE);
    List<Long> sizes = new ArrayList<>(COMMON_SIZES);
    if (isRound(full) || hasSignsOfMore) {
      sizes.add((long) full);
    }
    if (most < Long.MAX_VALUE) {
      sizes.add(most);
    }
    return sizes.stream().filter(size -> size >= full && size <= most).distinct().sorted().toList();
  }

  static boolean isRound(long count) {
    boolean usual =
        count < 100 ? count % 10 == 0 || count % 25 == 0 || count == 15 : count % 50 == 0;
    boolean dozens = count <= 48 && count % 12 == 0;
    return count >= 10 && (usual || dozens || Long.bitCount(count) == 1);
  }

  /** Some APIs take only certain sizes, or none below ten. */
  private @Nullable SmallPage shrink(Slot slot) {
    Walk walk = ask(slot, small);
    long size = small;
    if (walk.failed() && full > 10 && small != 10) {
      size = 10;
      walk = ask(slot, size);
    }
    Page page = walk.first();
    return page == null || page.size() != size
        ? null
        : new SmallPage(slot, new Basis(prober.planWith(slot, size), page));
  }

  private Walk ask(Slot slot, long size) {
    return prober.read(
        prober.planWith(slot, size), 1, "A smaller page, with " + slot + " set to " + size);
  }

  /** Each name gets another size, so that the size of the answer tells which one counts. */
  private @Nullable SmallPage search() {
    List<Slot> slots = prober.parameters().added(names(), null);
    if (slots.size() + 2 <= full
        && prober.refusals().strict() == null
        && prober.spareProbes() > 0) {
      Map<Slot, Object> sizes = new LinkedHashMap<>();
      slots.forEach(slot -> sizes.put(slot, prober.parameters().typed(slot, sizes.size() + 2L)));
      Page page =
          prober
              .read(
                  prober.sample().plan().with(sizes),
                  1,
                  "A smaller page, with " + NameSearch.listed(slots))
              .first();
      if (page != null && page.size() >= full) {
        return null;
      } else if (page != null && page.size() >= 2 && page.size() - 2 < slots.size()) {
        return shrink(slots.get(page.size() - 2));
      }
    }
    Question question =
        new Question(
            prober.sample().plan(),
            small,
            page -> page.size() >= full,
            null,
            "A smaller page, with");
    return new NameSearch<>(prober, question, (slot, walk) -> walk.failed() ? null : shrink(slot))
        .among(List.of(), slots);
  }

  /** First those under which the response itself gives a size. */
  private List<String> names() {
    List<String> names = new ArrayList<>();
    prober.declared().keySet().stream().filter(Names.SIZE::fits).forEach(names::add);
    Envelope envelope = prober.sample().envelope();
    envelope
        .linkedParameters()
        .forEach(
            (name, value) -> {
              if (Rows.count(value) >= full) {
                names.add(name);
              }
            });
    List<String> own = prober.ownNames();
    for (Field field : envelope.values().keySet()) {
      long value = Rows.count(envelope.get(field));
      String name = field.lastName().replaceFirst("(?i)^x-(pagination-)?|^@", "");
      if ((value == full || (value > full && isRound(value)))
          && !Names.TOTAL.fits(name)
          && !Names.NEXT.fits(name)) {
        names.add(name);
        names.addAll(Names.spellings(name, own));
      }
    }
    if (own.stream().anyMatch(name -> name.startsWith("$") || name.startsWith("@odata"))) {
      names.add("$top");
    }
    if (GraphQlQuery.in(prober.sample().page().request()) != null) {
      names.addAll(List.of("first", "limit"));
    }
    names.addAll(Names.spelled(USUAL, own));
    names.add("page[size]");
    return names;
  }
}
