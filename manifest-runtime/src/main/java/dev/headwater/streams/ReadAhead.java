package dev.headwater.streams;

import dev.headwater.decoding.ScanningDecoder;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.paging.PageResult;
import dev.headwater.records.DpathExtractor;
import dev.headwater.records.Extractor;
import dev.headwater.retry.Action;
import dev.headwater.run.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the next page on another thread while the records of this one are written. It is never
 * more than one page ahead, and asks only for the page that the paginator has chosen.
 */
final class ReadAhead implements PageFetcher {
  // A smaller page is written in no time, and two larger ones for each worker take too much memory.
  private static final long MIN_PAGE_BYTES = 64 << 10;
  private static final long MAX_PAGE_BYTES = 2 << 20;

  // Made on first use: most reads have no page that is worth it.
  private static final class Pool {
    static final Executor POOL =
        Executors.newCachedThreadPool(Threads.daemons("headwater-read-ahead"));
  }

  private final PageFetcher fetcher;
  private final Extractor extractor;
  private @Nullable CompletableFuture<FetchedPage> pending;

  private ReadAhead(PageFetcher fetcher, Extractor extractor) {
    this.fetcher = fetcher;
    this.extractor = extractor;
  }

  /** Wraps the fetcher if the next request can be known before a page's records are shaped. */
  static PageFetcher around(PageFetcher fetcher, PagedSlice slice) {
    SimpleRetriever retriever = slice.retriever();
    Extractor extractor = retriever.recordSelector().extractor();
    boolean nextPageIsCertain =
        !slice.sink().isLimited()
            && !slice.settings().isDataFeed()
            && retriever.paginator().pages()
            && !retriever.paginator().readsLastRecord()
            && retriever.paginationReset() == null
            && !retriever.requester().asksForProperties();
    // Only these records are pieces of the body, and so take no more memory than it does.
    boolean compact =
        extractor instanceof DpathExtractor
            && !extractor.expands()
            && retriever.decoder() instanceof ScanningDecoder;
    return nextPageIsCertain && compact && slice.settings().emitsAtOnce()
        ? new ReadAhead(fetcher, extractor)
        : fetcher;
  }

  @Override
  public FetchedPage fetch(@Nullable Object token, List<String> chunk) {
    if (pending == null) {
      return fetchAndExtract(token);
    }
    FetchedPage page = Threads.resultOf(pending);
    pending = null;
    return page;
  }

  /**
   * Drops the page under way. It is not interrupted, which would close the response cache for all
   * streams. After a failure it is awaited, so that its retries do not outlive the stream.
   */
  @Override
  public void abandon(Throwable cause) {
    if (pending != null) {
      CompletableFuture<Void> closed = pending.thenAccept(FetchedPage::close);
      if (!(cause instanceof Cancelled)) {
        Threads.resultOf(closed.exceptionally(ofNoConsequence -> null));
      }
    }
  }

  private FetchedPage fetchAndExtract(@Nullable Object token) {
    FetchedPage page = fetcher.fetch(token, List.of());
    long size = page.response().body().bytes().size();
    if (size < MIN_PAGE_BYTES
        || size > MAX_PAGE_BYTES
        || page.action() != Action.SUCCESS
        || !page.response().isOk()) {
      return page;
    }
    List<@Nullable Object> values = new ArrayList<>();
    try {
      page.extract(extractor, values::add);
      return new ExtractedPage(page, values);
    } catch (IOException | Failure unreadable) {
      // Read in the ordinary way, it gives the records before the fault and then fails.
      return page;
    }
  }

  /** A page whose records are all at hand, so that the next can be asked for before they leave. */
  private final class ExtractedPage extends FetchedPage {
    private final List<@Nullable Object> values;
    private @Nullable PageResult next;

    ExtractedPage(FetchedPage page, List<@Nullable Object> values) {
      super(page);
      this.values = values;
    }

    @Override
    void extractInto(PageRecords records) throws IOException {
      try {
        next = super.next(values.size(), null);

        if (next instanceof PageResult.NextPage found) {
          pending = CompletableFuture.supplyAsync(() -> fetchAndExtract(found.token()), Pool.POOL);
        }
      } catch (Failure brokenPaginator) {
        // The paginator is asked again after the records have left, and fails then.
      }
      records.countAndTake(values::forEach);
    }

    @Override
    PageResult next(long size, @Nullable Map<String, @Nullable Object> lastRecord) {
      return next == null ? super.next(size, lastRecord) : next;
    }
  }
}
