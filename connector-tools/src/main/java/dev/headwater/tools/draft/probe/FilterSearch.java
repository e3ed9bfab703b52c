package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.FilterCheck.Effect;
import dev.headwater.tools.draft.probe.NameSearch.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for a parameter by which the API filters on time, and for the format that it takes. */
record FilterSearch(Prober prober, List<TimeField> fields, Paging paging) {
  private static final List<String> USUAL =
      List.of(
          "updated since",
          "since",
          "modified since",
          "updated after",
          "modified after",
          "changed since");
  private static final int MAX_FORMATS = 3;

  /** Tries the request's own format first. Null if no probe was left. */
  @Nullable Effect inRequest(Slot slot, String format) {
    Effect first = new FilterCheck(prober, fields, format).run(slot);
    boolean mayRetry = first != null && first.fields().isEmpty() && slot.span() == null;
    Effect other = mayRetry ? inOtherFormat(slot, format) : null;
    return other == null ? first : other;
  }

  /** Tries the names that the API gives, those made from the field's own, and the usual ones. */
  @Nullable Effect elsewhere() {
    String format = ownFormat();
    FilterCheck check = new FilterCheck(prober, fields, format);
    Question question =
        new Question(
            prober.sample().plan(),
            check.value(),
            check::isIgnored,
            null,
            "Only newer records, with");
    Parameters parameters = prober.parameters();
    List<Slot> likely =
        new ArrayList<>(
            parameters.where(
                slot ->
                    suggestsFilter(slot.name())
                        && String.valueOf(parameters.get(slot)).matches("null|0|")));
    likely.addAll(parameters.added(givenNames(), null));
    likely.remove(paging.target());
    List<Slot> others = new ArrayList<>(parameters.added(guessedNames(), null));
    others.remove(paging.target());
    boolean takesArguments = others.stream().anyMatch(slot -> slot.span() != null);
    return new NameSearch<>(
            prober,
            question,
            (slot, walk) -> {
              Effect effect = walk.failed() ? null : check.run(slot);
              boolean worthAnother =
                  likely.contains(slot) || !Boolean.TRUE.equals(prober.refusals().strict());
              return effect != null && !effect.fields().isEmpty()
                  ? effect
                  : worthAnother ? inOtherFormat(slot, format) : null;
            })
        .among(
            likely.stream().filter(slot -> slot.span() == null).limit(2).toList(),
            takesArguments ? List.of() : others);
  }

  /** Some APIs filter a list by If-Modified-Since, and some of those want another format in it. */
  @Nullable Effect inHeader() {
    Slot slot = Slot.of(Slot.Place.HEADER, "If-Modified-Since");
    if (prober.spareProbes() == 0 || !prober.sample().page().request().method().equals("GET")) {
      return null;
    }
    for (String format : List.of(Times.HTTP_DATE, ownFormat())) {
      Effect effect = new FilterCheck(prober, fields, format).run(slot);
      if (effect != null && effect.exact()) {
        return effect;
      }
    }
    return null;
  }

  /** The parameters that the description, the response and the refusals name for a time. */
  List<String> givenNames() {
    Stream<String> echoed = prober.sample().envelope().emptyFields().stream();
    return Stream.of(
            prober.declared().keySet().stream(), echoed, prober.refusals().named().stream())
        .flatMap(names -> names)
        .filter(FilterSearch::suggestsFilter)
        .sorted((left, right) -> Boolean.compare(Names.CHANGE.fits(right), Names.CHANGE.fits(left)))
        .toList();
  }

  private static boolean suggestsFilter(String name) {
    return (Names.CHANGE.fits(name) || Names.words(name).contains("since"))
        && !Names.UPPER_BOUND.fits(name)
        && !Names.snakeCase(name).matches(".*_(id|by)");
  }

  private List<String> guessedNames() {
    List<String> path = fields.get(0).path();
    String field = path.get(path.size() - 1);
    String stem = Names.snakeCase(field).replaceFirst("_(at|on|date|time)$", "");
    List<String> phrases =
        new ArrayList<>(
            List.of(
                stem + " since",
                stem + " after",
                field + " min",
                field + " gte",
                field + " from",
                "min " + field));
    phrases.addAll(USUAL);
    List<String> names = new ArrayList<>(Names.spelled(phrases, prober.ownNames()));
    names.addAll(List.of(field + "[gte]", field + "__gte"));
    return names;
  }

  private @Nullable Effect inOtherFormat(Slot slot, String tried) {
    List<String> formats =
        Stream.of(ownFormat(), Times.ISO, "%s", "%Y-%m-%d")
            .filter(format -> !format.equals(tried))
            .distinct()
            .limit(MAX_FORMATS)
            .toList();
    for (String format : formats) {
      Effect effect =
          prober.spareProbes() == 0 ? null : new FilterCheck(prober, fields, format).run(slot);
      if (effect != null && !effect.fields().isEmpty()) {
        return effect;
      }
    }
    return null;
  }

  private String ownFormat() {
    Object example = Rows.valueOf(prober.sample().page().records().get(0), fields.get(0).path());
    return Objects.requireNonNullElse(Times.formatLike(example), Times.ISO);
  }
}
