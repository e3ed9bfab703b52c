package dev.headwater.time;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The formats that count from 1970-01-01T00:00:00Z. */
enum EpochUnit {
  SECONDS(1),
  FRACTIONAL_SECONDS(1),
  MILLISECONDS(1_000),
  MICROSECONDS(1_000_000);

  private static final long START_OF_YEAR_1 = -62_135_596_800L;
  private static final long END_OF_YEAR_9999 = 253_402_300_799L;
  private static final Pattern FLOAT =
      Pattern.compile("(?=.{1,64}$)[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,3})?");

  private final long perSecond;

  EpochUnit(long perSecond) {
    this.perSecond = perSecond;
  }

  static @Nullable EpochUnit forPattern(String pattern) {
    return switch (pattern) {
      case "%s" -> SECONDS;
      case "%s_as_float" -> FRACTIONAL_SECONDS;
      case "%ms" -> MILLISECONDS;
      case "%epoch_microseconds" -> MICROSECONDS;
      default -> null;
    };
  }

  @Nullable OffsetDateTime parse(String text) {
    String number = text.strip();
    if (this == FRACTIONAL_SECONDS) {
      return MICROSECONDS.at(number, 6);
    }
    int start = number.startsWith("-") || number.startsWith("+") ? 1 : 0;
    if (number.length() == start || number.length() - start > 18) {
      return null;
    }
    for (int i = start; i < number.length(); i++) {
      if (number.charAt(i) < '0' || number.charAt(i) > '9') {
        return null;
      }
    }
    return at(Long.parseLong(number));
  }

  @Nullable OffsetDateTime at(long count) {
    long second = Math.floorDiv(count, perSecond);
    if (second < START_OF_YEAR_1 || second > END_OF_YEAR_9999) {
      return null;
    }
    int nano = (int) (Math.floorMod(count, perSecond) * (1_000_000_000 / perSecond));
    return LocalDateTime.ofEpochSecond(second, nano, ZoneOffset.UTC).atOffset(ZoneOffset.UTC);
  }

  /** The count may have a fraction, which is cut. */
  @Nullable OffsetDateTime at(String count) {
    return at(count, 0);
  }

  // Neither a double nor rounding will do: a cursor that moves up may pass a record.
  private @Nullable OffsetDateTime at(String number, int shift) {
    if (!FLOAT.matcher(number).matches()) {
      return null;
    }
    BigInteger count =
        new BigDecimal(number).movePointRight(shift).setScale(0, RoundingMode.FLOOR).toBigInteger();
    return count.bitLength() < Long.SIZE ? at(count.longValue()) : null;
  }

  String format(OffsetDateTime datetime) {
    long micros = datetime.toEpochSecond() * 1_000_000 + datetime.getNano() / 1_000;
    if (this != FRACTIONAL_SECONDS) {
      return Long.toString(Math.floorDiv(micros, 1_000_000 / perSecond));
    }
    BigDecimal seconds = BigDecimal.valueOf(micros, 6).stripTrailingZeros();
    return seconds.setScale(Math.max(1, seconds.scale())).toPlainString();
  }
}
