package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Counter;
import dev.headwater.tools.draft.plan.Slot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Paging by a page number or an offset. A parameter is set to 2, and the place in the sample at
 * which the answer starts tells which of the two it is, and from where it counts.
 */
record Counters(Experiment experiment) {
  private static final long SECOND = 2;
  private static final List<String> USUAL =
      List.of(
          "page",
          "offset",
          "skip",
          "start",
          "page number",
          "page no",
          "page num",
          "page index",
          "from",
          "start index",
          "start at",
          "current page",
          "p");

  /** The paging that the request, the response or the description names, if one does. */
  @Nullable Paging guess() {
    return likelySlots().stream()
        .filter(Counters::isNamed)
        .findFirst()
        .map(
            slot ->
                Paging.of(new Counter(slot, Names.PAGE.fits(slot.lastName()), guessStart(slot))))
        .orElse(null);
  }

  @Nullable Trial test() {
    List<String> names =
        new ArrayList<>(
            experiment.inFamilyOfSize("number", "offset", "page", "skip", "start", "index"));
    names.addAll(experiment.spelled(USUAL));
    echoes().forEach(echo -> names.addAll(experiment.spelled(List.of(nameIn(echo)))));
    List<Slot> others = new ArrayList<>(experiment.slotsFor(names));
    others.remove(experiment.size());
    List<Slot> likely = likelySlots();
    return new NameSearch<>(
            experiment.prober(), experiment.question(SECOND, "Page 2, with a 2 in"), this::confirm)
        .among(likely.isEmpty() ? others.stream().limit(1).toList() : likely, others);
  }

  private List<Slot> likelySlots() {
    Parameters parameters = experiment.parameters();
    Stream<Slot> own =
        experiment.ownSlots().stream()
            .filter(
                slot ->
                    Rows.count(parameters.get(slot)) == 0
                        || Rows.count(parameters.get(slot)) == 1
                        || (isNamed(slot)
                            && Rows.count(parameters.get(slot)) > 1
                            && Times.formatLike(parameters.get(slot)) == null))
            .filter(slot -> !Names.snakeCase(slot.lastName()).matches("(.*_)?(id|version|v)"));
    List<String> names = new ArrayList<>();
    experiment
        .prober()
        .declared()
        .forEach(
            (name, example) -> {
              if ((Names.PAGE.fits(name) || Names.OFFSET.fits(name))
                  && example.matches("\\d{0,2}")) {
                names.add(name);
              }
            });
    experiment
        .envelope()
        .linkedParameters()
        .forEach(
            (name, value) -> {
              if (Rows.count(value) >= 0 && !Names.SIZE.fits(name)) {
                names.add(name);
              }
            });
    echoes().stream().map(Counters::nameIn).forEach(names::add);
    if (experiment.envelope().values().keySet().stream().anyMatch(Counters::countsPages)) {
      names.add("page");
    }
    return Stream.concat(own, experiment.slotsFor(names).stream())
        .filter(slot -> !slot.equals(experiment.size()))
        .distinct()
        .sorted(Comparator.comparing(slot -> !isNamed(slot)))
        .limit(3)
        .toList();
  }

  /** The fields that may give the page's own number or offset. */
  private List<Field> echoes() {
    Envelope envelope = experiment.envelope();
    return envelope.values().keySet().stream()
        .filter(
            field -> Rows.count(envelope.get(field)) == 0 || Rows.count(envelope.get(field)) == 1)
        .filter(field -> !Names.TOTAL.fits(field.lastName()) && !countsPages(field))
        .filter(field -> !field.lastName().matches("(?i)status|code|ok|success|error.*|age"))
        .toList();
  }

  static boolean countsPages(Field field) {
    return Names.snakeCase(field.lastName()).matches(".*(pages|page_count|last_page)");
  }

  private static String nameIn(Field echo) {
    return echo.lastName()
        .replaceFirst("(?i)^(x-(pagination-)?|@)?(current[_-]?(?=.))?", "")
        .replaceFirst("^Page$", "page");
  }

  private long guessStart(Slot slot) {
    boolean fromZero =
        Rows.count(experiment.parameters().get(slot)) == 0
            || "0".equals(experiment.prober().declared().get(slot.name()))
            || echoes().stream()
                .anyMatch(
                    echo ->
                        nameIn(echo).equals(slot.lastName())
                            && Rows.count(experiment.envelope().get(echo)) == 0);
    return fromZero || !Names.PAGE.fits(slot.lastName()) ? 0 : 1;
  }

  private @Nullable Trial confirm(Slot slot, Walk walk) {
    Page refusal = walk.refusal();
    if (refusal != null && (refusal.status() != 404 || experiment.showsGaps())) {
      return null;
    }
    List<String> sample = experiment.rows().idsOf(experiment.sample());
    Page answer = walk.first();
    int place =
        answer == null || answer.size() == 0
            ? -1
            : sample.indexOf(experiment.rows().idsOf(answer).get(0));
    int size = experiment.basis().page().size();
    List<Counter> counters =
        new ArrayList<>(
            List.of(
                new Counter(slot, true, 1),
                new Counter(slot, true, 0),
                new Counter(slot, false, 0),
                new Counter(slot, false, 1)));
    if (size == 1 && Names.OFFSET.fits(slot.lastName())) {
      counters.sort(Comparator.comparing(Counter::countsPages));
    }
    boolean comparable = experiment.showsGaps() || size == sample.size();
    for (Counter counter : counters) {
      long expected = (SECOND - counter.start()) * (counter.countsPages() ? size : 1);
      if (!comparable || place == (expected < sample.size() ? expected : -1)) {
        Trial trial =
            experiment.test(
                Paging.of(counter),
                true,
                "Pages 1 and 2, counted in " + slot + " from " + counter.start());
        Page first = trial.walk().first();
        if (trial.holds()
            && first != null
            && experiment.rows().hasStartOf(first, experiment.basis().page())) {
          return weigh(trial, counter);
        }
      }
    }
    return null;
  }

  /** Without a smaller page to compare with, a filter such as project=2 passes for a page too. */
  private @Nullable Trial weigh(Trial trial, Counter counter) {
    Slot slot = counter.target();
    int size = experiment.basis().page().size();
    if (size == 1) {
      return trial.doubted("pages of one record cannot tell a page number from an offset");
    } else if (experiment.showsGaps() || !counter.countsPages()) {
      return trial;
    }
    boolean full =
        trial.result() == Trial.Result.PROVEN
            && PageSizes.isRound(size)
            && trial.walk().last().size() <= size;
    if (!isNamed(slot) && !full) {
      return null;
    }
    Trial fromStart =
        counter.start() == 1 && experiment.parameters().has(slot) ? fromZero(trial, slot) : trial;
    return isNamed(slot)
        ? fromStart
        : fromStart.doubted("nothing shows that " + slot + " counts pages");
  }

  /** The user's own 1 may have been the second page. */
  private Trial fromZero(Trial fromOne, Slot slot) {
    Trial trial =
        experiment.test(
            Paging.of(new Counter(slot, true, 0)), false, "Whether " + slot + " has a page 0");
    return trial.result() == Trial.Result.PROVEN ? trial : fromOne;
  }

  static boolean isNamed(Slot slot) {
    return Names.PAGE.fits(slot.lastName()) || Names.OFFSET.fits(slot.lastName());
  }
}
