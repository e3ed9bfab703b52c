package dev.headwater.sync.sql;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.sql.tables.Warning;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Each fill of a long read may find the same. That is shown once, and its total at the end. */
final class ShownWarnings {
  private record Kind(StreamId stream, String start, String end) {}

  private final Progress progress;
  private final Map<Kind, Long> rowsByKind = new HashMap<>();
  private final Map<Kind, String> totals = new LinkedHashMap<>();

  ShownWarnings(Progress progress) {
    this.progress = progress;
  }

  void show(StreamId id, Warning warning) {
    Kind kind = new Kind(id, warning.start(), warning.end());
    boolean isFirst = !rowsByKind.containsKey(kind);
    long rows = rowsByKind.merge(kind, warning.rows(), Long::sum);
    if (isFirst) {
      progress.warn(id + ": " + warning.text());
    } else if (rows > 0) {
      totals.put(
          kind, id + ": in all, " + new Warning(warning.start(), rows, warning.end()).text());
    }
  }

  void showTotals() {
    totals.values().forEach(progress::warn);
  }
}
