package dev.headwater.sync.cli;

import dev.headwater.cli.TerminalText;
import dev.headwater.sync.store.RunRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A run's figures as a person reads them. */
final class RunText {
  private RunText() {}

  static String bytes(long bytes) {
    int unit = Math.min(4, (Long.toString(bytes).length() - 1) / 3);
    return unit == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %sB", bytes / Math.pow(1000, unit), " kMGT".charAt(unit));
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** What a stream's run says of itself. */
  static List<String> notes(RunRecord.StreamRun stream) {
    List<String> notes = new ArrayList<>();
    stream.doubts().forEach(doubt -> notes.add("? " + doubt.code()));
    if (stream.misfits() > 0) {
      notes.add(TerminalText.count(stream.misfits(), "value") + " did not fit");
    }
    return notes;
  }
}
