package dev.headwater.streams;

import dev.headwater.requests.Answer;
import dev.headwater.retry.Action;
import dev.headwater.run.Daemons;
import dev.headwater.run.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one page that is being fetched while the page before it is written. */
final class ReadAhead {
  // A smaller page is written in no time, and two larger ones for each worker take too much memory.
  private static final long SMALLEST_TO_OVERLAP = 64 << 10;
  private static final long LARGEST_TO_OVERLAP = 2 << 20;

  // Made on first use: most reads have no page that is worth it.
  private static final class Threads {
    static final Executor POOL =
        Executors.newCachedThreadPool(Daemons.named("headwater-read-ahead"));
  }

  private @Nullable CompletableFuture<Fetched> pending;

  /**
   * An answer.
   *
   * @param scan what it holds, if that is extracted at once by the first thread to ask
   */
  record Fetched(Answer answer, @Nullable Memo<PageContent.Scanned> scan) {}

  static boolean suits(Answer answer) {
    long size = answer.response().body().bytes().size();
    return size >= SMALLEST_TO_OVERLAP
        && size <= LARGEST_TO_OVERLAP
        && answer.action() == Action.SUCCESS
        && answer.response().isOk();
  }

  void start(Supplier<Fetched> fetch) {
    CompletableFuture<Fetched> page = new CompletableFuture<>();
    pending = page;
    Threads.POOL.execute(() -> fetchAndScan(fetch, page));
  }

  /**
   * The page is handed over before its scan, so that the one after it can be asked for meanwhile.
   */
  private static void fetchAndScan(Supplier<Fetched> fetch, CompletableFuture<Fetched> page) {
    try {
      Fetched fetched = fetch.get();
      page.complete(fetched);
      if (fetched.scan() != null) {
        fetched.scan().computeOnce();
      }
    } catch (RuntimeException | Error failed) {
      // A scan that failed is tried again by whoever takes the page.
      page.completeExceptionally(failed);
    }
  }

  /** Waits for the page that was started. Null if none was. */
  @Nullable Fetched take() {
    CompletableFuture<Fetched> page = pending;
    if (page == null) {
      return null;
    }
    Fetched fetched = Futures.resultOf(page);
    pending = null;
    return fetched;
  }

  /**
   * Drops a page that will not be read. It is not interrupted, which would close the response cache
   * for all streams.
   *
   * @param wait whether to let it end first, so that its retries do not outlive the stream
   */
  void discard(boolean wait) {
    if (pending == null) {
      return;
    }
    CompletableFuture<Void> closed = pending.thenAccept(page -> page.answer().close());
    if (wait) {
      Futures.resultOf(closed.exceptionally(ofNoConsequence -> null));
    }
  }
}
