package dev.headwater.airbyte;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.FileRecord;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.value.JsonBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run's events as protocol messages, one a line. Records are batched until after their
 * page ends, and everything else leaves at once. A slow reader blocks the callers, and an output
 * that is closed or full makes them throw {@link Cancelled}.
 */
public final class ProtocolWriter implements Listener, AutoCloseable {
  // With its last record, a batch still fits a pipe's 64 KB, so one write wakes the reader once.
  private static final int BATCH_BYTES = 56 << 10;
  private static final byte[] NOTHING = {};
  private static final byte[] LINE_END = {'\n'};

  private final OutputStream output;
  private final Clock clock;
  private final boolean debug;
  private final Executor afterPage;
  private final JsonBuffer batch = new JsonBuffer(2 * BATCH_BYTES);
  private final Map<String, Records> streams = new HashMap<>();
  private long stampedAt = Long.MIN_VALUE;
  private byte[] recordEnd = NOTHING;
  private boolean flushAwaited;
  private boolean closed;
  private @Nullable IOException refusal;

  /** Makes a writer whose records leave as their page ends. */
  public ProtocolWriter(OutputStream output, Clock clock, boolean debug) {
    this(output, clock, debug, Runnable::run);
  }

  /**
   * Makes a writer.
   *
   * @param clock the real time, for {@code emitted_at}
   * @param debug whether to write DEBUG logs
   * @param afterPage writes a page's last records; if it waits a moment, small pages share a write
   */
  public ProtocolWriter(OutputStream output, Clock clock, boolean debug, Executor afterPage) {
    this.output = output;
    this.clock = clock;
    this.debug = debug;
    this.afterPage = afterPage;
  }

  public synchronized void write(Map<String, @Nullable Object> message) {
    append(NOTHING, message, LINE_END);
    flush();
  }

  @Override
  public synchronized void record(String stream, Map<String, @Nullable Object> data) {
    long now = clock.millis();
    Records records = streams.computeIfAbsent(stream, Records::new);
    if (data instanceof FileRecord file) {
      append(NOTHING, Messages.fileRecord(stream, file, now), LINE_END);
    } else {
      if (now != stampedAt) {
        stampedAt = now;
        recordEnd = Messages.recordEnd(now);
      }
      append(records.start, data, recordEnd);
    }
    records.sinceState++;
    if (batch.size() >= BATCH_BYTES) {
      flush();
    }
  }

  @Override
  public synchronized void pageRead(Origin origin, long extracted, long kept) {
    if (closed) {
      throw new Cancelled();
    } else if (!flushAwaited && batch.size() > 0) {
      flushAwaited = true;
      afterPage.execute(this::flushAfterPage);
    }
  }

  private synchronized void flushAfterPage() {
    flushAwaited = false;
    flush();
  }

  @Override
  public synchronized void state(String stream, Map<String, @Nullable Object> state) {
    Records covered = streams.remove(stream);
    write(Messages.state(stream, state, covered == null ? 0 : covered.sinceState));
  }

  @Override
  public void log(Level level, String message) {
    if (debug || level != Level.DEBUG) {
      write(Messages.log(level, message));
    }
  }

  @Override
  public void status(String stream, Status status) {
    if (!stream.isEmpty()) {
      write(Messages.status(stream, status, clock.millis()));
    }
  }

  @Override
  public void estimated(String stream, long records) {
    write(Messages.estimate(stream, records, clock.millis()));
  }

  @Override
  public void limitReached(String stream, String limit) {
    log(Level.INFO, "Stopped reading " + stream + " at the limit of " + limit);
  }

  @Override
  public void configChanged(Map<String, @Nullable Object> config) {
    write(Messages.control(config, clock.millis()));
  }

  @Override
  public void failed(String stream, Problem problem) {
    write(Messages.error(stream, problem, clock.millis()));
  }

  /** Why the output took no more, or null if it took everything. */
  public synchronized @Nullable IOException refusal() {
    return refusal;
  }

  /** Waits for the line being written, and lets no other start. */
  @Override
  public synchronized void close() {
    closed = true;
  }

  private void append(byte[] before, Map<String, @Nullable Object> value, byte[] after) {
    if (closed) {
      throw new Cancelled();
    }
    int wholeLines = batch.size();
    try {
      batch.write(before);
      batch.value(value);
      batch.write(after);
      wholeLines = batch.size();
    } catch (IOException unwritable) {
      throw Failure.system(null, "a message cannot be written as JSON: " + unwritable.getMessage());
    } finally {
      if (batch.size() != wholeLines) {
        batch.truncate(wholeLines);
      }
    }
  }

  private void flush() {
    if (batch.size() == 0) {
      return;
    }
    try {
      if (!closed) {
        batch.drainTo(output);
        output.flush();
      }
    } catch (IOException refused) {
      refusal = refused;
      closed = true;
    }
    if (closed) {
      throw new Cancelled();
    }
  }

  /** One stream's records. */
  private static final class Records {
    private final byte[] start;
    private long sinceState;

    Records(String stream) {
      start = Messages.recordStart(stream);
    }
  }
}
