package dev.headwater.http;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.commons.compress.utils.BoundedArchiveInputStream;
import org.apache.commons.io.function.Uncheck;

/** An append-only file that the system removes however the process ends. */
public final class TempFile implements AutoCloseable {
  private final FileChannel channel;
  private long size;

  private TempFile(FileChannel channel) {
    this.channel = channel;
  }

  public static TempFile create() {
    try {
      return new TempFile(
          FileChannel.open(
              Files.createTempFile("headwater", ".spool"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE));
    } catch (IOException failed) {
      throw diskFailure(failed);
    }
  }

  /** Adds a copy of the bytes, which is valid until this file is closed. */
  public synchronized Spool append(Spool bytes) {
    long start = size;
    return new Spool.InFile(this, start, Uncheck.getAsLong(() -> write(bytes.open())), false);
  }

  /** Returns how many bytes it added. Only the source's own failure is an {@code IOException}. */
  synchronized long write(InputStream source) throws IOException {
    long start = size;
    byte[] chunk = new byte[1 << 16];
    for (int count = source.read(chunk); count >= 0; count = source.read(chunk)) {
      ByteBuffer pending = ByteBuffer.wrap(chunk, 0, count);
      try {
        while (pending.hasRemaining()) {
          size += channel.write(pending, size);
        }
      } catch (IOException failed) {
        throw diskFailure(failed);
      }
    }
    return size - start;
  }

  InputStream read(long offset, long length) {
    return new BoundedArchiveInputStream(offset, length) {
      @Override
      protected int read(long position, ByteBuffer target) {
        try {
          int count = channel.read(target, position);
          target.flip();
          return count;
        } catch (IOException failed) {
          throw diskFailure(failed);
        }
      }
    };
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException failed) {
      throw diskFailure(failed);
    }
  }

  private static RuntimeException diskFailure(IOException cause) {
    if (cause instanceof ClosedByInterruptException) {
      return new Cancelled();
    }
    return Failure.system(
        null,
        "cannot keep a response in %s (%s); free space there, or set -Djava.io.tmpdir"
            .formatted(System.getProperty("java.io.tmpdir"), cause));
  }
}
