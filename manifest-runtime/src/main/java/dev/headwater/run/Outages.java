package dev.headwater.run;

import dev.headwater.http.Request;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The servers that stayed down through all of a request's retries, and have not come back. */
public final class Outages {
  private static final Set<Integer> GATEWAY_STATUSES = Set.of(502, 503, 504);

  private final Set<String> everUp = new HashSet<>();
  private final Map<String, Set<String>> streamsGivenUp = new HashMap<>();

  Outages() {}

  /** Whether a status is how a gateway says that the server behind it is down. */
  public static boolean meansDown(int status) {
    return GATEWAY_STATUSES.contains(status);
  }

  synchronized void answered(Request request, int status) {
    if (!meansDown(status)) {
      String server = serverOf(request);
      everUp.add(server);
      streamsGivenUp.remove(server);
    }
  }

  public synchronized void gaveUp(Origin origin, Request request) {
    streamsGivenUp
        .computeIfAbsent(serverOf(request), unused -> new HashSet<>())
        .add(origin.stream());
  }

  /**
   * Whether it is no use to wait for the server again. One that was up earlier in the run may soon
   * be back, so each stream that has not failed yet still waits for it.
   */
  public synchronized boolean isDown(Origin origin, Request request) {
    String server = serverOf(request);
    Set<String> streams = streamsGivenUp.get(server);
    return streams != null && (streams.contains(origin.stream()) || !everUp.contains(server));
  }

  private static String serverOf(Request request) {
    return request.url().host() + ":" + request.url().port();
  }
}
