package dev.headwater.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Figures and tables as a person reads them. */
public final class TerminalText {
  private TerminalText() {}

  /** Messages quote APIs, whose text must not steer the terminal. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** Lines up rows of one length. The numbered columns hold figures, which go to the right. */
  public static List<String> table(List<List<String>> rows, Set<Integer> figures) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - row.get(i).length());
        line.append("  ").append(figures.contains(i) ? padding + row.get(i) : row.get(i) + padding);
      }
      lines.add(printable(line.toString()).stripTrailing());
    }
    return lines;
  }
}
