package dev.headwater.server.reads;

import dev.headwater.http.Response;
import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.server.runs.ActiveRun;

/**
 * Has runs take turns at a large response, until its first record is measured. All of it may be one
 * record, which is on the heap before room for it can be refused. This must be the last listener,
 * so that no run waits for its browser during a turn.
 */
record DecodingTurn(ActiveRun run) implements Listener {
  // Small, since a body may be compressed.
  private static final int LARGE_RESPONSE = 256 << 10;

  @Override
  public void exchanged(Origin origin, Exchange exchange) {
    Response response = exchange.response();
    long bytes = response == null || !response.isOk() ? 0 : response.body().bytes().size();
    if (bytes > LARGE_RESPONSE) {
      run.awaitDecodingTurn(bytes);
    }
  }

  @Override
  public void pageRead(Origin origin, long extracted, long kept) {
    run.endDecodingTurn();
  }

  @Override
  public void sliceStarted(Origin origin) {
    run.endDecodingTurn();
  }
}
