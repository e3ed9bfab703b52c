package dev.headwater.sync.progress;

import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.store.RunRecord.StreamRun;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One stream's figures in a run. */
public final class StreamProgress {
  private final StreamId stream;
  private final LongAdder read = new LongAdder();
  private final Map<Doubt.Code, Doubt> doubts = new EnumMap<>(Doubt.Code.class);
  private List<Doubt> inherited = List.of();
  private List<Doubt> recorded = List.of();
  private volatile @Nullable Long startedAt;
  private @Nullable Long endedAt;
  private Status status = Status.RUNNING;
  private String activity = "waiting";
  private long expected;
  private Volume committed = Volume.NONE;
  private long misfits;

  StreamProgress(StreamId stream) {
    this.stream = stream;
  }

  /** Starts the clock, unless it runs already. */
  public synchronized void nowDoing(String what) {
    activity = what;
    if (startedAt == null) {
      startedAt = System.nanoTime();
    }
  }

  public void countRead() {
    if (startedAt == null) {
      nowDoing("reading");
    }
    read.increment();
  }

  public synchronized void expect(long total) {
    expected = total;
  }

  /** Takes the figures of {@link #committedWith}, once their transaction has committed. */
  synchronized void committedAs(StreamRun figures) {
    committed = new Volume(figures.records(), figures.bytes());
    recorded = figures.doubts();
  }

  public synchronized void countMisfits(long more) {
    misfits += more;
  }

  /** Gives the stream its last status, unless it has one. */
  public synchronized void end(Status how) {
    if (status == Status.RUNNING) {
      status = how;
      endedAt = System.nanoTime();
    }
  }

  synchronized void fail() {
    status = Status.FAILED;
    endedAt = System.nanoTime();
  }

  synchronized void doubt(Doubt doubt) {
    doubts.put(doubt.code(), doubt);
  }

  /** The doubts that stand against the stream's read, one for each code. */
  public synchronized List<Doubt> doubts() {
    Map<Doubt.Code, Doubt> standing = new EnumMap<>(doubts);
    inherited.forEach(doubt -> standing.putIfAbsent(doubt.code(), doubt));
    return List.copyOf(standing.values());
  }

  /** Sets the doubts about the rows that earlier runs read, and that this one goes on from. */
  public synchronized void inherit(List<Doubt> earlier) {
    inherited = earlier;
  }

  synchronized boolean hasUnrecordedDoubts() {
    return !(doubts.isEmpty() && inherited.isEmpty()) && !doubts().equals(recorded);
  }

  public long read() {
    return read.sum();
  }

  /** The records that the source expects to send, or 0 if it has not said. */
  public synchronized long expected() {
    return expected;
  }

  public synchronized String activity() {
    return activity;
  }

  public StreamRun committed() {
    return committedWith(Volume.NONE);
  }

  /** The figures as they will be once a transaction with these records has committed. */
  synchronized StreamRun committedWith(Volume more) {
    Volume total = committed.plus(more);
    Long start = startedAt;
    long nanos = start == null ? 0 : (endedAt == null ? System.nanoTime() : endedAt) - start;
    Duration time = Duration.ofNanos(Math.max(0, nanos));
    return new StreamRun(
        stream.toString(), status, total.records(), total.bytes(), time, misfits, doubts());
  }
}
