package dev.headwater.state;

import dev.headwater.run.Slice;
import java.time.OffsetDateTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The windows of one partition, and how far they are read. Its cursor is the newest record of the
 * windows that have finished without a gap before them, and never passes an unfinished one or the
 * read's end.
 */
final class PartitionWindows {
  private final Timeline timeline;
  private final Map<String, @Nullable Object> otherKeys;
  private final @Nullable OffsetDateTime savedCursor;
  private final OffsetDateTime resume;
  private final Deque<WindowProgress> open = new ArrayDeque<>();
  private @Nullable InterruptedWindow interrupted;
  private OffsetDateTime newest;
  private @Nullable OffsetDateTime unreadFrom;
  private @Nullable OffsetDateTime newestRecord;
  private volatile @Nullable OffsetDateTime ceiling;
  private boolean stalled;

  PartitionWindows(Timeline timeline, Map<String, @Nullable Object> saved) {
    this.timeline = timeline;
    otherKeys = new LinkedHashMap<>(saved.containsKey("state_type") ? Map.of() : saved);
    otherKeys.remove(PagePosition.KEY);
    savedCursor = timeline.savedIn(saved);
    resume = Times.later(timeline.start(), savedCursor);
    interrupted = timeline.interruptedIn(saved, resume);
    newest = resume;
    unreadFrom = resume;
    if (resume.isAfter(timeline.start())) {
      timeline.doubts().movedBefore();
    }
  }

  /**
   * Goes through the windows from the saved cursor, less the lookback, to the end.
   *
   * @param onProgress runs whenever the state may have changed
   */
  void forEachWindow(Slice partition, Consumer<SliceProgress> slices, Runnable onProgress) {
    OffsetDateTime now = timeline.now();
    OffsetDateTime declaredEnd = timeline.declaredEnd();
    OffsetDateTime end = timeline.end(now);
    ceiling = timeline.ceiling();
    Range range = new Range(timeline.lookBackFrom(resume), declaredEnd, now);
    timeline.announce(savedCursor, range.from());
    InterruptedWindow left = takeInterrupted(end);
    if (left != null) {
      // Rows may have arrived late in the pages already read, so what follows looks back over them.
      Range first = new Range(range.from(), declaredEnd, left.readAt());
      range =
          new Range(
              timeline.lookBackFrom(Times.earlier(left.end(), left.readAt())), declaredEnd, now);
      Timeline.Window next = timeline.firstWindow(range.from(), end);
      Timeline.Window window =
          new Timeline.Window(left.start(), left.end(), next == null ? null : next.start());
      slices.accept(add(new WindowProgress(partition, window, first, left, onProgress)));
    }
    Timeline.Window window = timeline.firstWindow(range.from(), end);
    if (window == null && left == null) {
      synchronized (this) {
        unreadFrom = null;
      }
    }
    while (window != null) {
      slices.accept(add(new WindowProgress(partition, window, range, null, onProgress)));
      window = window.nextStart() == null ? null : timeline.windowAt(window.nextStart(), end);
    }
  }

  synchronized boolean isDone() {
    return unreadFrom == null;
  }

  synchronized OffsetDateTime cursor() {
    return unreadFrom == null ? newest : Times.later(resume, Times.earlier(newest, unreadFrom));
  }

  /** The newest record that counts, or null if there has been none. */
  synchronized @Nullable OffsetDateTime newestRecord() {
    return newestRecord;
  }

  synchronized Map<String, @Nullable Object> state() {
    Map<String, @Nullable Object> state = new LinkedHashMap<>(otherKeys);
    String cursor = timeline.print(cursor());
    state.put(timeline.field(), cursor);
    InterruptedWindow reached = open.isEmpty() ? interrupted : open.getFirst().reached;
    if (reached != null && !stalled) {
      state.put(PagePosition.KEY, reached.write(cursor));
    }
    return state;
  }

  private synchronized @Nullable InterruptedWindow takeInterrupted(OffsetDateTime end) {
    InterruptedWindow left = interrupted;
    interrupted = null;
    return left == null || left.end().isAfter(end) ? null : left;
  }

  private synchronized WindowProgress add(WindowProgress progress) {
    open.addLast(progress);
    return progress;
  }

  private synchronized void close(WindowProgress finished) {
    finished.done = true;
    if (finished.latest != null) {
      // A row that is edited while it is listed shows a time beyond what was asked for.
      finished.latest = Times.earlier(finished.latest, ceiling);
      newestRecord = Times.later(finished.latest, newestRecord);
    }
    while (!open.isEmpty() && open.getFirst().done) {
      WindowProgress first = open.removeFirst();
      newest = stalled ? newest : Times.later(newest, first.latest);
      stalled |= !timeline.meetsNext(first.window);
      unreadFrom = first.window.nextStart();
    }
  }

  /**
   * What a window's records are measured against.
   *
   * @param now when the window was first asked for. No record after it moves the cursor
   */
  private record Range(
      OffsetDateTime from, @Nullable OffsetDateTime declaredEnd, OffsetDateTime now) {}

  /** Two records in a row, of which the second is the older. */
  private record Fall(OffsetDateTime from, OffsetDateTime to) {}

  private final class WindowProgress implements SliceProgress {
    private final Slice slice;
    private final Timeline.Window window;
    private final Range range;
    private final Runnable onProgress;
    private @Nullable OffsetDateTime latest;
    private volatile @Nullable InterruptedWindow reached;
    private @Nullable OffsetDateTime previous;
    private @Nullable Fall fall;
    private boolean done;

    WindowProgress(
        Slice partition,
        Timeline.Window window,
        Range range,
        @Nullable InterruptedWindow reached,
        Runnable onProgress) {
      this.slice = partition.withWindow(timeline.bounds(window.start(), window.end()));
      this.window = window;
      this.range = range;
      this.reached = reached;
      this.latest = reached == null ? null : reached.newest();
      this.onProgress = onProgress;
    }

    @Override
    public Slice slice() {
      return slice;
    }

    @Override
    public Position positionOf(Map<String, @Nullable Object> record) {
      OffsetDateTime time = timeline.timeOf(record);
      if (time != null && time.isBefore(range.from())) {
        return Position.BEFORE;
      }
      OffsetDateTime end = range.declaredEnd();
      return time != null && end != null && time.isAfter(end) ? Position.AFTER : Position.WITHIN;
    }

    // A record dated in the future would make the next read skip all that happens until then.
    @Override
    public void observe(Map<String, @Nullable Object> record) {
      OffsetDateTime time = timeline.timeOf(record);
      if (time == null) {
        return;
      }
      if (fall == null && previous != null && time.isBefore(previous)) {
        fall = new Fall(previous, time);
      }
      previous = time;
      if (!time.isAfter(range.now()) && (latest == null || time.isAfter(latest))) {
        latest = time;
      }
    }

    @Override
    public Slice remainder() {
      if (fall != null) {
        throw timeline.cannotSplit(fall.from(), fall.to());
      }
      // The next pass may begin a little earlier, as the format rounds down.
      previous = null;
      return latest == null ? slice : slice.withWindow(timeline.bounds(latest, window.end()));
    }

    @Override
    public @Nullable PagePosition savedPosition() {
      InterruptedWindow saved = reached;
      return saved == null ? null : saved.page();
    }

    @Override
    public void checkpoint(PagePosition position) {
      reached = new InterruptedWindow(window.start(), window.end(), range.now(), latest, position);
      onProgress.run();
    }

    @Override
    public void finish() {
      close(this);
      onProgress.run();
    }
  }
}
