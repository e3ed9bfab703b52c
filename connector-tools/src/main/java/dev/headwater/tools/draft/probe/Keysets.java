package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Field.Origin;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Bound;
import dev.headwater.tools.draft.plan.Paging.Token;
import dev.headwater.tools.draft.plan.Slot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Paging by a value of the last record, from which the next request goes on. */
record Keysets(Experiment experiment) {
  private static final int MAX_TRIED = 3;
  private static final List<String> ONWARDS =
      List.of(
          "starting after",
          "after",
          "start after",
          "marker",
          "cursor",
          "last",
          "from",
          "start",
          "offset");

  /**
   * The key, and the fields that the list is in the order of. Those with a slot come first, but
   * times last, since paging by a time repeats or skips records.
   */
  List<Field> fields() {
    List<Map<String, @Nullable Object>> records = experiment.sample().records();
    List<String> key = experiment.rows().key();
    Stream<List<String>> ordered =
        Rows.fieldsOf(records).stream()
            .filter(
                path -> {
                  List<@Nullable Object> column = Rows.column(records, path);
                  boolean isCursor =
                      Names.TOKEN.fits(path.get(path.size() - 1)) && Rows.isUnique(column);
                  return isCursor
                      || (records.size() > 2
                          && Rows.direction(column) != 0
                          && Rows.isUnique(column));
                });
    return Stream.concat(Stream.of(key).filter(path -> !path.isEmpty()), ordered)
        .distinct()
        .map(path -> new Field(Origin.LAST_RECORD, path))
        .filter(field -> !String.valueOf(experiment.envelope().get(field)).matches(".*\\s\\D.*"))
        .sorted(Comparator.comparing(field -> likelySlots(field).isEmpty()))
        .limit(MAX_TRIED)
        .sorted(Comparator.comparing(this::isTime))
        .toList();
  }

  /** Whether the request or the response names a parameter for this field. */
  boolean isSuggested(Field field) {
    return !likelySlots(field).isEmpty() && !isTime(field);
  }

  Paging guess(Field field) {
    Slot slot =
        Stream.concat(likelySlots(field).stream(), otherSlots(field).stream())
            .findFirst()
            .orElseGet(() -> experiment.parameters().named("starting_after"));
    return new Tokens(experiment).paging(field, slot, Bound.EXCLUSIVE);
  }

  @Nullable Trial test(Field field) {
    Object value = Objects.requireNonNull(experiment.envelope().get(field));
    Tokens tokens = new Tokens(experiment);
    Trial found =
        new NameSearch<>(
                experiment.prober(),
                experiment.question(value, "Page 2, with " + field + " sent as"),
                (slot, walk) -> walk.failed() ? null : tokens.confirm(field, slot, walk))
            .among(likelySlots(field), otherSlots(field));
    if (found == null || !(found.paging().step() instanceof Token token)) {
      return null;
    } else if (found.result() != Trial.Result.PROVEN) {
      // Without a second page, a filter on time passes for paging, and a repeat is all that it
      // adds.
      return !isTime(field) && token.bound() != Bound.REPEATS && continuesFromMiddle(token)
          ? found
          : null;
    }
    return isTime(field) && token.bound() == Bound.EXCLUSIVE
        ? found.doubted("records that share a time at the end of a page may be skipped")
        : found;
  }

  /**
   * Any filter gives an empty page for a value that it does not know, but only a bound does this.
   */
  private boolean continuesFromMiddle(Token token) {
    Page page = experiment.basis().page();
    if (page.size() < 3) {
      return false;
    }
    int middle = page.size() / 2;
    Object value =
        Objects.requireNonNull(Rows.valueOf(page.records().get(middle), token.source().path()));
    Prober prober = experiment.prober();
    Prober.Basis rest =
        prober.firstPage(
            experiment
                .basis()
                .plan()
                .with(token.target(), experiment.parameters().typed(token.target(), value)),
            "Whether " + token.target() + " goes on from a record in the middle");
    return rest != null && prober.rows().has(rest.page(), page.records().get(middle + 1));
  }

  private boolean isTime(Field field) {
    return Times.formatOf(experiment.envelope().get(field)) != null
        && !field.path().equals(experiment.rows().key());
  }

  /**
   * The request's own slots that hold such a value, and the names under which the response echoes
   * one.
   */
  private List<Slot> likelySlots(Field field) {
    Object last = experiment.envelope().get(field);
    Object first = Rows.valueOf(experiment.basis().page().records().get(0), field.path());
    Stream<Slot> own =
        experiment.ownSlots().stream()
            .filter(slot -> takes(slot, experiment.parameters().get(slot), field));
    List<String> names = new ArrayList<>();
    experiment
        .envelope()
        .values()
        .forEach(
            (echo, value) -> {
              if (Rows.count(value) != 1 && (isSame(value, first) || isSame(value, last))) {
                names.add(echo.lastName());
              }
            });
    experiment
        .envelope()
        .linkedParameters()
        .forEach(
            (name, value) -> {
              if (isSame(value, last)) {
                names.add(name);
              }
            });
    experiment.prober().declared().keySet().stream()
        .filter(
            name ->
                Names.snakeCase(name).matches("starting_after|(after|since|max)_id")
                    && !isTime(field))
        .forEach(names::add);
    return Stream.concat(own, experiment.slotsFor(names).stream()).limit(2).toList();
  }

  private boolean takes(Slot slot, @Nullable Object own, Field field) {
    String name = slot.lastName();
    if (isTime(field)) {
      return Objects.equals(Times.formatOf(own), Times.formatOf(experiment.envelope().get(field)))
          && !name.contains("version");
    }
    if (Names.PAGE.fits(name) || Times.formatLike(own) != null) {
      return false;
    } else if (own == null || own.equals("")) {
      return true;
    }
    List<@Nullable Object> column = Rows.column(experiment.sample().records(), field.path());
    long bound = Rows.count(own);
    long first = Rows.count(column.get(0));
    if (bound < 0 || first < 0) {
      return Tokens.isOpaque(own)
          && own.toString().length() == String.valueOf(column.get(0)).length();
    }
    // A bound lies just outside the list, at the end where it starts.
    int direction = Rows.direction(column);
    return bound == 0 || (direction != 0 && (first - bound) * direction >= 0);
  }

  private List<Slot> otherSlots(Field field) {
    String name = Names.snakeCase(field.lastName());
    List<Map<String, @Nullable Object>> records = experiment.sample().records();
    // A random id has no direction of its own, so the list's times show which way it runs.
    int direction = Rows.direction(Rows.column(records, field.path()));
    boolean falls =
        direction < 0
            || (direction == 0
                && TimeField.in(experiment.rows()).stream()
                    .anyMatch(time -> Rows.direction(Rows.column(records, time.path())) < 0));
    List<String> phrases = new ArrayList<>(isTime(field) ? List.of() : ONWARDS);
    for (String word :
        falls
            ? List.of("max", "before", "until", "end")
            : List.of("since", "after", "min", "from", "last", "start")) {
      phrases.add(word + " " + (isTime(field) ? "time" : name));
      phrases.add(word);
      phrases.add(word + (isTime(field) ? " date" : " id"));
    }
    List<String> names = new ArrayList<>(experiment.spelled(phrases));
    names.add(field.lastName() + (falls ? "_lt" : "_gt"));
    names.add(field.lastName() + (falls ? "[lt]" : "[gt]"));
    names.addAll(experiment.inFamilyOfSize("after"));
    names.addAll(experiment.envelope().emptyFields());
    List<Slot> slots = new ArrayList<>(experiment.slotsFor(names));
    slots.remove(experiment.size());
    return slots;
  }

  private static boolean isSame(@Nullable Object value, @Nullable Object other) {
    return value != null && String.valueOf(value).equals(String.valueOf(other));
  }
}
