package dev.headwater.state;

import static dev.headwater.time.CommonFormats.EPOCH_UNITS;
import static dev.headwater.time.CommonFormats.isFiner;

import dev.headwater.run.Doubts.Grounds;
import dev.headwater.run.Remedy;
import dev.headwater.time.CommonFormats;
import dev.headwater.time.DatetimeFormat;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Says how a cursor's formats must change to read its records' times. */
final class FormatCures {
  private static final List<String> OWN_FORMAT = List.of("incremental_sync", "datetime_format");
  private static final List<String> RECORD_FORMATS =
      List.of("incremental_sync", "cursor_datetime_formats");

  private FormatCures() {}

  /** For a value that matches no format. */
  static CursorDoubts.Cure addFormatOf(Object value, DatetimeBasedCursor spec) {
    DatetimeFormat fitting = CommonFormats.of(value);
    if (fitting == null) {
      return new CursorDoubts.Cure("add its format to cursor_datetime_formats", null);
    }
    String words = "add its format to cursor_datetime_formats: " + fitting.pattern();
    List<String> formats = new ArrayList<>(spec.cursorDatetimeFormats());
    String own = spec.datetimeFormat();
    if (isFiner(fitting.pattern(), own)) {
      // These formats read the saved state too, so the state's unit must be tried first.
      if (!formats.contains(own)) {
        formats.add(own);
      }
      words +=
          ", after %s; if requests take that unit too, make it the datetime_format instead"
              .formatted(own);
    }
    formats.add(fitting.pattern());
    return new CursorDoubts.Cure(words, new Remedy("Add the format", RECORD_FORMATS, formats));
  }

  /** For a value that was read as a time in 1970, if it is a recent one in a coarser unit. */
  static Optional<Grounds> wrongUnit(
      String field, String value, OffsetDateTime read, DatetimeBasedCursor spec) {
    String count = StringUtils.substringBefore(value, ".");
    DatetimeFormat fitting = CommonFormats.of(count);
    if (fitting == null || !EPOCH_UNITS.contains(fitting.pattern())) {
      return Optional.empty();
    }
    String unit = fitting.pattern();
    String evidence =
        "the \"%s\" of a record, %s, is read as %s, but as %s it is %s"
            .formatted(field, value, read.toLocalDate(), unit, fitting.parse(count).toLocalDate());
    // Requests change first: in too fine a unit, they would ask for times far in the future.
    if (isFiner(spec.datetimeFormat(), unit)) {
      return Optional.of(
          new Grounds(
              evidence,
              "set datetime_format to " + unit,
              new Remedy("Use the format " + unit, OWN_FORMAT, unit)));
    }
    List<String> formats =
        spec.cursorDatetimeFormats().stream()
            .map(format -> isFiner(format, unit) ? unit : format)
            .distinct()
            .toList();
    return Optional.of(
        new Grounds(
            evidence,
            "use %s in cursor_datetime_formats".formatted(unit),
            new Remedy("Read the records as " + unit, RECORD_FORMATS, formats)));
  }
}
