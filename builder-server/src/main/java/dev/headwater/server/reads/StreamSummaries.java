package dev.headwater.server.reads;

import static java.util.Objects.requireNonNull;

import dev.headwater.protocol.Message.Status;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.server.api.RunApi.RecordWarning;
import dev.headwater.server.api.RunApi.RunWarningKind;
import dev.headwater.server.api.RunApi.WarningKind;
import dev.headwater.server.api.RunEvent;
import dev.headwater.tools.infer.SchemaInference;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What each selected stream's records say about its schema, its key and its cursor. */
final class StreamSummaries implements Listener {
  private final Map<String, StreamFindings> streams = new LinkedHashMap<>();

  @Override
  public synchronized void planned(
      String stream, List<List<String>> primaryKey, String cursorField) {
    streams.put(stream, new StreamFindings(primaryKey, cursorField));
  }

  @Override
  public synchronized void record(String stream, Map<String, @Nullable Object> data) {
    requireNonNull(streams.get(stream), stream).observe(data);
  }

  @Override
  public synchronized void status(String stream, Status status) {
    StreamFindings findings = streams.get(stream);
    if (findings != null && status == Status.COMPLETE) {
      findings.complete = true;
    }
  }

  @Override
  public synchronized void sliceStarted(Origin origin) {
    StreamFindings findings = streams.get(origin.stream());
    if (findings != null && origin.purpose() == Origin.Purpose.RECORDS) {
      findings.sliced = true;
    }
  }

  @Override
  public synchronized void pageRead(Origin origin, long extracted, long kept) {
    StreamFindings findings = streams.get(origin.stream());
    if (findings != null && origin.purpose() == Origin.Purpose.PARENT) {
      findings.recordsByParent.merge(origin.reading(), extracted, Long::sum);
    }
  }

  synchronized void report(SliceTimeline timeline, StateUse states, RunOutput output) {
    streams.forEach(
        (stream, findings) -> {
          boolean resumed = states.isUsedBy(stream);
          if (findings.complete && !resumed && !findings.sliced && !findings.hasEmptyParent()) {
            output.event(
                new RunEvent.WarningEvent(
                    RunWarningKind.NOTHING_REQUESTED,
                    stream,
                    "no page was requested, since the stream has no partition or window to read; check its parent or list, and its start and end",
                    null));
          }
          output.event(findings.summary(stream, resumed, timeline.resumeState(stream)));
        });
  }

  private static final class StreamFindings {
    private final List<List<String>> primaryKey;
    private final String cursorField;
    private final SchemaInference schema = new SchemaInference();
    private final Set<String> keys = new HashSet<>();
    private final Map<String, Long> recordsByParent = new HashMap<>();
    private long records;
    private long withoutKey;
    private long duplicates;
    private long withoutCursor;
    private String firstDuplicate = "";
    private boolean sliced;
    private boolean complete;

    StreamFindings(List<List<String>> primaryKey, String cursorField) {
      this.primaryKey = primaryKey;
      this.cursorField = cursorField;
    }

    boolean hasEmptyParent() {
      return recordsByParent.containsValue(0L);
    }

    void observe(Map<String, @Nullable Object> record) {
      records++;
      schema.add(record);
      List<@Nullable Object> key = new ArrayList<>();
      primaryKey.forEach(path -> key.add(valueAt(record, path)));
      if (key.contains(null)) {
        withoutKey++;
      } else if (!key.isEmpty() && !keys.add(Json.print(key)) && duplicates++ == 0) {
        firstDuplicate = Json.print(key.size() == 1 ? key.get(0) : key);
      }
      if (!cursorField.isEmpty()
          && record.get(cursorField) == null
          && valueAt(record, List.of(cursorField.split("\\.", -1))) == null) {
        withoutCursor++;
      }
    }

    RunEvent summary(String stream, boolean resumed, @Nullable String resumeState) {
      String key =
          primaryKey.stream().map(path -> String.join(".", path)).collect(Collectors.joining(", "));
      List<RecordWarning> warnings = new ArrayList<>();
      if (primaryKey.isEmpty() && records > 0) {
        warnings.add(
            new RecordWarning(
                WarningKind.NO_PRIMARY_KEY,
                "The stream has no primary key, so a destination cannot tell a changed record from a new one."));
      }
      if (withoutKey > 0) {
        warnings.add(
            new RecordWarning(
                WarningKind.MISSING_PRIMARY_KEY,
                "%d of %d records have no value for the primary key (%s). Choose a field that every record has."
                    .formatted(withoutKey, records, key)));
      }
      if (duplicates > 0) {
        warnings.add(
            new RecordWarning(
                WarningKind.DUPLICATE_PRIMARY_KEY,
                "%d of %d records repeat a primary key (%s), such as %s. A destination keeps one record for each key: add a field to it, or check the paginator."
                    .formatted(duplicates, records, key, firstDuplicate)));
      }
      if (withoutCursor > 0) {
        warnings.add(
            new RecordWarning(
                WarningKind.MISSING_CURSOR,
                "%d of %d records have no value for the cursor (%s), so they do not move the state."
                    .formatted(withoutCursor, records, cursorField)));
      }
      return new RunEvent.SummaryEvent(
          stream,
          records,
          complete,
          resumed,
          resumeState,
          records == 0 ? null : Json.print(schema.schema()),
          warnings);
    }

    private static @Nullable Object valueAt(
        Map<String, @Nullable Object> record, List<String> path) {
      Object value = record;
      for (String key : path) {
        value = Values.objectOrEmpty(value).get(key);
      }
      return value;
    }
  }
}
