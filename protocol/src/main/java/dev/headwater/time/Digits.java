package dev.headwater.time;

/** Reads the fixed-width numbers that datetimes are made of. */
final class Digits {
  private Digits() {}

  /** The value of that many digits, at most nine, or -1 if the text has something else there. */
  static int read(String text, int start, int length) {
    if (start + length > text.length()) {
      return -1;
    }
    int value = 0;
    for (int i = start; i < start + length; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  /** Scales a fraction of a second that was written with that many digits. */
  static int asMicroseconds(int fraction, int length) {
    int nanoseconds = fraction;
    for (int i = length; i < 9; i++) {
      nanoseconds *= 10;
    }
    return nanoseconds / 1_000;
  }
}
