package dev.headwater.tools.draft.probe;

import com.google.common.collect.Comparators;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.FilterCheck.Effect;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Weighs whether a filter that the API obeys also finds edits, which no probe can try. */
record FilterRisk(Prober prober, List<TimeField> fields, TimeRange range) {
  private static final int CONVINCING_ROWS = 20;

  /** Why a filter that is obeyed could still miss changes, or null if nothing suggests that. */
  @Nullable String of(Effect effect, TimeField field) {
    Slot slot = effect.filter().slot();
    List<Map<String, @Nullable Object>> records = prober.rows().all();
    boolean hasLater =
        !field.isNamedForChange()
            && fields.stream()
                .anyMatch(
                    other ->
                        other.isNamedForChange()
                            || (other.complete() && other.follows(field, records)));
    if (hasLater) {
      return missesEdits(slot, field);
    } else if (Names.CHANGE.fits(slot.name()) && !Names.CREATION.fits(slot.name())) {
      return null;
    }
    Instant own = range.timeIn(slot);
    if (own != null
        && field.valuesIn(prober.rows().all()).stream()
            .allMatch(time -> time.isBefore(own.plus(Duration.ofDays(1))))) {
      return "no record is much later than " + slot + ", which may thus pick a single day";
    }
    boolean isLog = Names.LOG.fits(prober.resource());
    if (field.isNamedForChange()) {
      boolean unsure =
          effect.fields().size() > 1
              && (Names.CREATION.fits(slot.name())
                  ? !isLog
                  : own == null || prober.rows().all().size() < CONVINCING_ROWS);
      return unsure ? undecided(effect) : null;
    }
    boolean isCreation =
        Names.CREATION.fits(field.name())
            || Names.CREATION.fits(slot.name())
            || risesWithCreation(field);
    return isCreation && !isLog && !areHappenings(field) ? missesEdits(slot, field) : null;
  }

  /** What keeps a filter without a known risk from being proven, or null if nothing does. */
  @Nullable String doubt(Effect effect, TimeField field) {
    if (!effect.exact()) {
      return "it is not certain that it goes by " + field.name();
    } else if (!effect.fields().stream().skip(1).allMatch(TimeField::isNamedForChange)) {
      return undecided(effect);
    }
    return field.tracksChanges(fields, prober.rows().all())
        ? null
        : "it goes by " + field.name() + ", and no probe can show that an edit moves that time";
  }

  private static String undecided(Effect effect) {
    return "no record seen has been edited, so none shows whether %s filters by %s or by %s"
        .formatted(
            effect.filter().slot(), effect.fields().get(0).name(), effect.fields().get(1).name());
  }

  /** Whether the records tell of things that happened, and have nothing that says otherwise. */
  private boolean areHappenings(TimeField field) {
    String path =
        prober.sample().page().request().url().encodedPath()
            + prober.sample().plan().records().path();
    List<String> names =
        Rows.fieldsOf(prober.sample().page().records()).stream()
            .map(keys -> String.join(".", keys))
            .toList();
    boolean happened =
        Names.LOG.fits(path)
            || Names.HAPPENINGS.fits(path)
            || Names.MOMENT.fits(field.name())
            || names.stream().anyMatch(Names.DEED::fits);
    return happened
        && names.stream().noneMatch(name -> Names.STATUS.fits(name) || Names.CHANGE.fits(name));
  }

  /**
   * A time of creation is in the order of the list and of serial ids, while edits upset that order.
   */
  private boolean risesWithCreation(TimeField field) {
    List<Map<String, @Nullable Object>> records = prober.sample().page().records();
    List<Instant> times = field.valuesIn(records);
    boolean inOrder =
        Comparators.isInOrder(times, Comparator.naturalOrder())
            || Comparators.isInOrder(times, Comparator.reverseOrder());
    List<@Nullable Object> ids = Rows.column(records, prober.rows().key());
    boolean serial = ids.stream().allMatch(id -> Rows.count(id) >= 0);
    return inOrder && !(serial && Rows.direction(ids) == 0);
  }

  private static String missesEdits(Slot slot, TimeField field) {
    return slot + " filters by " + field.name() + ", so it would miss edits to older records";
  }
}
