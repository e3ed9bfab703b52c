package dev.headwater.tools.draft;

import dev.headwater.run.Exchange;

/**
 * A request that a draft has sent. The exchange is not masked, and its response is open only while
 * the listener runs.
 *
 * @param number 0 for the user's own request, then 1 and up
 * @param purpose what it was to find out, such as "Page 2, with page=2"
 */
public record Probe(int number, String purpose, Exchange exchange) {
  /** The purpose of the request that the probes vary. */
  public static final String OWN_REQUEST = "Your request";
}
