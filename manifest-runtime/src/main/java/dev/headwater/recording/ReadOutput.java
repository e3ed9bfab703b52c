package dev.headwater.recording;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Status;
import dev.headwater.run.Doubt;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a read gave, in a form that does not depend on the order in which its threads ran. */
public final class ReadOutput implements Listener {
  // Both measure time rather than data.
  private static final Set<String> UNSTABLE_KEYS = Set.of("lookback_window", "__headwater_page");

  private final Map<String, StreamOutput> streams = new TreeMap<>();
  private final Map<String, List<List<String>>> primaryKeys = new HashMap<>();
  private final List<String> errors = new ArrayList<>();
  private final List<Doubt> doubts = new ArrayList<>();
  private boolean missedRecording;

  /** One stream's records as sorted JSON, its last state as JSON, and how it ended. */
  public static final class StreamOutput {
    private final List<String> records = new ArrayList<>();
    private String state = "null";
    private String ending = "limited";

    public List<String> records() {
      return records.stream().sorted().toList();
    }

    public String state() {
      return state;
    }

    /** {@code complete}, {@code limited}, or the type of the first error. */
    public String ending() {
      return ending;
    }
  }

  public synchronized Map<String, StreamOutput> streams() {
    return Collections.unmodifiableMap(streams);
  }

  public synchronized boolean hasFailed(String stream) {
    StreamOutput result = streams.get(stream);
    return result != null && !Set.of("complete", "limited").contains(result.ending);
  }

  /** Whether it failed at a request that has no recording, which no test can expect. */
  public synchronized boolean failedForLackOfRecording() {
    return missedRecording && !errors.isEmpty();
  }

  synchronized void missedRecording(boolean missed) {
    missedRecording = missed;
  }

  public synchronized List<List<String>> primaryKeyOf(String stream) {
    return primaryKeys.getOrDefault(stream, List.of());
  }

  /** The messages, which the saved form leaves out because they name lines of the manifest. */
  public synchronized List<String> errors() {
    return List.copyOf(errors);
  }

  /** By stream and code. The saved form leaves them out, as it does the errors. */
  public synchronized List<Doubt> doubts() {
    return doubts.stream()
        .sorted(Comparator.comparing(Doubt::stream).thenComparing(Doubt::code))
        .toList();
  }

  @Override
  public synchronized void doubted(Doubt doubt) {
    doubts.add(doubt);
  }

  @Override
  public synchronized void planned(String stream, List<List<String>> key, String cursorField) {
    primaryKeys.put(stream, key);
  }

  @Override
  public synchronized void status(String stream, Status status) {
    StreamOutput result = of(stream);
    result.ending = status == Status.COMPLETE ? "complete" : result.ending;
  }

  @Override
  public synchronized void record(String stream, Map<String, @Nullable Object> data) {
    of(stream).records.add(Json.print(data));
  }

  @Override
  public synchronized void state(String stream, Map<String, @Nullable Object> state) {
    of(stream).state = Json.print(stable(state));
  }

  @Override
  public synchronized void failed(String stream, Problem problem) {
    errors.add(problem.message());
    StreamOutput result = of(stream);
    result.ending = result.ending.equals("limited") ? problem.kind().toString() : result.ending;
  }

  /** One JSON object a line. */
  synchronized String print() {
    StringBuilder lines = new StringBuilder();
    streams.forEach(
        (name, result) -> {
          String start = "{\"stream\":" + Json.print(name);
          result.records().forEach(record -> lines.append(start + ",\"record\":" + record + "}\n"));
          lines.append(start + ",\"state\":" + result.state + "}\n");
          lines.append(start + ",\"ending\":\"" + result.ending + "\"}\n");
        });
    return lines.toString();
  }

  static ReadOutput parse(BufferedReader text, String file) throws IOException {
    ReadOutput output = new ReadOutput();
    int number = 0;
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      number++;
      if (!line.isBlank()) {
        output.add(Documents.parseJson(line, file, number));
      }
    }
    return output;
  }

  private void add(Node line) {
    Map<String, @Nullable Object> entry = Values.objectOrEmpty(line.value());
    StreamOutput stream = entry.get("stream") instanceof String name ? of(name) : null;
    if (stream != null && entry.containsKey("record")) {
      stream.records.add(Json.print(Values.objectOrEmpty(entry.get("record"))));
    } else if (stream != null && entry.containsKey("state")) {
      stream.state = Json.print(stable(entry.get("state")));
    } else if (stream != null && entry.get("ending") instanceof String ending) {
      stream.ending = ending;
    } else {
      throw Failure.config(
          line.location(),
          "a line needs \"stream\" and one of \"record\", \"state\" and \"ending\"");
    }
  }

  private StreamOutput of(String stream) {
    return streams.computeIfAbsent(stream, unused -> new StreamOutput());
  }

  private static @Nullable Object stable(@Nullable Object state) {
    Map<String, @Nullable Object> object = Values.asObject(state);
    if (object == null) {
      return state;
    }
    Map<String, @Nullable Object> stable = new TreeMap<>();
    object.forEach((key, value) -> stable.put(key, stable(value)));
    stable.keySet().removeAll(UNSTABLE_KEYS);
    if (stable.get("states") instanceof List<?> partitions) {
      stable.put("states", partitions.stream().sorted(Comparator.comparing(Json::print)).toList());
    }
    return stable;
  }
}
