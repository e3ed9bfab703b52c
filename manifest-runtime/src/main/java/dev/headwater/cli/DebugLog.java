package dev.headwater.cli;

import dev.headwater.http.Response;
import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Json;

/** Turns what the engine does into DEBUG logs. Bodies and headers are left out. */
record DebugLog(Listener target, Secrets secrets) implements Listener {
  @Override
  public void sliceStarted(Origin origin) {
    write(origin, "reading the slice " + Json.print(origin.slice()));
  }

  @Override
  public void exchanged(Origin origin, Exchange exchange) {
    Response response = exchange.response();
    String result =
        response == null
            ? exchange.problem()
            : response.status() + ", " + response.body().bytes().size() + " bytes";
    write(
        origin,
        exchange.request() + " -> " + result + ", " + exchange.elapsed().toMillis() + " ms");
  }

  @Override
  public void pageRead(Origin origin, long extracted, long kept) {
    write(origin, "the page had " + extracted + " records, " + kept + " kept");
  }

  @Override
  public void pagingStopped(Origin origin, String reason) {
    write(origin, "paging stopped: " + reason);
  }

  private void write(Origin origin, String message) {
    target.log(Level.DEBUG, secrets.mask(origin.reading() + ": " + message));
  }
}
