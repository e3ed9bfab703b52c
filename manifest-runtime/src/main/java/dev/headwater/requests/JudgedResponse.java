package dev.headwater.requests;

import dev.headwater.http.Response;
import dev.headwater.retry.Action;

/**
 * A response that is neither retried nor a failure. The receiver closes it.
 *
 * @param action {@code SUCCESS}, {@code IGNORE} or {@code RESET_PAGINATION}
 */
public record JudgedResponse(Response response, Action action) implements AutoCloseable {
  @Override
  public void close() {
    response.close();
  }
}
