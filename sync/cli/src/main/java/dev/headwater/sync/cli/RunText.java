package dev.headwater.sync.cli;

import dev.headwater.cli.TerminalText;
import dev.headwater.sync.progress.ByteSizes;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.time.ShortDurations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A run's figures as a person reads them. */
final class RunText {
  private RunText() {}

  static String backlog(RunLine.Backlog backlog) {
    Long retained = backlog.retainedBytes();
    return "Backlog: %s behind the database's log%s."
        .formatted(
            ShortDurations.print(Duration.ofMillis(backlog.lagMillis())),
            retained == null ? "" : ", of which " + ByteSizes.print(retained) + " is retained");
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
