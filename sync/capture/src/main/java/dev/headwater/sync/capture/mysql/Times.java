package dev.headwater.sync.capture.mysql;

import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Prints stored times as the server does. Many of them, such as 0000-00-00, no calendar has. */
final class Times {
  private static final int MAX_DIGITS = 6;
  private static final int MICROSECOND_BITS = 24;

  private Times() {}

  static String date(ByteBuffer row) {
    long packed = Bytes.little(row, 3);
    return date(packed >> 9, (packed >> 5) & 15, packed & 31);
  }

  static String time(ByteBuffer row, int digits) {
    int fractionBits = 8 * fractionBytes(digits);
    long signed = Bytes.big(row, 3 + fractionBytes(digits)) - (0x800000L << fractionBits);
    long amount = Math.abs(signed);
    long microseconds = microseconds(amount & ((1L << fractionBits) - 1), digits);
    long packed = ((amount >> fractionBits) << MICROSECOND_BITS) | microseconds;
    return packedTime(signed < 0 ? -packed : packed, digits);
  }

  static String dateTime(ByteBuffer row, int digits) {
    long whole = Bytes.big(row, 5) - 0x8000000000L;
    return packedDateTime((whole << MICROSECOND_BITS) | fraction(row, digits), digits);
  }

  static String timestamp(ByteBuffer row, int digits) {
    long seconds = Bytes.big(row, 4);
    long microseconds = fraction(row, digits);
    if (seconds == 0 && microseconds == 0) {
      return packedDateTime(0, digits);
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    return time.toLocalDate()
        + " "
        + clock(time.getHour(), time.getMinute(), time.getSecond(), microseconds, digits);
  }

  /** From the one number in which the server computes with a time. */
  static String packedTime(long packed, int digits) {
    long whole = Math.abs(packed) >> MICROSECOND_BITS;
    long microseconds = Math.abs(packed) & 0xffffff;
    return (packed < 0 ? "-" : "")
        + clock(whole >> 12, (whole >> 6) & 63, whole & 63, microseconds, digits);
  }

  static String packedDate(long packed) {
    long months = packed >> 46;
    return date(months / 13, months % 13, (packed >> 41) & 31);
  }

  static String packedDateTime(long packed, int digits) {
    return packedDate(packed) + " " + packedTime(packed & ((1L << 41) - 1), digits);
  }

  private static long fraction(ByteBuffer row, int digits) {
    return microseconds(Bytes.big(row, fractionBytes(digits)), digits);
  }

  private static long microseconds(long fraction, int digits) {
    return switch (fractionBytes(digits)) {
      case 1 -> fraction * 10_000;
      case 2 -> fraction * 100;
      default -> fraction;
    };
  }

  private static int fractionBytes(int digits) {
    return (digits + 1) / 2;
  }

  private static String date(long year, long month, long day) {
    return padded(year, 4) + "-" + padded(month, 2) + "-" + padded(day, 2);
  }

  private static String clock(long hour, long minute, long second, long microseconds, int digits) {
    String whole = padded(hour, 2) + ":" + padded(minute, 2) + ":" + padded(second, 2);
    return digits == 0
        ? whole
        : whole + "." + padded(microseconds, MAX_DIGITS).substring(0, digits);
  }

  private static String padded(long number, int width) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }
}
