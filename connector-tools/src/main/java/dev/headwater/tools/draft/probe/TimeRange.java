package dev.headwater.tools.draft.probe;

import com.google.common.collect.Comparators;
import dev.headwater.tools.draft.plan.Cursor.TimeSlot;
import dev.headwater.tools.draft.plan.Cursor.Windows;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.Slot;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The times in the user's request. An end among them must move, or later rows are never read. */
final class TimeRange {
  private final Prober prober;
  private final List<Slot> starts;
  private final @Nullable Slot end;
  private @Nullable TimeSlot movingEnd;
  private boolean isLimited;

  TimeRange(Prober prober) {
    this.prober = prober;
    List<Slot> times =
        prober
            .parameters()
            .where(
                slot -> timeIn(slot) != null && !slot.name().matches("(?i).*version.*|.*id|_?v|_"));
    Slot latest = times.stream().max(Comparator.comparing(this::requireTime)).orElse(null);
    Slot named =
        times.stream()
            .filter(slot -> Names.UPPER_BOUND.fits(slot.name()) || slot.name().contains("<"))
            .findFirst()
            .orElse(null);
    end = named != null || times.size() != 2 || !isAfterAllRecords(latest) ? named : latest;
    starts =
        times.stream()
            .filter(slot -> !slot.equals(end))
            .sorted(
                Comparator.comparing((Slot slot) -> !Names.CHANGE.fits(slot.name()))
                    .thenComparing(slot -> Names.CREATION.fits(slot.name())))
            .toList();
  }

  /** The slots that may be a lower bound, the likeliest to find changes first. */
  List<Slot> starts() {
    return starts;
  }

  @Nullable Instant timeIn(Slot slot) {
    return Times.instant(prober.parameters().get(slot));
  }

  String formatOf(Slot slot) {
    return Objects.requireNonNullElse(Times.formatLike(prober.parameters().get(slot)), Times.ISO);
  }

  /** The slot that takes the time of each read, if the request keeps one. */
  @Nullable TimeSlot movingEnd() {
    return movingEnd;
  }

  /** Whether the API refuses a range from the request's start until now. */
  boolean isLimited() {
    return isLimited;
  }

  /** Leaves the end out, or moves it to now. Returns what the user should know of that. */
  @Nullable String openEnd(Paging paging) {
    if (end == null || end.equals(paging.target())) {
      return null;
    }
    movingEnd = new TimeSlot(end, formatOf(end));
    isLimited = ask(Instant.now(), "Whether " + end + " may be now").failed();
    if (isLimited) {
      return "The API refuses a range that lasts until now. Only a cursor can read past "
          + end
          + ", in windows.";
    }
    // Rows that change during a read leave a closed range, and counted pages then skip others.
    Plan open = prober.sample().plan().with(end, null);
    if (paging.step() instanceof Paging.Counter
        && end.span() == null
        && prober.firstPage(open, "The list without " + end) != null) {
      prober.assume(open);
      movingEnd = null;
      return "The connector leaves out " + end + ", so that it also reads later records.";
    }
    return "The connector sends the time of each read as "
        + end
        + ", so that it also reads later records.";
  }

  /**
   * Windows as long as the request's own range, which meet exactly however the API reads their
   * bounds.
   */
  @Nullable Windows windows(Slot start, TimeField field, boolean startIsExclusive) {
    if (!isLimited || end == null) {
      return null;
    }
    Map<String, @Nullable Object> oldest =
        prober.sample().page().records().stream()
            .min(
                Comparator.comparing(
                    record -> Objects.requireNonNullElse(field.of(record), Instant.MAX)))
            .orElseThrow();
    Page page =
        ask(Objects.requireNonNull(field.of(oldest)), "Whether " + end + " includes its own time")
            .first();
    boolean endIsInclusive = page != null && prober.rows().has(page, oldest);
    Duration gap =
        endIsInclusive && !startIsExclusive ? Times.unitOf(formatOf(start)) : Duration.ZERO;
    return new Windows(lengthFrom(start), gap);
  }

  /** The length of the request's own range, which the API is known to take. */
  Duration lengthFrom(Slot start) {
    return Comparators.max(
        Times.unitOf(formatOf(start)),
        Duration.between(requireTime(start), requireTime(Objects.requireNonNull(end))));
  }

  private Walk ask(Instant time, String purpose) {
    Slot slot = Objects.requireNonNull(end);
    return prober.read(prober.planWith(slot, Times.value(time, formatOf(slot))), 1, purpose);
  }

  private Instant requireTime(Slot slot) {
    return Objects.requireNonNull(timeIn(slot));
  }

  private boolean isAfterAllRecords(@Nullable Slot slot) {
    List<Map<String, @Nullable Object>> records = prober.sample().page().records();
    return slot != null
        && TimeField.in(prober.rows()).stream()
            .map(field -> field.valuesIn(records))
            .anyMatch(
                times ->
                    !times.isEmpty()
                        && times.stream()
                            .allMatch(
                                time -> time.isBefore(requireTime(slot).plus(Duration.ofDays(1)))));
  }
}
