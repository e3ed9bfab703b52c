package dev.headwater.state;

import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.records.MarkDeleted;
import dev.headwater.run.Context;
import dev.headwater.run.Doubt;
import dev.headwater.run.Doubts.Grounds;
import dev.headwater.run.Origin;
import dev.headwater.run.Remedy;
import dev.headwater.value.Python;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Doubts a cursor that cannot move: one whose values do not parse, or that no record has. Some
 * records without a value, among others that have one, are ordinary, as are deletions that hold
 * only a key.
 */
final class CursorDoubts {
  // A read that a limit cuts short never finishes, so this many in a row are proof enough.
  private static final int ENOUGH_WITHOUT_FIELD = 50;
  private static final int MAX_VALUE_LENGTH = 80;
  // How APIs say "never" in a field that cannot be null.
  private static final Pattern NEVER = Pattern.compile("false|[0\\s:.TZ/+-]*");

  private final Context context;
  private final Location location;
  private final CursorField field;
  private final String mismatch;
  private final Function<Object, Cure> cure;
  private volatile boolean fieldIsRight;
  private volatile boolean fieldWasRight;
  private volatile boolean settled;
  private long withoutValue;
  private boolean sawField;
  private List<String> otherFields = List.of();

  /** What to do about a value that does not parse. */
  record Cure(String words, @Nullable Remedy remedy) {}

  /** Takes what to say of a value that does not parse, and what to do about it. */
  CursorDoubts(
      Context context,
      Location location,
      CursorField field,
      String mismatch,
      Function<Object, Cure> cure) {
    this.context = context;
    this.location = location;
    this.field = field;
    this.mismatch = mismatch;
    this.cure = cure;
    this.settled = !isStateSaved(context);
  }

  /** A parent is read anew each time, unless a child depends on its state. */
  static boolean isStateSaved(Context context) {
    return context.origin().purpose() == Origin.Purpose.RECORDS || context.dependent() != null;
  }

  void read() {
    if (!fieldIsRight) {
      fieldIsRight = true;
    }
  }

  /** Says that a read in which no record has a value is no sign of a wrong field. */
  void expectNoValue() {
    fieldIsRight = true;
  }

  /** Says that an earlier read moved the state, so only many records without the field count. */
  void movedBefore() {
    fieldWasRight = true;
  }

  void unread(Map<String, @Nullable Object> record, @Nullable Object value) {
    if (settled) {
      return;
    }
    if (value != null && !NEVER.matcher(value.toString()).matches()) {
      String shown = context.run().secrets().excerpt(Python.repr(value), MAX_VALUE_LENGTH);
      raise(
          "the \"%s\" of a record of %s, %s, %s, so such records do not move the state"
              .formatted(field.name(), context.origin().reading(), shown, mismatch),
          cure.apply(value));
    } else if (!fieldIsRight && !MarkDeleted.isMarked(record)) {
      countWithoutValue(record);
    }
  }

  /** Hints at a value that parses, but to a time that its record cannot mean. */
  void misread(Supplier<Optional<Grounds>> search) {
    context
        .run()
        .doubts()
        .weak()
        .suspect(context.origin(), Doubt.Code.CURSOR_UNREADABLE, location, search);
  }

  /** Says that every slice has been read. */
  synchronized void finish() {
    if (!fieldWasRight) {
      doubtField();
    }
  }

  private void doubtField() {
    if (withoutValue > 0 && !fieldIsRight && !settled) {
      raise(
          "no record of %s has a value in \"%s\", so the state cannot move"
              .formatted(context.origin().reading(), field.name()),
          otherField());
    }
  }

  private Cure otherField() {
    String words = "set cursor_field to a field that records have";
    String closest = sawField ? null : Suggestions.closest(field.name(), otherFields);
    // A cursor field is a template, and the API's text must not become one.
    return closest == null || closest.contains("{")
        ? new Cure(words, null)
        : new Cure(
            words + Suggestions.didYouMean(field.name(), otherFields),
            new Remedy("Use " + closest, List.of("incremental_sync", "cursor_field"), closest));
  }

  private synchronized void countWithoutValue(Map<String, @Nullable Object> record) {
    sawField |= field.isIn(record);
    if (++withoutValue == 1) {
      otherFields = List.copyOf(record.keySet());
    } else if (withoutValue == ENOUGH_WITHOUT_FIELD && !sawField) {
      doubtField();
    }
  }

  private void raise(String evidence, Cure found) {
    settled = true;
    context
        .run()
        .doubts()
        .raise(
            context.origin(),
            Doubt.Code.CURSOR_UNREADABLE,
            location,
            new Grounds(evidence, found.words(), found.remedy()));
  }
}
