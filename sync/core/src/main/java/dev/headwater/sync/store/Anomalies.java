package dev.headwater.sync.store;

import dev.headwater.sync.store.RunRecord.StreamRun;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Notices when a stream's run is unlike those before it. */
public final class Anomalies {
  /** How many earlier runs make up what is usual. */
  public static final int COMPARED_RUNS = 10;

  private static final int BYTES_FACTOR = 3;
  private static final long LEAST_BYTES_JUMP = 1000;
  private static final int CLIMBS = 3;
  private static final Duration LEAST_CLIMB = Duration.ofSeconds(1);

  private Anomalies() {}

  /**
   * What stands out about a stream of a run, in words. Only plain syncs that succeeded compare.
   *
   * @param history the runs of its connection, oldest first
   */
  public static List<String> of(RunRecord run, StreamRun stream, List<RunRecord> history) {
    List<StreamRun> earlier =
        history.stream()
            .filter(other -> other.number() < run.number() && other.kind() == RunRecord.Kind.SYNC)
            .flatMap(other -> other.streams().stream())
            .filter(other -> other.stream().equals(stream.stream()) && succeeded(other))
            .toList();
    if (earlier.isEmpty() || run.kind() != RunRecord.Kind.SYNC || !succeeded(stream)) {
      return List.of();
    }
    List<StreamRun> recent = last(earlier, COMPARED_RUNS);
    long usualBytes =
        recent.stream().map(StreamRun::bytes).sorted().toList().get(recent.size() / 2);
    List<String> flags = new ArrayList<>();
    if (stream.records() == 0 && usualBytes > 0) {
      flags.add("dropped to zero");
    }
    if (usualBytes > 0
        && stream.bytes() >= Math.max(BYTES_FACTOR * usualBytes, usualBytes + LEAST_BYTES_JUMP)) {
      flags.add("bytes jumped " + stream.bytes() / usualBytes + "x");
    }
    if (earlier.size() >= CLIMBS && isClimbing(last(earlier, CLIMBS), stream.duration())) {
      flags.add("duration climbing");
    }
    return flags;
  }

  private static boolean isClimbing(List<StreamRun> before, Duration now) {
    Duration next = now;
    for (int i = before.size() - 1; i >= 0; i--) {
      if (before.get(i).duration().compareTo(next) >= 0) {
        return false;
      }
      next = before.get(i).duration();
    }
    Duration climb = now.minus(next);
    return climb.compareTo(LEAST_CLIMB) >= 0 && climb.compareTo(next.dividedBy(2)) >= 0;
  }

  private static boolean succeeded(StreamRun stream) {
    return stream.status() == RunRecord.Status.SUCCEEDED;
  }

  private static List<StreamRun> last(List<StreamRun> runs, int count) {
    return runs.subList(Math.max(0, runs.size() - count), runs.size());
  }
}
