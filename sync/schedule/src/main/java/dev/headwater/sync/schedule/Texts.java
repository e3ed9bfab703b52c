package dev.headwater.sync.schedule;

/** Keeps what a source says within bounds. */
final class Texts {
  private Texts() {}

  static String cut(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length)
        + "...";
  }
}
