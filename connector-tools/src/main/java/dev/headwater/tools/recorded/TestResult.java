package dev.headwater.tools.recorded;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Failure;
import dev.headwater.recording.ReadOutput;
import dev.headwater.recording.Recording;
import dev.headwater.recording.RecordingFolder;
import dev.headwater.run.Doubt;
import dev.headwater.time.Ticker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What came of one recorded test.
 *
 * @param errors why the test or a stream in it failed
 */
public record TestResult(
    String name,
    String description,
    Status status,
    long records,
    @JsonIgnore Duration elapsed,
    List<String> errors,
    List<Difference> differences,
    List<Doubt> doubts) {
  /** {@code BROKEN} means that the recording or the manifest could not be loaded. */
  public enum Status {
    PASSED,
    UPDATED,
    FAILED,
    BROKEN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One way in which a replay departs from its recording.
   *
   * @param subject such as {@code the state}, or a field of a record
   * @param expected JSON, or null if there was nothing
   * @param actual JSON, or null if there is nothing now
   */
  public record Difference(
      String stream, String subject, @Nullable String expected, @Nullable String actual) {}

  /**
   * Replays a test.
   *
   * @param update whether to accept the differences. A stream that newly fails is never accepted
   */
  public static TestResult of(
      String name, Path folder, Function<RecordingFolder, Manifest> manifest, boolean update) {
    long start = Ticker.SYSTEM.nanos();
    try {
      RecordingFolder files = RecordingFolder.open(folder);
      Recording recording = files.recording();
      ReadOutput expected = files.expected();
      ReadOutput actual = recording.replay(manifest.apply(files));
      // A failure of no one stream came before any request, so there is nothing to compare.
      boolean refused = actual.hasFailed("");
      boolean newlyFails =
          refused
              || actual.failedForLackOfRecording()
              || actual.streams().keySet().stream()
                  .anyMatch(stream -> actual.hasFailed(stream) && !expected.hasFailed(stream));
      List<Difference> differences = refused ? List.of() : Comparison.between(expected, actual);
      Status status = differences.isEmpty() && !newlyFails ? Status.PASSED : Status.FAILED;
      if (status == Status.FAILED && update && !newlyFails) {
        files.expect(actual);
        status = Status.UPDATED;
      }
      return new TestResult(
          name,
          recording.description(),
          status,
          actual.streams().values().stream().mapToLong(stream -> stream.records().size()).sum(),
          Ticker.SYSTEM.since(start),
          actual.errors(),
          differences,
          actual.doubts());
    } catch (Failure broken) {
      List<String> errors = List.of(String.valueOf(broken.getMessage()));
      return new TestResult(
          name, "", Status.BROKEN, 0, Ticker.SYSTEM.since(start), errors, List.of(), List.of());
    }
  }

  /** This result, as a failure if it has a doubt. */
  TestResult strictly() {
    return doubts.isEmpty()
        ? this
        : new TestResult(
            name, description, Status.FAILED, records, elapsed, errors, differences, doubts);
  }

  @JsonIgnore
  public boolean isBad() {
    return status == Status.FAILED || status == Status.BROKEN;
  }
}
