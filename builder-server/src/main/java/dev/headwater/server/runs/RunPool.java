package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.guard.ServerSettings;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.server.workspace.RunFiles;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Starts runs on the server's executor, and bounds their number and their time. */
@Singleton
public final class RunPool {
  // What a run may hold at once: a response, its text as shown, and the events on their way out.
  private static final long HEAP_PER_RUN = 24 << 20;
  private static final long MAX_RUNS =
      Math.max(2, Math.min(32, Runtime.getRuntime().maxMemory() / HEAP_PER_RUN));

  private final ServerSettings settings;
  private final RunFiles files;
  private final OutboundCheck outbound;
  private final ScheduledExecutorService executor;
  private final Map<String, ActiveRun> active = new ConcurrentHashMap<>();
  private final RecordMemory memory = new RecordMemory();

  RunPool(
      ServerSettings settings,
      RunFiles files,
      OutboundCheck outbound,
      ScheduledExecutorService executor) {
    this.settings = settings;
    this.files = files;
    this.outbound = outbound;
    this.executor = executor;
  }

  /** The run counts, and its time runs, until it is closed. */
  public synchronized ActiveRun start() {
    if (active.size() >= MAX_RUNS) {
      throw new ApiException(
          ErrorCode.BUSY,
          MAX_RUNS
              + " runs are under way, which is the most at once. Wait for one, or cancel one.");
    }
    String id = UUID.randomUUID().toString();
    long seconds = settings.runTimeLimit().toSeconds();
    String limit = "the run was stopped at the server's limit of " + seconds + " s";
    RunTimeLimit time =
        new RunTimeLimit(
            settings.runTimeLimit(), executor, () -> ifActive(id, late -> late.stop(limit)));
    ActiveRun run =
        new ActiveRun(
            id,
            files.downloads(id),
            outbound,
            time,
            memory,
            () -> {
              time.close();
              active.remove(id);
              memory.close(id);
              files.deleteDownloads(id);
            });
    active.put(id, run);
    memory.open(id);
    return run;
  }

  /** A run that has ended needs no cancelling, so an unknown id is no error. */
  public void cancel(String id) {
    ifActive(id, ActiveRun::cancel);
  }

  /**
   * Does work whose events are few and small in the background. Closing the connection cancels it.
   */
  public <E> Multi<E> stream(BiConsumer<ActiveRun, Consumer<E>> work) {
    return stream(event -> 0, work);
  }

  /** The same for large events, whose size in characters makes the work wait for the browser. */
  public <E> Multi<E> stream(ToLongFunction<E> size, BiConsumer<ActiveRun, Consumer<E>> work) {
    ActiveRun run = start();
    EventQueue<E> queue = new EventQueue<>(size);
    run.onCancel(queue::stopWaiting);
    executor.execute(
        () -> {
          try {
            work.accept(run, queue::add);
          } finally {
            queue.complete();
          }
        });
    return queue.events().onCancellation().invoke(run::cancel);
  }

  /** As {@link #stream}, for work that has one result. */
  public <T> Uni<T> call(ManifestFile file, Function<ActiveRun, T> work) {
    ActiveRun run = start();
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(
            () -> {
              try (run) {
                run.enter();
                return work.apply(run);
              } catch (Failure refused) {
                throw ApiException.invalid(file.messageOf(refused));
              } catch (Cancelled stopped) {
                throw ApiException.invalid(
                    "This did not finish: "
                        + requireNonNullElse(run.exceededLimit(), "it was cancelled")
                        + ".");
              }
            },
            executor);
    return Uni.createFrom().completionStage(result).onCancellation().invoke(run::cancel);
  }

  /** The executor would otherwise wait for each run before the server exits. */
  void cancelAll(@Observes ShutdownEvent unused) {
    active.values().forEach(ActiveRun::cancel);
  }

  // Synchronized, so that a deadline cannot pass unnoticed while its run is being started.
  private synchronized void ifActive(String id, Consumer<ActiveRun> action) {
    ActiveRun run = active.get(id);
    if (run != null) {
      action.accept(run);
    }
  }
}
