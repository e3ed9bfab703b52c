package dev.headwater.engine;

import dev.headwater.failure.Cancelled;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.Status;
import dev.headwater.run.Limit;
import dev.headwater.run.Problem;
import dev.headwater.run.Run;
import dev.headwater.run.Threads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;

/**
 * Schedules one read. Streams start in order. Some threads list their slices, reading parents as
 * they go, and a pool of workers reads the slices.
 */
final class ReadScheduler {
  // A parent may run this far ahead of its children, since page tokens can expire while they wait.
  private static final int MAX_WAITING_SLICES = 10_000;
  private static final ThreadFactory THREADS = Threads.daemons("headwater-read");

  private final Run run;
  private final Limits limits;
  private final ReadRequest request;
  private final boolean oneAtATime;
  private final ExecutorService listers = Executors.newCachedThreadPool(THREADS);
  private final ExecutorService workers;
  private final Semaphore listerSlots;
  private final Semaphore waitingSlots = new Semaphore(MAX_WAITING_SLICES);
  private final Map<String, Semaphore> groups = new HashMap<>();
  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
  private final Set<String> failed = Collections.synchronizedSet(new LinkedHashSet<>());
  private long emitted;
  private boolean limited;

  ReadScheduler(Run run, int concurrency, ReadRequest request) {
    this.run = run;
    this.limits = request.limits();
    this.request = request;
    this.oneAtATime = limits.limitsAnything();
    this.workers = Executors.newFixedThreadPool(concurrency, THREADS);
    this.listerSlots = new Semaphore(Math.max(1, concurrency / 2));
  }

  Outcome run(ReadPlan plan) {
    listers.execute(() -> guarded(() -> outcome.complete(readAll(plan))));
    try {
      return outcome.get();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return Outcome.CANCELLED;
    } catch (ExecutionException broken) {
      throw new IllegalStateException(broken.getCause());
    } finally {
      outcome.complete(Outcome.CANCELLED);
      listers.shutdownNow();
      workers.shutdownNow();
    }
  }

  private Outcome readAll(ReadPlan plan) {
    plan.unknown()
        .forEach(
            (name, reason) -> {
              run.log(Level.WARN, "Skipping a stream of the catalog: " + reason);
              run.listener().status(name, Status.INCOMPLETE);
            });
    plan.unsupported()
        .forEach(
            (name, failure) -> {
              run.listener().status(name, Status.STARTED);
              fail(name, failure);
              run.listener().status(name, Status.INCOMPLETE);
            });
    Semaphore ended = new Semaphore(0);
    for (ReadPlan.Entry entry : plan.entries()) {
      start(entry, ended);
    }
    plan.entries().forEach(entry -> Threads.acquire(ended));

    if (!failed.isEmpty()) {
      run.log(Level.ERROR, "These streams did not finish: " + String.join(", ", failed));
      return Outcome.FAILED;
    }
    return limited ? Outcome.LIMITED : Outcome.COMPLETE;
  }

  private void start(ReadPlan.Entry entry, Semaphore ended) {
    List<Semaphore> held = new ArrayList<>();
    for (String group : entry.groups()) {
      held.add(groups.computeIfAbsent(group, unused -> new Semaphore(1)));
    }
    held.forEach(Threads::acquire);
    held.add(ended);
    StreamRead stream =
        new StreamRead(this, run, request, entry, () -> held.forEach(Semaphore::release));
    if (!oneAtATime) {
      execute(listers, listerSlots, stream::listSlices);
    } else if (emitted < limits.records()) {
      stream.listSlices();
    } else {
      noteLimit(entry.name(), recordLimit());
      held.forEach(Semaphore::release);
    }
  }

  /** Has a slice read, now or by a worker. It blocks while too many are waiting. */
  void submit(Runnable slice) {
    if (oneAtATime) {
      slice.run();
    } else {
      execute(workers, waitingSlots, slice);
    }
  }

  /** Throws if the read may take no further step. */
  void checkLimits() {
    if (outcome.isDone()) {
      throw new Cancelled();
    }
    if (emitted >= limits.records()) {
      throw new LimitReached(recordLimit());
    }
  }

  private Limit recordLimit() {
    return new Limit(Limit.Kind.RECORDS, limits.records());
  }

  void noteLimit(String stream, Limit limit) {
    limited = true;
    run.listener().limitReached(stream, limit);
  }

  void countRecord() {
    checkLimits();
    if (oneAtATime) {
      emitted++;
    }
  }

  void fail(String stream, Throwable thrown) {
    if (outcome.isDone()) {
      throw new Cancelled();
    }
    failed.add(stream);
    run.listener().failed(stream, Problem.of(thrown, run.secrets()));
  }

  private void execute(ExecutorService pool, Semaphore slots, Runnable task) {
    Threads.awaitPeer(slots);
    try {
      pool.execute(
          () -> {
            guarded(task);
            slots.release();
          });
    } catch (RejectedExecutionException shutDown) {
      throw new Cancelled();
    }
  }

  /** Whatever escapes a thread ends the whole read, so that nobody waits for it forever. */
  private void guarded(Runnable task) {
    try {
      task.run();
    } catch (Cancelled cancelled) {
      outcome.complete(Outcome.CANCELLED);
    } catch (RuntimeException | Error broken) {
      outcome.completeExceptionally(broken);
    }
  }

  /** Unwinds a slice or a stream that a limit has cut short. */
  static final class LimitReached extends RuntimeException {
    private final transient Limit limit;

    LimitReached(Limit limit) {
      super(limit.toString(), null, false, false);
      this.limit = limit;
    }

    Limit limit() {
      return limit;
    }
  }
}
