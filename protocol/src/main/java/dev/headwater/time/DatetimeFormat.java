package dev.headwater.time;

import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A manifest's datetime format: {@code strftime} directives, or one of the epoch formats. */
public final class DatetimeFormat {
  private static final Pattern WRITTEN_OFFSET =
      Pattern.compile("([+-](0\\d|1[0-7]):?[0-5]\\d|(\\+|(?<=%[Sf])-)(0\\d|1[0-7]))$");

  private final String pattern;
  private final @Nullable EpochUnit epochUnit;
  private final Strptime parser;
  private final Strftime printer;
  private final boolean statesZone;
  private final boolean endsInZ;
  private final @Nullable ZoneOffset writtenOffset;

  private final @Nullable WallClock wallClock;

  private DatetimeFormat(String pattern, @Nullable WallClock wallClock) {
    this.wallClock = wallClock;
    this.pattern = pattern;
    this.epochUnit = EpochUnit.forPattern(pattern);
    this.parser = new Strptime(pattern.replace("%_ms", "%f").replace("%:z", "%z"));
    this.printer = Strftime.withMilliseconds(pattern);
    Matcher written = WRITTEN_OFFSET.matcher(pattern);
    this.writtenOffset =
        !printer.printsZone() && written.find() ? ZoneOffset.of(written.group()) : null;
    this.statesZone = epochUnit != null || printer.printsZone() || writtenOffset != null;
    this.endsInZ = pattern.endsWith("Z");
  }

  /** Never fails: a pattern that can print but not parse is refused only when it parses. */
  public static DatetimeFormat of(String pattern) {
    return new DatetimeFormat(pattern, null);
  }

  /** This format for an API whose times without a zone are those of some clocks, if not null. */
  public DatetimeFormat on(@Nullable WallClock clocks) {
    return new DatetimeFormat(pattern, clocks);
  }

  public @Nullable WallClock wallClock() {
    return wallClock;
  }

  public String pattern() {
    return pattern;
  }

  /** Whether printed text says which zone it is in. */
  public boolean hasZone() {
    return statesZone || endsInZ;
  }

  /** Text without an offset is read as UTC. */
  public OffsetDateTime parse(String text) {
    OffsetDateTime parsed = tryParse(text);
    if (parsed == null) {
      String defect = epochUnit == null ? parser.defect() : null;
      throw new DateTimeException(
          defect == null
              ? "\"" + text + "\" does not match the datetime format \"" + pattern + "\""
              : "the datetime format \"" + pattern + "\" cannot be used for parsing: " + defect);
    }
    return parsed;
  }

  public @Nullable OffsetDateTime tryParse(String text) {
    if (epochUnit != null) {
      return epochUnit.parse(text);
    }
    Strptime.Reading reading = parser.tryParse(text);
    return reading == null ? null : reading.assumingUtc();
  }

  /** Unlike its text, a number with a fraction fits the whole-number epoch formats: it is cut. */
  public @Nullable OffsetDateTime tryParse(Number number) {
    if (epochUnit == null || epochUnit == EpochUnit.FRACTIONAL_SECONDS) {
      return tryParse(number.toString());
    }
    return number instanceof Long count ? epochUnit.at(count) : epochUnit.at(number.toString());
  }

  /** As {@link #tryParse}, but a written offset counts, which for Python is mere text. */
  public @Nullable OffsetDateTime tryParseInstant(String text) {
    OffsetDateTime parsed = tryParse(text);
    if (parsed == null) {
      return null;
    }
    return wallClock == null || hasZone()
        ? atWrittenOffset(parsed)
        : wallClock.firstShowing(parsed);
  }

  /** The same time of day at the offset that the pattern ends in, if it ends in one. */
  public OffsetDateTime atWrittenOffset(OffsetDateTime datetime) {
    return writtenOffset == null ? datetime : datetime.withOffsetSameLocal(writtenOffset);
  }

  /** The same instant at the offset that the pattern ends in, if it ends in one. */
  public OffsetDateTime intoWrittenOffset(OffsetDateTime datetime) {
    return writtenOffset == null ? datetime : datetime.withOffsetSameInstant(writtenOffset);
  }

  /** Prints the datetime's own time of day, whatever the format says about zones. */
  public String format(OffsetDateTime datetime) {
    return epochUnit != null
        ? epochUnit.format(datetime)
        : printer.format(datetime.toLocalDateTime(), datetime.getOffset());
  }

  /**
   * Prints a cursor so that reading it back skips nothing. A format that ends in a written Z or
   * offset gets the time there. One with no zone gets the earlier of the local and UTC readings,
   * since the API may mean either, unless it is {@linkplain #on on} known clocks.
   */
  public String formatInstant(OffsetDateTime datetime) {
    if (wallClock != null && !hasZone()) {
      return format(wallClock.convert(datetime));
    }
    boolean convert = !statesZone && (endsInZ || datetime.getOffset().getTotalSeconds() > 0);
    return format(
        convert ? datetime.withOffsetSameInstant(ZoneOffset.UTC) : intoWrittenOffset(datetime));
  }

  @Override
  public String toString() {
    return pattern;
  }
}
