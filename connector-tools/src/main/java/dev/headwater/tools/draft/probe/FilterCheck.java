package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Cursor.TimeSlot;
import dev.headwater.tools.draft.plan.Slot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the records since a time that splits the sample, and sees by which field the API has
 * split it.
 */
final class FilterCheck {
  /**
   * What a filter did.
   *
   * @param fields those that explain the answer. Empty if the filter was not obeyed
   * @param exact whether they account for every record, and are not just the safest reading
   * @param exclusive whether a record at the bound itself was left out, or null if none lay there
   * @param reason a clause that says what came back
   */
  record Effect(
      TimeSlot filter,
      List<TimeField> fields,
      boolean exact,
      @Nullable Boolean exclusive,
      String reason) {
    static Effect none(TimeSlot filter, String reason) {
      return new Effect(filter, List.of(), false, null, reason);
    }
  }

  private static final int MAX_DISTANCE = 50;

  private final Prober prober;
  private final List<TimeField> fields;
  private final List<Map<String, @Nullable Object>> sample;
  private final String format;
  private final Duration slack;
  private final Instant bound;

  /** The first of the fields is the one that the filter is hoped to look at. */
  FilterCheck(Prober prober, List<TimeField> fields, String format) {
    this.prober = prober;
    this.fields = fields;
    this.format = format;
    sample = prober.sample().page().records();
    boolean vague = Times.lacksZone(format) || Times.lacksZone(fields.get(0).formats().get(0));
    slack = vague ? Duration.ofDays(1) : Duration.ofSeconds(1);
    bound = chooseBound();
  }

  Object value() {
    return Times.value(bound, format);
  }

  /** Whether a page still has every record of the sample that is too old by all of its times. */
  boolean isIgnored(Page page) {
    Set<String> ids = new HashSet<>(prober.rows().idsOf(page));
    return sample.stream()
        .filter(record -> isBefore(fields.get(0), record, bound))
        .allMatch(record -> ids.contains(prober.rows().idOf(record)));
  }

  /** Null if no probe was left for it. */
  @Nullable Effect run(Slot slot) {
    TimeSlot filter = new TimeSlot(slot, format);
    Walk walk =
        prober.read(
            prober.planWith(slot, value()),
            1,
            "Whether a later time in " + slot + " leaves out older records");
    Page answer = walk.first();
    if (answer == null) {
      return walk.failed()
          ? Effect.none(filter, "to a later " + slot + ", " + walk.failure())
          : null;
    }
    Set<String> ids = new HashSet<>(prober.rows().idsOf(answer));
    Predicate<Map<String, @Nullable Object>> kept =
        record -> ids.contains(prober.rows().idOf(record));
    long dropped = sample.stream().filter(kept.negate()).count();
    if (dropped == 0) {
      return Effect.none(
          filter, "a later " + slot + " changed nothing, so the API does not obey it");
    }
    List<TimeField> exact =
        fields.stream().filter(field -> dropsOld(field, answer) && keepsNew(field, kept)).toList();
    List<TimeField> explaining = exact.isEmpty() ? safest(slot, answer, kept) : exact;
    if (explaining.isEmpty()) {
      return Effect.none(filter, slot + " filters by none of the records' times");
    }
    String reason =
        "a later %s left out the %d older of %d records".formatted(slot, dropped, sample.size());
    return new Effect(
        filter, explaining, !exact.isEmpty(), isExclusive(explaining.get(0), kept), reason);
  }

  private boolean dropsOld(TimeField field, Page answer) {
    return sample.stream().anyMatch(record -> isBefore(field, record, bound))
        && answer.records().stream().noneMatch(record -> isBefore(field, record, bound));
  }

  private boolean keepsNew(TimeField field, Predicate<Map<String, @Nullable Object>> kept) {
    return sample.stream().filter(record -> isAfter(field, record, bound)).allMatch(kept);
  }

  /** The field to go by if none accounts for every record, or none if that could lose records. */
  private List<TimeField> safest(
      Slot slot, Page answer, Predicate<Map<String, @Nullable Object>> kept) {
    boolean speaksOfChange = Names.CHANGE.fits(slot.name());
    // A filter can change the order, so that newer records of the sample lie on later pages. In the
    // same order they are truly left out, by a time that the records do not show.
    List<String> left = sample.stream().filter(kept).map(prober.rows()::idOf).toList();
    boolean reordered =
        left.isEmpty()
            ? speaksOfChange
            : Collections.indexOfSubList(prober.rows().idsOf(answer), left) != 0;
    List<TimeField> possible = fields.stream().filter(field -> dropsOld(field, answer)).toList();
    if (reordered && answer.size() >= sample.size() && !possible.isEmpty()) {
      return List.of(possible.get(possible.size() - 1));
    }
    // Asking for what changed since the newest creation misses nothing.
    return speaksOfChange && fields.stream().noneMatch(TimeField::isNamedForChange)
        ? fields.stream().filter(field -> keepsNew(field, kept)).limit(1).toList()
        : List.of();
  }

  /**
   * Null if no record lies at the bound. One that is a fraction of a second past it is kept anyway.
   */
  private @Nullable Boolean isExclusive(
      TimeField field, Predicate<Map<String, @Nullable Object>> kept) {
    List<Map<String, @Nullable Object>> atBound =
        sample.stream().filter(record -> bound.equals(truncated(field.of(record)))).toList();
    if (!atBound.stream().allMatch(kept)) {
      return true;
    }
    boolean byDay = Times.unitOf(format).toDays() > 0;
    return atBound.stream().anyMatch(record -> byDay || bound.equals(field.of(record)))
        ? false
        : null;
  }

  /** The time that tells most fields apart, near the middle, and if possible a record's own. */
  private Instant chooseBound() {
    TimeField hoped = fields.get(0);
    List<Instant> own = hoped.valuesIn(sample).stream().map(this::truncated).sorted().toList();
    List<Instant> times = new ArrayList<>();
    int middle = own.size() / 2;
    for (int distance = 0; distance <= Math.min(middle, MAX_DISTANCE); distance++) {
      times.add(own.get(Math.min(own.size() - 1, middle + distance)));
      times.add(own.get(middle - distance));
    }
    times.addAll(times.stream().map(time -> truncated(time.minus(slack.multipliedBy(2)))).toList());
    Instant beyondAll = truncated(own.get(own.size() - 1).plus(slack.multipliedBy(3)));
    List<List<@Nullable Instant>> columns =
        fields.stream().map(field -> sample.stream().map(field::of).toList()).toList();
    return times.stream()
        .filter(time -> own.get(0).isBefore(time.minus(slack)))
        .min(
            Comparator.comparingLong(
                time ->
                    -columns.stream()
                        .filter(column -> differ(columns.get(0), column, time))
                        .count()))
        .orElse(beyondAll);
  }

  private boolean differ(
      List<@Nullable Instant> left, List<@Nullable Instant> right, Instant time) {
    for (int row = 0; row < left.size(); row++) {
      if (sideOf(left.get(row), time) * sideOf(right.get(row), time) < 0) {
        return true;
      }
    }
    return false;
  }

  private boolean isBefore(TimeField field, Map<String, @Nullable Object> record, Instant time) {
    return sideOf(field.of(record), time) < 0;
  }

  private boolean isAfter(TimeField field, Map<String, @Nullable Object> record, Instant time) {
    return sideOf(field.of(record), time) > 0;
  }

  /** 0 for a time so near that rounding or a zone could put it on either side. */
  private int sideOf(@Nullable Instant own, Instant time) {
    if (own == null || Duration.between(own, time).abs().compareTo(slack) <= 0) {
      return 0;
    }
    return own.isBefore(time) ? -1 : 1;
  }

  private Instant truncated(@Nullable Instant time) {
    return time == null
        ? Instant.EPOCH
        : Objects.requireNonNullElse(Times.instant(Times.print(time, format)), time);
  }
}
