package dev.headwater.time;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Python's {@code strftime} as it behaves on Linux in the C locale. */
public final class Strftime {
  private static final char LITERAL = 0;
  private static final char MILLISECONDS = 1;
  private static final char OFFSET_WITH_COLON = 2;
  private static final char DEFAULT_PADDING = 0;
  private static final String DIRECTIVES = "aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyY%";
  private static final int MAXIMUM_WIDTH = 1_000;

  /** A directive with its flags, or a literal. The text is what the pattern has. */
  private record Part(char directive, String text, char padding, int width) {}

  private final List<Part> parts = new ArrayList<>();

  private Strftime(String pattern, boolean knowsMilliseconds) {
    int position = 0;
    while (position < pattern.length()) {
      Part part;
      if (pattern.charAt(position) != '%') {
        int next = pattern.indexOf('%', position);
        part = plain(LITERAL, pattern.substring(position, next < 0 ? pattern.length() : next));
      } else if (knowsMilliseconds && pattern.startsWith("%_ms", position)) {
        part = plain(MILLISECONDS, "%_ms");
      } else if (pattern.startsWith("%:z", position)) {
        part = plain(OFFSET_WITH_COLON, "%:z");
      } else {
        part = directiveAt(pattern, position);
      }
      parts.add(part);
      position += part.text().length();
    }
  }

  public static Strftime of(String pattern) {
    return new Strftime(pattern, false);
  }

  /** Also knows {@code %_ms}, which manifests add to Python's directives. */
  static Strftime withMilliseconds(String pattern) {
    return new Strftime(pattern, true);
  }

  private static Part plain(char directive, String text) {
    return new Part(directive, text, DEFAULT_PADDING, 0);
  }

  private static Part directiveAt(String pattern, int start) {
    int end = start + 1;
    if (isAt(pattern, end, "fzZ")) {
      return plain(pattern.charAt(end), pattern.substring(start, end + 1));
    }
    char padding = DEFAULT_PADDING;
    for (; isAt(pattern, end, "-_0^#"); end++) {
      padding = isAt(pattern, end, "-_0") ? pattern.charAt(end) : padding;
    }
    int width = 0;
    for (; isAt(pattern, end, "0123456789"); end++) {
      width = Math.min(MAXIMUM_WIDTH, width * 10 + pattern.charAt(end) - '0');
    }
    if (isAt(pattern, end, "EO")) {
      end++;
    }
    String text = pattern.substring(start, Math.min(end + 1, pattern.length()));
    return isAt(pattern, end, DIRECTIVES)
        ? new Part(pattern.charAt(end), text, padding, width)
        : plain(LITERAL, text);
  }

  private static boolean isAt(String pattern, int position, String characters) {
    return position < pattern.length() && characters.indexOf(pattern.charAt(position)) >= 0;
  }

  boolean printsZone() {
    return parts.stream()
        .anyMatch(part -> ("zZs" + OFFSET_WITH_COLON).indexOf(part.directive()) >= 0);
  }

  /** Without an offset, {@code %z} and {@code %Z} print nothing. */
  public String format(LocalDateTime time, @Nullable ZoneOffset offset) {
    StringBuilder out = new StringBuilder(32);
    for (Part part : parts) {
      append(out, part, time, offset);
    }
    return out.toString();
  }

  private static void append(
      StringBuilder out, Part part, LocalDateTime time, @Nullable ZoneOffset offset) {
    switch (part.directive()) {
      case LITERAL -> out.append(part.text());
      case 'Y' -> number(out, part, time.getYear(), 4, '0');
      case 'm' -> number(out, part, time.getMonthValue(), 2, '0');
      case 'd' -> number(out, part, time.getDayOfMonth(), 2, '0');
      case 'H' -> number(out, part, time.getHour(), 2, '0');
      case 'M' -> number(out, part, time.getMinute(), 2, '0');
      case 'S' -> number(out, part, time.getSecond(), 2, '0');
      case 'f' -> number(out, part, time.getNano() / 1_000, 6, '0');
      case MILLISECONDS -> number(out, part, time.getNano() / 1_000_000, 3, '0');
      case 'y' -> number(out, part, time.getYear() % 100, 2, '0');
      case 'C' -> number(out, part, time.getYear() / 100, 2, '0');
      case 'e' -> number(out, part, time.getDayOfMonth(), 2, '_');
      case 'k' -> number(out, part, time.getHour(), 2, '_');
      case 'I' -> number(out, part, (time.getHour() + 11) % 12 + 1, 2, '0');
      case 'l' -> number(out, part, (time.getHour() + 11) % 12 + 1, 2, '_');
      case 'j' -> number(out, part, time.getDayOfYear(), 3, '0');
      case 'u' -> number(out, part, weekday(time) + 1, 1, '0');
      case 'w' -> number(out, part, (weekday(time) + 1) % 7, 1, '0');
      case 'U' ->
          number(out, part, (time.getDayOfYear() + 6 - (weekday(time) + 1) % 7) / 7, 2, '0');
      case 'W' -> number(out, part, (time.getDayOfYear() + 6 - weekday(time)) / 7, 2, '0');
      case 'V' -> number(out, part, time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2, '0');
      case 'G' -> number(out, part, time.get(IsoFields.WEEK_BASED_YEAR), 4, '0');
      case 'g' -> number(out, part, time.get(IsoFields.WEEK_BASED_YEAR) % 100, 2, '0');
      case 's' -> out.append(time.toEpochSecond(offset == null ? ZoneOffset.UTC : offset));
      case 'z' -> out.append(offset == null ? "" : offsetText(offset).replace(":", ""));
      case OFFSET_WITH_COLON -> out.append(offset == null ? "" : offsetText(offset));
      case 'Z' -> out.append(offset == null ? "" : zoneName(offset));
      default -> words(out, part, wordsFor(part.directive(), time));
    }
  }

  /** The offset as in {@code +09:00}, and never as {@code Z}. */
  public static String offsetText(ZoneOffset offset) {
    return offset.getTotalSeconds() == 0 ? "+00:00" : offset.getId();
  }

  private static String zoneName(ZoneOffset offset) {
    return offset.getTotalSeconds() == 0 ? "UTC" : "UTC" + offset.getId();
  }

  /** Monday is 0. */
  private static int weekday(LocalDateTime time) {
    return time.getDayOfWeek().getValue() - 1;
  }

  private static String wordsFor(char directive, LocalDateTime time) {
    return switch (directive) {
      case 'a' -> CalendarNames.SHORT_WEEKDAYS.get(weekday(time));
      case 'A' -> CalendarNames.WEEKDAYS.get(weekday(time));
      case 'b', 'h' -> CalendarNames.SHORT_MONTHS.get(time.getMonthValue() - 1);
      case 'B' -> CalendarNames.MONTHS.get(time.getMonthValue() - 1);
      case 'p' -> CalendarNames.HALVES_OF_DAY.get(time.getHour() / 12);
      case 'P' -> time.getHour() < 12 ? "am" : "pm";
      case 'c' -> of("%a %b %e %H:%M:%S %Y").format(time, null);
      case 'D', 'x' -> of("%m/%d/%y").format(time, null);
      case 'F' -> of("%Y-%m-%d").format(time, null);
      case 'r' -> of("%I:%M:%S %p").format(time, null);
      case 'R' -> of("%H:%M").format(time, null);
      case 'T', 'X' -> of("%H:%M:%S").format(time, null);
      case 'n' -> "\n";
      case 't' -> "\t";
      default -> "%";
    };
  }

  private static void number(StringBuilder out, Part part, int value, int digits, char usual) {
    char padding = part.padding() == DEFAULT_PADDING ? usual : part.padding();
    String text = Integer.toString(value);
    int width = padding == '-' ? part.width() : Math.max(digits, part.width());
    for (int i = text.length(); i < width; i++) {
      out.append(padding == '0' ? '0' : ' ');
    }
    out.append(text);
  }

  private static void words(StringBuilder out, Part part, String words) {
    out.append(
        (part.padding() == '0' ? "0" : " ").repeat(Math.max(0, part.width() - words.length())));
    boolean swapsCase = part.text().contains("#");
    if (swapsCase && part.directive() == 'p') {
      out.append(words.toLowerCase(Locale.ROOT));
    } else if (part.directive() != 'P'
        && (part.text().contains("^") || (swapsCase && part.directive() != 'c'))) {
      out.append(words.toUpperCase(Locale.ROOT));
    } else {
      out.append(words);
    }
  }
}
