package dev.headwater.http;

import dev.headwater.failure.Failure;
import java.io.InputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.ProxyInputStream;

/** Ends a download as soon as it is larger than its request allows. */
public record SizeLimit(long maxBytes) {
  /** Throws a failure if a response of this size is too large. */
  public void check(long bytes) {
    if (bytes > maxBytes) {
      throw Failure.config(
          null, "The response is larger than " + FileUtils.byteCountToDisplaySize(maxBytes) + ".");
    }
  }

  InputStream guard(InputStream wire) {
    return new ProxyInputStream(wire) {
      private long received;

      @Override
      protected void afterRead(int count) {
        received += Math.max(0, count);
        check(received);
      }
    };
  }
}
