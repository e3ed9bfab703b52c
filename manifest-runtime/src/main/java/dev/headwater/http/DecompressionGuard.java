package dev.headwater.http;

import dev.headwater.failure.Failure;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Watches one decompression, and refuses a bomb. What comes out may be of any size as long as it is
 * in proportion to what was received.
 */
public final class DecompressionGuard {
  private static final long ALWAYS_ALLOWED = 256L << 20;
  private static final int MAX_RATIO = 200;

  private final double earlierRatio;
  private long consumed;
  private long produced;

  /** Takes the ratio by which the layers around this one have already expanded the input. */
  DecompressionGuard(double earlierRatio) {
    this.earlierRatio = earlierRatio;
  }

  /** Wraps the compressed input. */
  public InputStream packed(InputStream source) {
    return new Counted(source) {
      @Override
      void count(int bytes) {
        consumed += bytes;
      }
    };
  }

  long consumed() {
    return consumed;
  }

  /** Receives decompressed bytes to their end, and leaves the stream open. */
  public Body receive(InputStream unpacked, @Nullable Charset declared) throws IOException {
    return receive(unpacked, declared, 0);
  }

  Body receive(InputStream unpacked, @Nullable Charset declared, long expectedSize)
      throws IOException {
    Spool bytes =
        Spool.fill(
            new Counted(unpacked) {
              @Override
              void count(int bytes) {
                produced += bytes;
                if (produced > ALWAYS_ALLOWED && ratio() > MAX_RATIO) {
                  throw refusal();
                }
              }
            },
            expectedSize);
    return new Body(bytes, declared, ratio());
  }

  private double ratio() {
    return earlierRatio * Math.max(1, (double) produced / Math.max(1, consumed));
  }

  private static Failure refusal() {
    return Failure.system(
        null,
        "a response decompresses to more than %s MiB and more than %s times its size, which is taken for a decompression bomb; ask the API for less at a time"
            .formatted(ALWAYS_ALLOWED >> 20, MAX_RATIO));
  }

  private abstract static class Counted extends FilterInputStream {
    Counted(InputStream source) {
      super(source);
    }

    abstract void count(int bytes);

    @Override
    public int read() throws IOException {
      int next = in.read();
      count(next < 0 ? 0 : 1);
      return next;
    }

    @Override
    public int read(byte[] target, int start, int limit) throws IOException {
      int length = in.read(target, start, limit);
      count(Math.max(0, length));
      return length;
    }
  }
}
