package dev.headwater.time;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Python's {@code strptime}: case is ignored, a space stands for any run of whitespace, and numbers
 * need no leading zeros. A number takes as many digits as it can, and gives some back if the rest
 * of the pattern then fails.
 */
public final class Strptime {
  /** What the text said. The offset is null if it gave none. */
  public record Reading(LocalDateTime local, @Nullable ZoneOffset offset) {
    public OffsetDateTime assumingUtc() {
      return local.atOffset(offset == null ? ZoneOffset.UTC : offset);
    }
  }

  /** A directive, after the literal text that precedes it. */
  private record Step(String literal, char directive) {}

  private static final int NO_MATCH = -1;
  private static final char END = 0;
  private static final List<String> ZONE_NAMES = List.of("UTC", "GMT");

  private final List<Step> steps = new ArrayList<>();
  private final StringBuilder directives = new StringBuilder();
  private @Nullable String defect;

  public Strptime(String pattern) {
    StringBuilder literal = new StringBuilder();
    compile(pattern, literal);
    steps.add(new Step(literal.toString(), END));
  }

  private void compile(String pattern, StringBuilder literal) {
    int position = 0;
    while (position < pattern.length() && defect == null) {
      char character = pattern.charAt(position++);
      if (Character.isWhitespace(character)) {
        if (literal.isEmpty() || literal.charAt(literal.length() - 1) != ' ') {
          literal.append(' ');
        }
      } else if (character != '%') {
        literal.append(character);
      } else if (position == pattern.length()) {
        defect = "it ends in a stray %";
      } else {
        compileDirective(pattern.charAt(position++), literal);
      }
    }
  }

  private void compileDirective(char directive, StringBuilder literal) {
    switch (directive) {
      case '%' -> literal.append('%');
      case 'c' -> compile("%a %b %d %H:%M:%S %Y", literal);
      case 'x' -> compile("%m/%d/%y", literal);
      case 'X' -> compile("%H:%M:%S", literal);
      default -> {
        if ("aAbBdfGHIjmMpSuUVwWyYzZ".indexOf(directive) < 0) {
          defect = "%" + directive + " is not a directive that parses";
        } else if (directives.indexOf(String.valueOf(directive)) >= 0) {
          defect = "%" + directive + " occurs twice";
        }
        directives.append(directive);
        steps.add(new Step(literal.toString(), directive));
        literal.setLength(0);
      }
    }
  }

  /** Why no text can match the pattern, if that is so. */
  @Nullable String defect() {
    return defect;
  }

  public @Nullable Reading tryParse(String text) {
    int[] values = new int[steps.size()];
    if (defect != null || match(text, 0, 0, values) != text.length()) {
      return null;
    }
    ParsedFields fields = new ParsedFields();
    for (int i = 0; i < values.length - 1; i++) {
      fields.set(steps.get(i).directive(), values[i]);
    }
    return fields.resolve();
  }

  /** Matches the steps from the index on, and returns where they end. */
  private int match(String text, int from, int index, int[] values) {
    Step step = steps.get(index);
    int start = skipLiteral(text, from, step.literal());
    if (start == NO_MATCH) {
      return NO_MATCH;
    }
    return switch (step.directive()) {
      case END -> start;
      case 'Y', 'G' -> number(text, start, index, values, 4, 4, 0, 9999);
      case 'y' -> number(text, start, index, values, 2, 2, 0, 99);
      case 'm', 'I' -> number(text, start, index, values, 1, 2, 1, 12);
      case 'd' ->
          text.startsWith(" ", start)
              ? number(text, start + 1, index, values, 1, 1, 1, 9)
              : number(text, start, index, values, 1, 2, 1, 31);
      case 'H' -> number(text, start, index, values, 1, 2, 0, 23);
      case 'M' -> number(text, start, index, values, 1, 2, 0, 59);
      case 'S' -> number(text, start, index, values, 1, 2, 0, 61);
      case 'f' -> number(text, start, index, values, 1, 9, 0, 999_999_999);
      case 'j' -> number(text, start, index, values, 1, 3, 1, 366);
      case 'U', 'W', 'V' -> number(text, start, index, values, 1, 2, 0, 53);
      case 'w' -> number(text, start, index, values, 1, 1, 0, 6);
      case 'u' -> number(text, start, index, values, 1, 1, 1, 7);
      case 'a' -> name(text, start, index, values, CalendarNames.SHORT_WEEKDAYS);
      case 'A' -> name(text, start, index, values, CalendarNames.WEEKDAYS);
      case 'b' -> name(text, start, index, values, CalendarNames.SHORT_MONTHS);
      case 'B' -> name(text, start, index, values, CalendarNames.MONTHS);
      case 'p' -> name(text, start, index, values, CalendarNames.HALVES_OF_DAY);
      case 'Z' -> name(text, start, index, values, ZONE_NAMES);
      default -> offset(text, start, index, values);
    };
  }

  private static int skipLiteral(String text, int start, String literal) {
    int position = start;
    for (int i = 0; i < literal.length(); i++) {
      if (position == text.length()) {
        return NO_MATCH;
      }
      char expected = literal.charAt(i);
      char actual = text.charAt(position++);
      if (expected == ' ' && Character.isWhitespace(actual)) {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
          position++;
        }
      } else if (expected != actual
          && Character.toLowerCase(expected) != Character.toLowerCase(actual)) {
        return NO_MATCH;
      }
    }
    return position;
  }

  private int number(
      String text,
      int start,
      int index,
      int[] values,
      int shortest,
      int longest,
      int least,
      int most) {
    for (int length = longest; length >= shortest; length--) {
      int value = Digits.read(text, start, length);
      if (value >= least && value <= most) {
        values[index] =
            steps.get(index).directive() == 'f' ? Digits.asMicroseconds(value, length) : value;
        int end = match(text, start + length, index + 1, values);
        if (end != NO_MATCH) {
          return end;
        }
      }
    }
    return NO_MATCH;
  }

  private int name(String text, int start, int index, int[] values, List<String> names) {
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (text.regionMatches(true, start, name, 0, name.length())) {
        values[index] = i;
        return match(text, start + name.length(), index + 1, values);
      }
    }
    return NO_MATCH;
  }

  private int offset(String text, int start, int index, int[] values) {
    if (text.startsWith("Z", start)) {
      values[index] = 0;
      return match(text, start + 1, index + 1, values);
    }
    int sign = text.startsWith("+", start) ? 1 : text.startsWith("-", start) ? -1 : 0;
    int colon = text.startsWith(":", start + 3) ? 1 : 0;
    int hours = Digits.read(text, start + 1, 2);
    int minutes = Digits.read(text, start + 3 + colon, 2);
    if (sign == 0 || hours < 0 || minutes < 0 || minutes > 59) {
      return NO_MATCH;
    }
    int afterMinutes = start + 5 + colon;
    int seconds = Digits.read(text, afterMinutes + colon, 2);
    if (seconds >= 0 && seconds < 60 && (colon == 0 || text.startsWith(":", afterMinutes))) {
      values[index] = sign * (hours * 3600 + minutes * 60 + seconds);
      int end = match(text, afterMinutes + colon + 2, index + 1, values);
      if (end != NO_MATCH) {
        return end;
      }
    }
    values[index] = sign * (hours * 3600 + minutes * 60);
    return match(text, afterMinutes, index + 1, values);
  }
}
