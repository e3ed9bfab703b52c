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

  synchronized long size() {
    return size;
  }

  /** Returns where the bytes start. Only the source's own failure is an {@code IOException}. */
  public synchronized long append(InputStream source) throws IOException {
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
    return start;
  }

  public InputStream read(long offset, long length) {
    return new InputStream() {
      private long position = offset;

      @Override
      public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] target, int start, int limit) {
        int wanted = (int) Math.min(limit, offset + length - position);
        if (wanted == 0) {
          return limit == 0 ? 0 : -1;
        }
        try {
          int count = channel.read(ByteBuffer.wrap(target, start, wanted), position);
          position += count;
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
