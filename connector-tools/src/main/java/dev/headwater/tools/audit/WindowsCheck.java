package dev.headwater.tools.audit;

import static dev.headwater.tools.audit.StreamDefinition.CURSOR;

import dev.headwater.time.DatetimeFormat;
import dev.headwater.time.IsoDuration;
import dev.headwater.tools.audit.StreamAudit.Loss;
import dev.headwater.tools.audit.StreamAudit.Variant;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Do several windows give all that one does? */
record WindowsCheck(StreamAudit audit) {
  private static final String STEP = CURSOR + ".step";
  private static final String GRANULARITY = CURSOR + ".cursor_granularity";
  private static final String ONE_WINDOW = "PT0S";
  private static final Duration MARGIN = Duration.ofDays(2);
  private static final String INSTANT = "%Y-%m-%dT%H:%M:%S.%f%z";

  Conclusion run() {
    StreamDefinition definition = audit.definition();
    if (definition.find(STEP) == null) {
      return Conclusion.skipped("the stream is not read in windows");
    }
    ObservedRead first = audit.first().whole();
    List<String> tried = new ArrayList<>();
    if (first.windows() > 1) {
      Variant single = audit.asWritten().with(STEP, ONE_WINDOW);
      ObservedRead whole = audit.read(single);
      Loss loss = audit.lost(whole.rows(), single, first, audit.asWritten());
      if (loss != null) {
        return blame(loss, "windows lose %s that a single one returns");
      } else if (!whole.rows().isEmpty()) {
        tried.add(first.windows() + " windows give all that one does");
      }
    }
    // By luck, no record may lie on a boundary. So one is put there, on each side in turn.
    Duration granule = granule(definition);
    List<OffsetDateTime> times = audit.times();
    if (granule != null && !times.isEmpty()) {
      OffsetDateTime time = times.get((times.size() - 1) / 2);
      OffsetDateTime now = OffsetDateTime.now(audit.reader().clock());
      OffsetDateTime end = Collections.min(List.of(time.plus(MARGIN).plus(granule), now));
      Variant around =
          new Variant(definition, null)
              .with(CURSOR + ".start_datetime", bound(time.minus(MARGIN)))
              .with(CURSOR + ".end_datetime", bound(end));
      Variant single = around.with(STEP, ONE_WINDOW);
      List<ObservedRead.Row> expected = audit.read(single).rows();
      for (Duration step : List.of(MARGIN, MARGIN.plus(granule))) {
        Variant cut = around.with(STEP, step.toString());
        Loss loss = audit.lost(expected, single, audit.read(cut), cut);
        if (loss != null) {
          String side = step.equals(MARGIN) ? "starts" : "ends";
          return blame(loss, "a window that " + side + " at " + time + " loses %s");
        }
      }
      if (!expected.isEmpty()) {
        tried.add("a record on a boundary is kept");
      }
    }
    return tried.isEmpty()
        ? Conclusion.inconclusive("there were no records to put between windows")
        : Conclusion.passed(String.join(", and ", tried));
  }

  private Conclusion blame(Loss loss, String message) {
    return loss.blame(
        message,
        audit.definition().placeOf(GRANULARITY),
        "Windows end one cursor_granularity before the next starts. If the API leaves out a bound, or tells finer times apart, make them meet with PT0S or a finer value; if it leaves out both, widen them in the request.");
  }

  /** Null where boundaries cannot be placed at will. */
  private static @Nullable Duration granule(StreamDefinition definition) {
    try {
      IsoDuration granule = IsoDuration.parse(definition.text(GRANULARITY));
      boolean free = definition.find(CURSOR + ".clamping") == null && granule.totalMonths() == 0;
      return free && granule.exact().compareTo(MARGIN) < 0 ? granule.exact() : null;
    } catch (DateTimeException template) {
      return null;
    }
  }

  private static Map<String, String> bound(OffsetDateTime time) {
    return Map.of("datetime", DatetimeFormat.of(INSTANT).format(time), "datetime_format", INSTANT);
  }
}
