package dev.headwater.tools.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Main;
import dev.headwater.cli.Shell;
import dev.headwater.document.Documents;
import dev.headwater.time.Ticker;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** What a read through the real command line printed, and how long it chose to wait. */
public record Reading(int exit, String out, List<Duration> waits) {
  /** Fails the test unless the read succeeds. */
  public static Reading of(Path folder, String manifest, Map<String, ?> config, String... more) {
    Reading reading = attempt(folder, manifest, config, more);
    assertThat(reading.exit).as(reading.out).isZero();
    return reading;
  }

  public static Reading attempt(
      Path folder, String manifest, Map<String, ?> config, String... more) {
    List<String> arguments = new ArrayList<>(List.of("read"));
    arguments.addAll(List.of("--manifest", write(folder.resolve("manifest.yaml"), manifest)));
    arguments.addAll(List.of("--config", write(folder.resolve("config.json"), Json.print(config))));
    arguments.addAll(List.of(more));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RecordingTicker ticker = new RecordingTicker();
    int exit =
        Main.run(
            arguments.toArray(String[]::new), new Shell(Map.of(), out, System.err, false, ticker));
    return new Reading(exit, out.toString(UTF_8), ticker.waits);
  }

  /** Saves the output, and returns the file's name for {@code --state}. */
  public String savedIn(Path folder) {
    return write(folder.resolve("earlier.jsonl"), out);
  }

  public List<Map<String, Object>> records(String stream) {
    return all("record").stream()
        .filter(record -> stream.equals(record.get("stream")))
        .map(record -> Values.objectOrEmpty(record.get("data")))
        .toList();
  }

  public List<String> values(String stream, String field) {
    return records(stream).stream().map(record -> String.valueOf(record.get(field))).toList();
  }

  public Map<String, Object> lastState(String stream) {
    return all("state/stream").stream()
        .filter(state -> Map.of("name", stream).equals(state.get("stream_descriptor")))
        .map(state -> Values.objectOrEmpty(state.get("stream_state")))
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  private List<Map<String, Object>> all(String path) {
    return out.lines()
        .flatMap(
            line -> FieldPath.parse(path).values(Documents.parse(line, "out").value()).stream())
        .map(Values::objectOrEmpty)
        .toList();
  }

  private static String write(Path file, String text) {
    try {
      return Files.writeString(file, text).toString();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  /** A clock on which waiting takes no real time, and is noted. */
  private static final class RecordingTicker implements Ticker {
    private final List<Duration> waits = new CopyOnWriteArrayList<>();

    @Override
    public long nanos() {
      return waits.stream().mapToLong(Duration::toNanos).sum();
    }

    @Override
    public void sleep(Duration duration) {
      waits.add(duration);
    }
  }
}
