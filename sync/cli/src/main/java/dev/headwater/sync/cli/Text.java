package dev.headwater.sync.cli;

import dev.headwater.sync.store.RunRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Figures and tables as a person reads them. */
final class Text {
  private Text() {}

  /** Messages quote APIs, whose text must not steer the terminal. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  static String bytes(long bytes) {
    int unit = Math.min(4, (Long.toString(bytes).length() - 1) / 3);
    return unit == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %sB", bytes / Math.pow(1000, unit), " kMGT".charAt(unit));
  }

  static String duration(Duration duration) {
    if (duration.toSeconds() < 100) {
      return String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0);
    }
    return duration.toMinutes() < 100
        ? duration.toMinutes() + " min"
        : String.format(Locale.ROOT, "%.1f h", duration.toMinutes() / 60.0);
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** What a stream's run says of itself. */
  static List<String> notes(RunRecord.StreamRun stream) {
    List<String> notes = new ArrayList<>();
    stream.doubts().forEach(doubt -> notes.add("? " + doubt.code()));
    if (stream.misfits() > 0) {
      notes.add(count(stream.misfits(), "value") + " did not fit");
    }
    return notes;
  }

  /** Lines up rows of one length. The numbered columns hold figures, which go to the right. */
  static List<String> table(List<List<String>> rows, Set<Integer> figures) {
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
