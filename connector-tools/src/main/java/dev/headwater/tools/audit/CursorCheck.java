package dev.headwater.tools.audit;

import static dev.headwater.tools.audit.StreamDefinition.CURSOR;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.run.CursorStart;
import dev.headwater.tools.audit.ObservedRead.Row;
import dev.headwater.value.Values;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Does the API obey the cursor at all? */
record CursorCheck(StreamAudit audit) {
  // An API may filter by whole days, in any time zone.
  private static final Duration TOLERANCE = Duration.ofHours(38);

  Conclusion run() {
    StreamDefinition definition = audit.definition();
    List<Row> rows = audit.first().whole().rows();
    CursorStart cursor = audit.first().cursor();
    if (definition.hasTokenCursor()) {
      return checkToken(audit.first().whole());
    } else if (cursor == null) {
      return Conclusion.skipped("the stream has no datetime cursor");
    } else if (!rows.isEmpty() && rows.stream().allMatch(row -> row.time() == null)) {
      return Conclusion.failed(
          "no readable \"" + cursor.field() + "\" is in any of %s, so the state never moves",
          rows,
          definition.placeOf(CURSOR + ".cursor_field"),
          "Check cursor_field, and list the records' format in cursor_datetime_formats.");
    } else if (Stream.of(".is_client_side_incremental", ".is_data_feed")
        .anyMatch(flag -> definition.text(CURSOR + flag).equalsIgnoreCase("true"))) {
      return Conclusion.skipped("the manifest filters the records itself");
    }
    List<OffsetDateTime> times = audit.times();
    if (times.isEmpty()) {
      return Conclusion.inconclusive("the stream has no records");
    }
    OffsetDateTime newest = times.get(times.size() - 1);
    ObservedRead resumed = audit.read(audit.asWritten().from(stateAt(newest, cursor)));
    OffsetDateTime from = requireNonNullElse(resumed.cursor(), cursor).from();
    List<Row> old = before(from, rows);
    if (old.isEmpty()) {
      return Conclusion.inconclusive("no record is old enough for the cursor to leave it out");
    }
    // A few may have been deleted since the first read, which is no sign of a filter.
    List<Row> returned = before(from.minus(TOLERANCE), resumed.rows());
    if (!returned.isEmpty()
        && returned.size() >= 0.9 * before(from.minus(TOLERANCE), rows).size()) {
      return Conclusion.failed(
          "the cursor filters nothing: a read from " + from + " returns %s from long before",
          returned,
          definition.placeOf(CURSOR + ".start_time_option", CURSOR),
          "Check the parameter's name and datetime_format. If the API cannot filter, set is_client_side_incremental.");
    }
    return before(from, resumed.rows()).size() >= old.size()
        ? Conclusion.inconclusive("the records are too close in time to tell")
        : Conclusion.passed("a read from " + from + " leaves older records out");
  }

  private Conclusion checkToken(ObservedRead first) {
    if (first.rows().isEmpty() || first.checkpoints().isEmpty()) {
      return Conclusion.inconclusive("the stream has no records");
    }
    Map<String, @Nullable Object> state =
        first.checkpoints().get(first.checkpoints().size() - 1).state();
    ObservedRead resumed = audit.read(audit.asWritten().from(state));
    return resumed.keys().containsAll(first.keys())
        ? Conclusion.failed(
            "the token filters nothing: a read from it returns %s again",
            first.rows(),
            audit.definition().placeOf(CURSOR + ".token_option", CURSOR),
            "Check that token reads the right field of the last response, and the parameter's name.")
        : Conclusion.passed("a read from the saved token leaves older records out");
  }

  /** The state of a read whose newest record had this time. Partitioned streams take it too. */
  static Map<String, @Nullable Object> stateAt(OffsetDateTime time, CursorStart cursor) {
    return Values.objectOf(cursor.field(), cursor.format().formatInstant(time));
  }

  private static List<Row> before(OffsetDateTime limit, List<Row> rows) {
    return rows.stream().filter(row -> row.time() != null && row.time().isBefore(limit)).toList();
  }
}
