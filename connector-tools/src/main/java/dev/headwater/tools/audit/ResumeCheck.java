package dev.headwater.tools.audit;

import static dev.headwater.tools.audit.StreamDefinition.CURSOR;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.headwater.cli.TerminalText;
import dev.headwater.run.CursorStart;
import dev.headwater.tools.audit.ObservedRead.Row;
import dev.headwater.tools.audit.StreamAudit.Loss;
import dev.headwater.tools.audit.StreamAudit.Variant;
import dev.headwater.value.Json;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Does a read that resumes from a state give all that came after it? */
record ResumeCheck(StreamAudit audit) {
  private record Point(Map<String, @Nullable Object> state, List<Row> expected, String fix) {}

  Conclusion run() {
    StreamDefinition definition = audit.definition();
    List<Point> points = new ArrayList<>(earlierReads());
    points.addAll(checkpoints(audit.first().whole()));
    if (points.isEmpty() && definition.hasTokenCursor()) {
      return Conclusion.skipped("the token is saved only after the last record");
    } else if (points.isEmpty()) {
      return definition.find(CURSOR) == null
          ? Conclusion.skipped("the stream has no cursor, and saved no page")
          : Conclusion.inconclusive("no state has records after it");
    }
    for (Point point : points) {
      Variant resumed = audit.asWritten().from(point.state());
      Loss loss = audit.lost(point.expected(), audit.asWritten(), audit.read(resumed), resumed);
      if (loss != null) {
        String state = Json.print(point.state());
        return loss.blame(
            "%s would be lost by resuming from " + (state.length() > 120 ? "a checkpoint" : state),
            definition.placeOf(
                CURSOR + ".is_data_feed",
                CURSOR + ".start_time_option",
                CURSOR,
                "retriever.paginator"),
            point.fix());
      }
    }
    return Conclusion.passed(
        "nothing is lost by resuming from " + TerminalText.count(points.size(), "state"));
  }

  /** The middle and the last of the states that the read saved before some of its records. */
  private static List<Point> checkpoints(ObservedRead first) {
    List<Row> rows = first.rows();
    List<ObservedRead.Checkpoint> saved =
        first.checkpoints().stream()
            .filter(checkpoint -> checkpoint.rows() > 0 && checkpoint.rows() < rows.size())
            .toList();
    if (saved.isEmpty()) {
      return List.of();
    }
    List<Point> points = new ArrayList<>();
    for (int index : new TreeSet<>(List.of(saved.size() / 2, saved.size() - 1))) {
      ObservedRead.Checkpoint checkpoint = saved.get(index);
      Set<String> delivered = Row.keysOf(rows.subList(0, checkpoint.rows()));
      points.add(
          new Point(
              checkpoint.state(),
              rows.stream().filter(row -> !delivered.contains(row.key())).toList(),
              "A read that is interrupted there skips them. Check that the API filters on cursor_field, and lists in a stable order."));
    }
    return points;
  }

  /**
   * The states that reads would have saved had they run earlier: halfway, just before a record that
   * follows closely, and at a time that several records share.
   */
  private List<Point> earlierReads() {
    List<Row> dated =
        audit.first().whole().rows().stream().filter(row -> row.time() != null).toList();
    CursorStart cursor = audit.first().cursor();
    List<OffsetDateTime> times = audit.times();
    if (cursor == null || times.isEmpty()) {
      return List.of();
    }
    List<Point> points = new ArrayList<>();
    if (times.size() > 1) {
      int closest =
          Collections.min(
              IntStream.range(0, times.size() - 1).boxed().toList(),
              Comparator.comparing((Integer i) -> Duration.between(times.get(i), times.get(i + 1)))
                  .thenComparing(Comparator.reverseOrder()));
      for (int index : new TreeSet<>(List.of((times.size() - 2) / 2, closest))) {
        OffsetDateTime time = times.get(index);
        points.add(
            new Point(
                CursorCheck.stateAt(time, cursor),
                dated.stream().filter(row -> row.isAfter(time)).toList(),
                "Check that the API filters on cursor_field, in the time zone that datetime_format implies, and that only a list with the newest first is a data feed. A lookback_window covers a fixed shift."));
      }
    }
    ListMultimap<OffsetDateTime, Row> byTime =
        Multimaps.index(dated, row -> requireNonNull(row.time()));
    for (OffsetDateTime time : Lists.reverse(times)) {
      if (Row.keysOf(byTime.get(time)).size() > 1) {
        points.add(
            new Point(
                CursorCheck.stateAt(time, cursor),
                byTime.get(time),
                "The API leaves out the cursor's own time, which records share: one that arrives after a read has seen another is never read. Add a lookback_window."));
        break;
      }
    }
    return points;
  }
}
