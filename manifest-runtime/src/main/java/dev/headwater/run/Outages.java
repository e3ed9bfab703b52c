package dev.headwater.run;

import dev.headwater.http.Request;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The servers that stayed down through all of a request's retries, and have not come back. Only an
 * impatient run notes them, since in any other each slice must get its own retries.
 */
public final class Outages {
  private static final Set<Integer> GATEWAY_STATUSES = Set.of(502, 503, 504);

  private final boolean impatient;
  private final Set<String> down = ConcurrentHashMap.newKeySet();

  Outages(boolean impatient) {
    this.impatient = impatient;
  }

  /** Whether a status is how a gateway says that the server behind it is down. */
  public static boolean meansDown(int status) {
    return GATEWAY_STATUSES.contains(status);
  }

  void answered(Request request, int status) {
    if (!down.isEmpty() && !meansDown(status)) {
      down.remove(serverOf(request));
    }
  }

  public void gaveUp(Request request) {
    if (impatient) {
      down.add(serverOf(request));
    }
  }

  public boolean isDown(Request request) {
    return down.contains(serverOf(request));
  }

  private static String serverOf(Request request) {
    return request.url().host() + ":" + request.url().port();
  }
}
