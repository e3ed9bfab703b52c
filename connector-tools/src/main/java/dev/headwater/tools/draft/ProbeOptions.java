package dev.headwater.tools.draft;

import dev.headwater.failure.Failure;

/**
 * How far a draft may go to test its proposals.
 *
 * @param maxProbes the requests that may follow the first one; 0 turns probing off
 * @param repeatPost whether the user agrees to repeat a POST that does not look like a query
 */
public record ProbeOptions(int maxProbes, boolean repeatPost) {
  public static final int MAX_PROBES = 25;
  public static final ProbeOptions DEFAULT = new ProbeOptions(MAX_PROBES, false);

  public ProbeOptions {
    if (maxProbes < 0 || maxProbes > MAX_PROBES) {
      throw Failure.config(
          null,
          "The number of probes must be from 0 to " + MAX_PROBES + ", not " + maxProbes + ".");
    }
  }
}
