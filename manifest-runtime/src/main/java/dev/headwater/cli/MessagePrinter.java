package dev.headwater.cli;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.failure.Cancelled;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.MessageWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Prints the messages of all threads. Records leave soon after their page ends. A slow reader
 * blocks the callers, and an output that is closed or full makes them throw {@link Cancelled}.
 */
final class MessagePrinter implements MessageListener.Receiver {
  private final MessageWriter writer;
  private final Executor afterPage;
  private boolean flushAwaited;
  private boolean closed;
  private @Nullable IOException refusal;

  /**
   * Makes a printer.
   *
   * @param afterPage writes a page's last records; if it waits a moment, small pages share a write
   */
  MessagePrinter(OutputStream output, Executor afterPage) {
    this.writer = new MessageWriter(output);
    this.afterPage = afterPage;
  }

  @Override
  public synchronized void accept(Message message) {
    requireOpen();
    try {
      writer.write(message);
    } catch (IOException refused) {
      refuse(refused);
      throw new Cancelled();
    }
  }

  @Override
  public synchronized void pageEnded() {
    requireOpen();
    if (!flushAwaited && writer.holdsRecords()) {
      flushAwaited = true;
      afterPage.execute(this::flush);
    }
  }

  /** Why the output took no more, or null if it took everything. */
  synchronized @Nullable IOException refusal() {
    return refusal;
  }

  /** Waits for the line being written, and lets no other start. */
  synchronized void close() {
    closed = true;
  }

  private synchronized void flush() {
    flushAwaited = false;
    try {
      if (!closed && writer.holdsRecords()) {
        writer.flush();
      }
    } catch (IOException refused) {
      refuse(refused);
    }
  }

  private void refuse(IOException refused) {
    refusal = refused;
    closed = true;
  }

  private void requireOpen() {
    if (closed) {
      throw new Cancelled();
    }
  }
}
