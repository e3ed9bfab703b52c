package dev.headwater.tools.draft;

import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.http.Spool;
import dev.headwater.run.Exchange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;

/** Keeps requests from a listener until it is known which of their values it must mask. */
final class HeldProbes implements Consumer<Probe> {
  private final Consumer<Probe> listener;
  private final List<Probe> held = new ArrayList<>();
  private boolean holding;

  HeldProbes(Consumer<Probe> listener, boolean holding) {
    this.listener = listener;
    this.holding = holding;
  }

  @Override
  public synchronized void accept(Probe probe) {
    if (holding) {
      held.add(new Probe(probe.number(), probe.purpose(), lasting(probe.exchange())));
    } else {
      listener.accept(probe);
    }
  }

  synchronized void release() {
    holding = false;
    held.forEach(listener);
    held.clear();
  }

  /** A response is closed after its event, so its body is copied. */
  private static Exchange lasting(Exchange exchange) {
    Response response = exchange.response();
    if (response == null) {
      return exchange;
    }
    byte[] bytes =
        Uncheck.get(
            () -> response.body().bytes().open().readNBytes(ProbeTransport.MAX_RESPONSE_MB << 20));
    Body body = new Body(Spool.of(bytes), Body.charsetOf(response.headers()));
    return new Exchange(
        exchange.request(),
        new Response(response.request(), response.status(), response.headers(), body),
        exchange.problem(),
        exchange.elapsed());
  }
}
