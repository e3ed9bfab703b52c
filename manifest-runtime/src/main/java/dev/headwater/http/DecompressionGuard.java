package dev.headwater.http;

import dev.headwater.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.apache.commons.io.input.ProxyInputStream;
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
    return new ProxyInputStream(source) {
      @Override
      protected void afterRead(int count) {
        consumed += Math.max(0, count);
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
    InputStream watched =
        new ProxyInputStream(unpacked) {
          @Override
          protected void afterRead(int count) {
            produced += Math.max(0, count);
            if (produced > ALWAYS_ALLOWED && ratio() > MAX_RATIO) {
              throw Failure.system(
                  null,
                  "a response decompresses to more than %s MiB and more than %s times its size, which is taken for a decompression bomb; ask the API for less at a time"
                      .formatted(ALWAYS_ALLOWED >> 20, MAX_RATIO));
            }
          }
        };
    return new Body(Spool.fill(watched, expectedSize), declared, ratio());
  }

  private double ratio() {
    return earlierRatio * Math.max(1, (double) produced / Math.max(1, consumed));
  }
}
