package dev.headwater.engine;

import dev.headwater.engine.ReadScheduler.LimitReached;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Status;
import dev.headwater.run.Doubt;
import dev.headwater.run.Limit;
import dev.headwater.run.Listener;
import dev.headwater.run.Run;
import dev.headwater.state.SliceProgress;
import dev.headwater.streams.OpenStream;
import dev.headwater.streams.RecordSink;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One stream's life in a read: its status, its records and its states. */
final class StreamRead {
  private final ReadScheduler scheduler;
  private final ReadRequest request;
  private final Listener listener;
  private final Run run;
  private final String name;
  private final OpenStream stream;
  private final Map<String, @Nullable Object> saved;
  private final Runnable onEnd;
  // The listing of the slices counts as one, so the stream cannot end before that has.
  private final AtomicInteger unfinished = new AtomicInteger(1);
  private volatile boolean running;
  private volatile boolean failed;
  private final Set<Limit> limitsReached = new HashSet<>();
  private long slices;
  private long expected;

  StreamRead(
      ReadScheduler scheduler, Run run, ReadRequest request, ReadPlan.Entry entry, Runnable onEnd) {
    this.scheduler = scheduler;
    this.request = request;
    this.listener = run.listener();
    this.run = run;
    this.name = entry.name();
    this.stream = entry.stream();
    this.saved = entry.saved();
    this.onEnd = onEnd;
  }

  void listSlices() {
    listener.status(name, Status.STARTED);
    attempt(() -> stream.cursor().forEachSlice(this::submit, this::checkpoint));
  }

  private void checkpoint(Map<String, @Nullable Object> state) {
    if (refusedDoubts().isEmpty()) {
      listener.state(name, state);
    }
  }

  private List<Doubt> refusedDoubts() {
    return request.strict() ? run.doubts().about(name) : List.of();
  }

  private void submit(SliceProgress slice) {
    scheduler.checkLimits();
    if (++slices > request.limits().slices()) {
      throw new LimitReached(new Limit(Limit.Kind.SLICES, request.limits().slices()));
    }
    unfinished.incrementAndGet();
    scheduler.submit(() -> attempt(() -> stream.read(slice, new Sink())));
  }

  /** A slice that fails leaves the others to go on. The cursor keeps the state from passing it. */
  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (LimitReached reached) {
      Limit limit = reached.limit();
      if (limitsReached.add(limit)) {
        scheduler.noteLimit(name, limit);
      }
    } catch (Cancelled cancelled) {
      throw cancelled;
    } catch (RuntimeException thrown) {
      failed = true;
      scheduler.fail(name, thrown);
    }
    if (unfinished.decrementAndGet() == 0) {
      end();
    }
  }

  private void end() {
    boolean cut = !limitsReached.isEmpty();
    run.doubts().settle(name);
    List<Doubt> refused = refusedDoubts();
    for (Doubt doubt : refused) {
      failed = true;
      scheduler.fail(name, Failure.system(doubt.location(), doubt.reason()));
    }
    if (!cut) {
      // From any later state, the next read would pass without the rows in doubt.
      listener.state(name, refused.isEmpty() ? stream.state() : saved);
    }
    listener.status(name, failed || cut ? Status.INCOMPLETE : Status.COMPLETE);
    onEnd.run();
  }

  private final class Sink implements RecordSink {
    private long pages;
    private long sinceCheckpoint;
    private long checkpointedAt = run.ticker().nanos();

    @Override
    public boolean isLimited() {
      return request.limits().limitsAnything();
    }

    @Override
    public boolean isCheckpointDue() {
      // A limited read saves no page, so that no state speaks for a slice that it cut short.
      boolean due =
          !isLimited()
              && request
                  .checkpoints()
                  .hasPassed(sinceCheckpoint, run.ticker().since(checkpointedAt));
      if (due) {
        sinceCheckpoint = 0;
        checkpointedAt = run.ticker().nanos();
      }
      return due;
    }

    @Override
    public void expect(long records) {
      synchronized (StreamRead.this) {
        expected += records;
        listener.estimated(name, expected);
      }
    }

    @Override
    public void beforeRequest() {
      scheduler.checkLimits();
      if (++pages > request.limits().pagesPerSlice()) {
        throw new LimitReached(new Limit(Limit.Kind.PAGES, request.limits().pagesPerSlice()));
      }
    }

    @Override
    public void accept(Map<String, @Nullable Object> record) {
      scheduler.countRecord();
      sinceCheckpoint++;
      if (!running) {
        announceRunning();
      }
      listener.record(name, record);
    }
  }

  private synchronized void announceRunning() {
    if (!running) {
      listener.status(name, Status.RUNNING);
      running = true;
    }
  }
}
