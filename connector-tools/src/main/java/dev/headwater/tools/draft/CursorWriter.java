package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.Expressions.template;
import static dev.headwater.tools.draft.YamlObject.ofType;

import dev.headwater.time.CommonFormats;
import dev.headwater.tools.draft.YamlWriter.Commented;
import dev.headwater.tools.draft.plan.Cursor;
import dev.headwater.tools.draft.plan.Cursor.SyncToken;
import dev.headwater.tools.draft.plan.Cursor.Time;
import dev.headwater.tools.draft.plan.Cursor.TimeSlot;
import dev.headwater.tools.draft.plan.Cursor.Windows;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.value.Python;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a cursor into a stream. */
record CursorWriter(ManifestDraft manifest, StreamDraft stream, RequestEdits request) {
  void write(Cursor cursor) {
    if (cursor instanceof Time time) {
      writeTime(time);
    } else if (cursor instanceof SyncToken token) {
      writeToken(token);
    } else if (cursor instanceof Cursor.None none && none.end() != null) {
      sendNow(none.end());
    }
  }

  private void writeTime(Time time) {
    String field = String.join(".", time.field());
    TimeSlot filter = time.filter();
    TimeSlot end = time.end();
    Windows windows = time.windows();
    String format = filter == null ? time.formats().get(0) : filter.format();
    List<String> formats = new ArrayList<>(time.formats());
    // These formats read the saved state too, so its unit must be tried before a finer one.
    if (formats.stream().anyMatch(other -> CommonFormats.isFiner(other, format))) {
      formats.remove(format);
      formats.add(0, format);
    }
    YamlObject cursor =
        ofType("DatetimeBasedCursor")
            .with("cursor_field", YamlWriter.literal(field))
            .with("datetime_format", format)
            .with("cursor_datetime_formats", formats.equals(List.of(format)) ? null : formats)
            .with(
                "start_datetime",
                manifest.startDate(time.start().truncatedTo(ChronoUnit.SECONDS).toString()))
            .with(
                "lookback_window",
                new Commented(
                    "Reads this much again, for rows that the API lists late.",
                    iso(time.lookback())));
    if (windows != null) {
      cursor.with("step", iso(windows.length())).with("cursor_granularity", iso(windows.gap()));
    }
    if (filter == null) {
      cursor.put("is_client_side_incremental", true);
    } else {
      cursor.with("start_time_option", send(filter, "start_time"));
    }
    if (end != null && filter != null) {
      cursor.with("end_time_option", send(end, "end_time"));
    } else if (end != null) {
      sendNow(end);
    }
    stream.cursor =
        new Commented(
            filter == null
                ? "Fetches everything, and keeps what is newer than the saved cursor."
                : "Resumes from the newest " + field + " that was read.",
            cursor);
  }

  /** An option always sends text, so a template fills a slot that holds a JSON number. */
  private @Nullable YamlObject send(TimeSlot time, String bound) {
    Slot slot = time.slot();
    if (slot.isPlain() && !(request.written(slot) instanceof Number)) {
      return request.takeOver(slot);
    }
    compute(slot, "stream_interval['" + bound + "']");
    return null;
  }

  private void sendNow(TimeSlot end) {
    compute(end.slot(), "format_datetime(now_utc(), " + Python.repr(end.format()) + ")");
  }

  private void compute(Slot slot, String time) {
    boolean staysText =
        slot.place() == Slot.Place.JSON
            && slot.span() == null
            && request.written(slot) instanceof String;
    request.compute(slot, staysText ? time + " | tojson" : time);
  }

  private void writeToken(SyncToken token) {
    Slot target = token.target();
    Object first = token.first();
    YamlObject cursor =
        ofType("TokenCursor")
            .with("token", template(Expressions.of(token.source())))
            .with("start_token", first == null ? null : YamlWriter.literal(first.toString()))
            .with(
                "token_option", target == null ? ofType("RequestPath") : request.takeOver(target));
    stream.cursor =
        new Commented("Resumes from the " + token.source().name() + " of the last read.", cursor);
    if (!token.deletedFlag().isEmpty()) {
      String condition = template("record.get(" + Python.repr(token.deletedFlag()) + ")");
      stream.transformations =
          new Commented(
              "A sync removes the rows that this marks.",
              List.of(ofType("MarkDeleted").with("condition", condition)));
    }
  }

  private static String iso(Duration duration) {
    boolean wholeDays = !duration.isZero() && duration.equals(Duration.ofDays(duration.toDays()));
    return wholeDays ? "P" + duration.toDays() + "D" : duration.toString();
  }
}
