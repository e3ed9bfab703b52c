package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Cursor;
import dev.headwater.tools.draft.plan.Cursor.Time;
import dev.headwater.tools.draft.plan.Cursor.TimeSlot;
import dev.headwater.tools.draft.plan.Cursor.Windows;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.FilterCheck.Effect;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Proposes how to read only what has changed. When in doubt, it proposes to read everything. */
final class CursorSearch {
  private static final Instant USUAL_START = Instant.parse("2000-01-01T00:00:00Z");
  private static final Duration WHOLE_HISTORY = Duration.ofDays(36_500);

  private final Prober prober;
  private final Finding<Paging> paging;
  private final List<TimeField> fields;
  private final TimeRange range;
  private final List<String> notes = new ArrayList<>();
  private @Nullable Finding<Cursor> chosen;
  private @Nullable Finding<Cursor> rejected;
  private @Nullable Windows windows;
  private String whyNone;

  CursorSearch(Prober prober, Finding<Paging> paging) {
    this.prober = prober;
    this.paging = paging;
    fields = TimeField.in(prober.rows());
    range = new TimeRange(prober);
    whyNone =
        fields.isEmpty()
            ? "the records have no time to resume from"
            : "no filter on the time of change was found";
  }

  /** Sends its probes. Takes the last page of the list, if one has been read. */
  void run(@Nullable Page last) {
    String note = range.openEnd(paging.value());
    if (note != null) {
      notes.add(note);
    }
    chosen = new SyncTokens(prober, paging, last).find();
    List<TimeField> complete = fields.stream().filter(TimeField::complete).toList();
    if (chosen == null && !complete.isEmpty()) {
      searchFilter(new FilterSearch(prober, complete, paging.value()), complete.get(0));
    }
    if (chosen != null && prober.rows().key().isEmpty()) {
      reject(
          chosen, "without a primary key, the records that a cursor reads again would be doubled");
    } else if (chosen != null) {
      rehearse(chosen);
    }
    if (chosen == null && range.isLimited() && !range.starts().isEmpty()) {
      chosen = throughAllWindows(range.starts().get(0));
    }
  }

  List<String> notes() {
    return notes;
  }

  /** The proposals, with the user's name for the filter's parameter unless that is empty. */
  List<Finding<Cursor>> list(String parameter) {
    List<Finding<Cursor>> findings = new ArrayList<>();
    Slot named = parameter.isEmpty() ? null : prober.parameters().named(parameter);
    boolean isOwn =
        chosen != null
            && chosen.value() instanceof Time time
            && time.filter() != null
            && time.filter().slot().equals(named);
    if (chosen != null && (named == null || isOwn)) {
      findings.add(chosen);
    } else if (named != null && !fields.isEmpty()) {
      findings.add(
          byHand(fields.get(0), named, "you named the parameter, and no probe has tried it"));
    }
    Cursor everything = new Cursor.None(range.isLimited() ? null : range.movingEnd());
    findings.add(Finding.unproven(everything, whyEverything()));
    if (chosen != null && !findings.contains(chosen)) {
      findings.add(chosen);
    }
    if (rejected != null && named == null) {
      findings.add(rejected);
    }
    for (TimeField field : fields) {
      if (!Times.isEpoch(field.formats().get(0))
          || Names.TIME.fits(field.name())
          || field.isNamedForChange()) {
        String meaning =
            field.isNamedForChange()
                ? ""
                : field.name() + " may not move when a record changes, and ";
        Slot slot = named != null ? named : guessedSlot(field);
        findings.add(
            byHand(field, slot, meaning + "no probe has shown that " + slot + " filters by it"));
        findings.add(
            Finding.unproven(
                cursor(field, null, null, null), meaning + "every read still fetches all pages"));
      }
    }
    return findings;
  }

  private String whyEverything() {
    if (range.isLimited()) {
      return "this reads only the range of time in your request";
    }
    return chosen == null
        ? whyNone + ". Reading everything misses nothing"
        : "it misses nothing, but is the slowest";
  }

  /** Only a cursor has windows, so this one reads everything by looking back to its start. */
  private Finding<Cursor> throughAllWindows(Slot start) {
    String format = range.formatOf(start);
    TimeField field =
        fields.isEmpty()
            ? new TimeField(List.of(start.lastName()), List.of(format), false)
            : fields.get(0);
    // Windows that touch may repeat a record, but lose none.
    Windows touching = new Windows(range.lengthFrom(start), Duration.ZERO);
    Cursor cursor =
        new Time(
            field.path(),
            field.formats(),
            Objects.requireNonNull(range.timeIn(start)),
            WHOLE_HISTORY,
            new TimeSlot(start, format),
            range.movingEnd(),
            Objects.requireNonNullElse(windows, touching));
    return Finding.unproven(
        cursor, whyNone + ". The API wants windows, so every read goes through all of them");
  }

  private void searchFilter(FilterSearch search, TimeField likeliest) {
    for (Slot slot : range.starts().stream().limit(2).toList()) {
      Effect effect = chosen == null ? search.inRequest(slot, range.formatOf(slot)) : null;
      if (effect != null) {
        weigh(effect);
      } else if (chosen == null) {
        trustName(slot, likeliest);
        return;
      }
    }
    boolean tracksChanges = likeliest.tracksChanges(fields, prober.rows().all());
    if (chosen == null && tracksChanges && !prober.rows().key().isEmpty()) {
      if (prober.spareProbes() > 0) {
        Effect inParameter = search.elsewhere();
        Effect effect = inParameter == null ? search.inHeader() : inParameter;
        if (effect != null) {
          weigh(effect);
        }
      } else {
        prober.parameters().added(search.givenNames(), null).stream()
            .findFirst()
            .ifPresent(slot -> trustName(slot, likeliest));
      }
    }
  }

  /** Without a probe, only a parameter and a field that both speak of changes are safe to pair. */
  private void trustName(Slot slot, TimeField field) {
    if (Names.CHANGE.fits(slot.name()) && field.isNamedForChange()) {
      chosen =
          byHand(
              field,
              slot,
              "the names "
                  + slot
                  + " and "
                  + field.name()
                  + " suggest it, but "
                  + prober.whyStopped());
    } else {
      whyNone = "it is not known by which time " + slot + " filters, since " + prober.whyStopped();
    }
  }

  private void weigh(Effect effect) {
    if (effect.fields().isEmpty()) {
      whyNone = effect.reason();
      return;
    }
    TimeField field = effect.fields().get(0);
    Slot slot = effect.filter().slot();
    if (range.starts().contains(slot)) {
      windows = range.windows(slot, field, !Boolean.FALSE.equals(effect.exclusive()));
    }
    Cursor cursor = cursor(field, effect.filter(), effect.exclusive(), windows);
    FilterRisk filterRisk = new FilterRisk(prober, fields, range);
    String risk = filterRisk.of(effect, field);
    String doubt = filterRisk.doubt(effect, field);
    String shown = effect.reason() + ", going by " + field.name() + boundOf(effect);
    if (risk != null) {
      reject(Finding.unproven(cursor, risk), risk);
    } else if (doubt != null) {
      chosen = Finding.unproven(cursor, effect.reason() + ", but " + doubt);
    } else {
      chosen = Finding.proven(cursor, shown);
    }
  }

  private static String boundOf(Effect effect) {
    if (effect.exclusive() == null) {
      return "";
    }
    return effect.exclusive()
        ? ". The bound is exclusive, which the lookback makes up for"
        : ". The bound is inclusive";
  }

  /** Reads with the whole plan, since a cursor changes the request that paging was proven with. */
  private void rehearse(Finding<Cursor> finding) {
    Walk walk =
        prober.read(
            prober.sample().plan().with(paging.value()).with(finding.value()),
            2,
            "The connector as it is proposed");
    Page first = walk.first();
    boolean losesRows =
        first != null && first.size() < prober.sample().page().size() && !range.isLimited();
    boolean breaksPaging =
        paging.proven()
            && Trial.judge(prober, paging.value(), walk, false).result() == Trial.Result.REFUTED
            && !range.isLimited();
    if (walk.pages().isEmpty() && walk.failed()) {
      reject(finding, "to the cursor's first request, " + walk.failure());
    } else if (losesRows || breaksPaging) {
      reject(finding, "a read with the cursor got fewer records than one without");
    }
  }

  private void reject(Finding<Cursor> finding, String reason) {
    rejected = Finding.unproven(finding.value(), reason);
    whyNone = reason;
    chosen = null;
  }

  private Finding<Cursor> byHand(TimeField field, Slot slot, String reason) {
    Object example =
        prober.parameters().has(slot)
            ? prober.parameters().get(slot)
            : prober.declared().get(slot.name());
    String format = Objects.requireNonNullElse(Times.formatLike(example), field.formats().get(0));
    return Finding.unproven(cursor(field, new TimeSlot(slot, format), null, null), reason);
  }

  private Slot guessedSlot(TimeField field) {
    String name = field.path().get(field.path().size() - 1);
    return range.starts().isEmpty()
        ? prober.parameters().named(name.replaceFirst("(?i)_?(at|on|date|time)$", "") + "_since")
        : range.starts().get(0);
  }

  private Cursor cursor(
      TimeField field,
      @Nullable TimeSlot filter,
      @Nullable Boolean exclusive,
      @Nullable Windows windows) {
    Instant own = filter == null ? null : range.timeIn(filter.slot());
    boolean hasOlder = field.valuesIn(prober.rows().all()).stream().anyMatch(USUAL_START::isAfter);
    Instant start = Objects.requireNonNullElse(own, hasOlder ? Instant.EPOCH : USUAL_START);
    String format = filter == null ? field.formats().get(0) : filter.format();
    return new Time(
        field.path(),
        field.formats(),
        start,
        lookbackFor(format, field, exclusive),
        filter,
        range.movingEnd(),
        windows);
  }

  /** A bound that seems exclusive may really be compared by day, or in a zone of the API's own. */
  private static Duration lookbackFor(String format, TimeField field, @Nullable Boolean exclusive) {
    if (Times.unitOf(format).toDays() > 0) {
      return Duration.ofDays(Boolean.FALSE.equals(exclusive) ? 1 : 2);
    }
    boolean vague = Times.lacksZone(format) || Times.lacksZone(field.formats().get(0));
    return vague || Boolean.TRUE.equals(exclusive) ? Duration.ofDays(1) : Duration.ofHours(1);
  }
}
