package dev.headwater.run;

import dev.headwater.http.Transport;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Keeps all streams together to the manifest's limits on requests and on asynchronous jobs. */
public final class Throttle {
  static final Throttle NONE =
      new Throttle(Integer.MAX_VALUE, Integer.MAX_VALUE, UnaryOperator.identity());

  // Parents are read beside the workers, so the workers' number alone would not keep the cap.
  private final Semaphore requests;
  private final Semaphore jobs;
  private final UnaryOperator<Transport> budget;

  /** The budget holds requests back for the API's rate limits. */
  public Throttle(int maxRequests, int maxJobs, UnaryOperator<Transport> budget) {
    this.requests = new Semaphore(maxRequests);
    this.jobs = new Semaphore(maxJobs, true);
    this.budget = budget;
  }

  public Transport apply(Transport transport) {
    return budget.apply(
        request -> {
          Threads.acquire(requests);
          try {
            return transport.send(request);
          } finally {
            requests.release();
          }
        });
  }

  public <T> T runJob(Supplier<T> job) {
    Threads.acquire(jobs);
    try {
      return job.get();
    } finally {
      jobs.release();
    }
  }
}
