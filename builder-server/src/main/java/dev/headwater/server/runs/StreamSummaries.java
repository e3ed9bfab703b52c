package dev.headwater.server.runs;

import static java.util.Objects.requireNonNull;

import dev.headwater.run.Listener;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the findings about each selected stream. */
final class StreamSummaries implements Listener {
  private final Map<String, StreamFindings> streams = new LinkedHashMap<>();

  @Override
  public synchronized void planned(
      String stream, List<List<String>> primaryKey, String cursorField) {
    streams.put(stream, new StreamFindings(stream, primaryKey, cursorField));
  }

  @Override
  public synchronized void record(String stream, Map<String, @Nullable Object> data) {
    requireNonNull(streams.get(stream), stream).observe(data);
  }

  @Override
  public synchronized void status(String stream, Status status) {
    StreamFindings findings = streams.get(stream);
    if (findings != null && status == Status.COMPLETE) {
      findings.complete();
    }
  }

  synchronized void report(SliceTimeline timeline, RunOutput output) {
    streams.forEach(
        (stream, findings) -> output.event(findings.summary(timeline.resumeState(stream))));
  }
}
