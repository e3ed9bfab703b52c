package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Field.Origin;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Bound;
import dev.headwater.tools.draft.plan.Paging.Token;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Paging by a value of the response that the next request sends back. */
record Tokens(Experiment experiment) {
  private static final int LIKELY = 4;
  private static final int POSSIBLE = 2;
  private static final int MAX_TRIED = 2;

  List<Field> likelyFields() {
    return scoring(LIKELY, Integer.MAX_VALUE);
  }

  List<Field> possibleFields() {
    return scoring(POSSIBLE, LIKELY);
  }

  private List<Field> scoring(int least, int below) {
    return experiment.envelope().values().keySet().stream()
        .filter(field -> score(field) >= least && score(field) < below)
        .sorted(Comparator.comparingInt(field -> -score(field)))
        .limit(MAX_TRIED)
        .toList();
  }

  /** The objects that repeat a part of the last record, as a compound key does. */
  List<Field> objectFields() {
    Envelope envelope = experiment.envelope();
    return envelope.objectFields().stream()
        .filter(field -> experiment.parameters().takesObjects() && envelope.has(field))
        .filter(
            field ->
                experiment
                    .basis()
                    .page()
                    .lastRecord()
                    .entrySet()
                    .containsAll(Values.objectOrEmpty(envelope.get(field)).entrySet()))
        .limit(1)
        .toList();
  }

  private boolean namesLastRecord(@Nullable Object value) {
    Page page = experiment.basis().page();
    return Rows.count(value) != 1
        && holds(page.lastRecord(), value)
        && !holds(page.records().get(0), value);
  }

  /** A token is opaque, or names the page's last record, and changes with the page. */
  private int score(Field field) {
    Envelope envelope = experiment.envelope();
    Object value = envelope.get(field);
    String name = field.name();
    boolean named = Names.NEXT.fits(name);
    if (!envelope.has(field)
        || value instanceof Boolean
        || String.valueOf(value).matches("(?s)true|false|.*\\s.*\\s.*\\s.*")
        || envelope.urlIn(field) != null
        || Names.BACKWARDS.fits(name)
        || Names.TOTAL.fits(field.lastName())
        || Counters.countsPages(field)
        || (!named && (Names.VOLATILE.fits(field.lastName()) || Names.PAGE.fits(name)))) {
      return 0;
    }
    boolean compared = experiment.basis().page().size() < experiment.sample().size();
    boolean changes =
        compared && !Objects.equals(value, experiment.prober().sample().envelope().get(field));
    boolean isPageSize =
        Rows.count(value) == experiment.basis().page().size()
            && (Names.SIZE.fits(name)
                || (experiment.size() != null && name.endsWith(experiment.size().lastName())));
    if ((compared && !changes && !isOpaque(value) && (!named || Times.formatOf(value) != null))
        || (isPageSize && !named)) {
      return 0;
    }
    return (named ? 4 : 0)
        + (Names.TOKEN.fits(name) ? 2 : 0)
        + (isOpaque(value) ? 2 : 0)
        + (changes ? 2 : compared && !named ? -2 : 0)
        + (namesLastRecord(value) ? 2 : 0);
  }

  /** The paging that the names suggest, without a probe. */
  Paging guess(Field field) {
    List<Slot> slots =
        Stream.concat(likelySlots(field).stream(), otherSlots(field).stream()).toList();
    return paging(
        field,
        slots.isEmpty() ? experiment.parameters().named("cursor") : slots.get(0),
        Bound.EXCLUSIVE);
  }

  Trial test(Field field) {
    NameSearch<Trial> search = searchFor(field);
    Trial found = search.among(likelySlots(field), otherSlots(field));
    if (found != null) {
      return found;
    }
    Paging guess = guess(field);
    if (!search.wasCutShort()) {
      return Trial.refuted(
          guess, "no parameter that was tried takes " + field + " to the next page");
    }
    boolean mayStand = isNamed(field) && !search.hasTried(Objects.requireNonNull(guess.target()));
    return new Trial(
        guess,
        mayStand ? Trial.Result.UNTESTED : Trial.Result.REFUTED,
        experiment.prober().whyStopped(),
        Walk.NOT_SENT);
  }

  /** Tries the names that are left once no page number or offset has been found. */
  @Nullable Trial testAsPosition(Field field) {
    return searchFor(field).among(List.of(), experiment.slotsFor(TokenNames.USUALLY_NUMBERS));
  }

  static boolean isNamed(Field field) {
    return Names.NEXT.fits(field.name()) || Names.TOKEN.fits(field.name());
  }

  private NameSearch<Trial> searchFor(Field field) {
    Object token = Objects.requireNonNull(experiment.envelope().get(field));
    return new NameSearch<>(
        experiment.prober(),
        experiment.question(token, "Page 2, with " + field + " sent as"),
        (slot, walk) -> confirm(field, slot, walk));
  }

  /** Checks a slot that a token, or the last record's key, had an effect in. */
  @Nullable Trial confirm(Field field, Slot slot, Walk walk) {
    String purpose = "Page 2, with " + field + " sent as " + slot;
    Page answer = walk.first();
    if (answer == null) {
      return walk.refusal() == null
          ? null
          : withoutFilters(paging(field, slot, Bound.EXCLUSIVE), walk.refusal(), purpose);
    }
    Trial trial =
        experiment.test(paging(field, slot, boundFor(field, answer)), keepsOrder(field), purpose);
    return trial.holds() ? trial : null;
  }

  /**
   * A token often stands for the whole query, and the API then refuses all filters or those on
   * time.
   */
  private @Nullable Trial withoutFilters(Paging paging, Page refusal, String purpose) {
    Paging alone = experiment.withoutFilters(paging, slot -> true);
    Paging timeless =
        experiment.withoutFilters(
            paging, slot -> Times.formatLike(experiment.parameters().get(slot)) != null);
    boolean blamesFilter = alone.firstPageOnly().stream().anyMatch(refusal.text()::contains);
    boolean isUnknownName =
        Boolean.TRUE.equals(experiment.prober().refusals().strict()) && !blamesFilter;
    return Stream.of(alone, timeless)
        .filter(variant -> !isUnknownName && !variant.firstPageOnly().isEmpty())
        .map(variant -> experiment.test(variant, true, purpose + ", without the filters"))
        .filter(trial -> trial.result() == Trial.Result.PROVEN)
        .findFirst()
        .orElse(null);
  }

  /** An API that includes the record that the token names is asked from the next whole number. */
  private Bound boundFor(Field field, Page answer) {

    Page page = experiment.basis().page();
    if (!experiment.rows().has(answer, page.lastRecord())) {
      return Bound.EXCLUSIVE;
    }
    Object token = experiment.envelope().get(field);
    int direction =
        Rows.fieldsOf(page.records()).stream()
            .map(path -> Rows.column(page.records(), path))
            .filter(
                column ->
                    String.valueOf(column.get(column.size() - 1)).equals(String.valueOf(token)))
            .mapToInt(Rows::direction)
            .findFirst()
            .orElse(0);
    boolean isTime =
        Times.formatOf(token) != null && !Names.snakeCase(field.lastName()).endsWith("id");
    if (direction == 0 || isTime || !String.valueOf(token).matches("[1-9]\\d*")) {
      return Bound.REPEATS;
    }
    return direction > 0 ? Bound.ADD_ONE : Bound.SUBTRACT_ONE;
  }

  /** An API vouches for its own opaque token, and one with several shards mixes its order. */
  private boolean keepsOrder(Field field) {
    Object token = experiment.envelope().get(field);
    List<Map<String, @Nullable Object>> sample = experiment.sample().records();
    return field.origin() == Origin.LAST_RECORD
        || !isOpaque(token)
        || sample.stream()
            .filter(record -> !experiment.rows().has(experiment.basis().page(), record))
            .anyMatch(record -> holds(record, token));
  }

  /** The request's own value stays for the first page, unless it is some later page's token. */
  Paging paging(Field field, Slot slot, Bound bound) {
    Object own =
        experiment.basis().plan().settings().getOrDefault(slot, experiment.parameters().get(slot));
    boolean keeps = own != null && !own.equals("") && !isOpaque(own) && !(own instanceof List<?>);
    boolean quoted =
        slot.place() == Slot.Place.JSON
            && slot.span() == null
            && !(own instanceof Number)
            && experiment.envelope().get(field) instanceof String text
            && Rows.count(text) >= 0;
    return Paging.of(new Token(field, slot, keeps ? own : null, bound, quoted));
  }

  private List<Slot> likelySlots(Field field) {
    Object token = experiment.envelope().get(field);
    Parameters parameters = experiment.parameters();
    List<Slot> own =
        experiment.ownSlots().stream()
            .filter(slot -> mayTake(slot, parameters.get(slot), token))
            .sorted(Comparator.comparing(slot -> !TokenNames.isRelated(slot.lastName(), field)))
            .limit(MAX_TRIED)
            .toList();
    return Stream.concat(own.stream(), otherSlots(field).stream().limit(1)).toList();
  }

  private static boolean mayTake(Slot slot, @Nullable Object own, @Nullable Object token) {
    String name = slot.lastName();
    boolean isNumber = Rows.count(token) >= 0;
    if (slot.span() != null && !isNumber) {
      return false;
    } else if (own == null || String.valueOf(own).matches("|\\*|-1")) {
      return !Names.TIME.fits(name);
    } else if (Rows.count(own) == 0 || (Rows.count(own) == 1 && Names.PAGE.fits(name))) {
      return isNumber || !(Names.PAGE.fits(name) || Names.OFFSET.fits(name));
    }
    return (isOpaque(own)
            && isOpaque(token)
            && String.valueOf(own).regionMatches(0, String.valueOf(token), 0, 2))
        || (Times.formatLike(own) != null
            && Objects.equals(Times.formatLike(own), Times.formatOf(token)));
  }

  private List<Slot> otherSlots(Field field) {
    return new TokenNames(experiment, field).slots();
  }

  static boolean isOpaque(@Nullable Object value) {
    return value instanceof String text
        && text.matches("[\\w+/=.:~|%-]{8,}")
        && text.matches(".*(\\d|[a-z][A-Z]|=).*")
        && Rows.count(text) < 0
        && Times.formatOf(text) == null;
  }

  static boolean holds(Map<String, @Nullable Object> record, @Nullable Object value) {
    return NestedValues.flatten(record).values().stream()
        .anyMatch(own -> String.valueOf(own).equals(String.valueOf(value)));
  }
}
