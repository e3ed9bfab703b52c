package dev.headwater.streams;

import dev.headwater.doubts.SliceEvidence;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.paging.PageResult;
import dev.headwater.paging.Paginator;
import dev.headwater.retry.Action;
import dev.headwater.run.Context;
import dev.headwater.state.PagePosition;
import dev.headwater.state.SliceProgress;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes each page through the same steps: emit its records, find what follows, look for signs of
 * missing rows, and save the position. Paging that starts over gets a new reader.
 */
final class PageReader {
  private final PagedSlice slice;
  private final TotalCount totalCount;
  private final Context context;
  private final Paginator paginator;
  private final boolean dataFeed;
  private final LoopGuard guard;
  private final SliceEvidence evidence;
  private long recordsRead;

  PageReader(PagedSlice slice, TotalCount totalCount) {
    this.slice = slice;
    this.totalCount = totalCount;
    context = slice.context();
    paginator = slice.paginator();
    dataFeed = slice.settings().isDataFeed();
    guard = new LoopGuard(slice.retriever().location());
    evidence =
        new SliceEvidence(
            slice.retriever().expectedResponse(slice.settings(), context.scope()),
            slice.settings().firstRead(),
            context);
  }

  PageRecords newRecords() {
    return new PageRecords(slice, this::emit);
  }

  /** For the page up to which an earlier read has emitted everything. */
  PageRecords resumedRecords() {
    evidence.resume();
    return new PageRecords(slice, record -> false);
  }

  /** Reads a page, or the last chunk of one. */
  PageResult read(FetchedPage page, PageRecords records) {
    if (page.action() == Action.RESET_PAGINATION) {
      return new PageResult.StartOver();
    }
    boolean readable = takeRecords(page, records);
    records.finish();
    if (page.action() == Action.IGNORE && records.size() == 0) {
      evidence.ignored(page.response());
    }
    if (!readable) {
      return new PageResult.LastPage(
          "the response, with status " + page.response().status() + ", was ignored");
    }
    recordsRead += records.size();
    if (slice.settings().firstRead()) {
      evidence.afterFilters(records.size(), records.kept());
    }
    PaginationReset reset = slice.retriever().paginationReset();
    if (reset != null && reset.isDueAfter(recordsRead)) {
      return new PageResult.StartOver();
    }
    PageResult result = whatFollows(page, records);
    if (page.action() != Action.IGNORE) {
      slice
          .progress()
          .observe(page.asRead(records.size(), records.last()), result, context.scope());
    }
    evidence.afterPage(records.size(), totalCount.in(page));
    if (result instanceof PageResult.LastPage last && page.action() != Action.IGNORE) {
      evidence.atLastPage(
          harmlessToken(page),
          last.reason(),
          lacksLastRecord(records),
          paginator.doubtsLastPageOf(records.size()));
    } else if (result instanceof PageResult.NextPage && records.size() > 0) {
      checkpointIfDue(page);
    }
    return result;
  }

  /** Returns false for an ignored response that has an error status or cannot be read. */
  boolean takeRecords(FetchedPage page, PageRecords records) {
    Response response = page.response();
    if (!response.isOk()) {
      return false;
    }
    if (paginator.pages()) {
      guard.beforeReading(response);
    }
    evidence.beforeRecords(response);
    totalCount.estimateOnce(page, slice.sink());
    boolean ignored = page.action() == Action.IGNORE;
    records.startChunk();
    try {
      page.extractInto(records);
    } catch (IOException unreadable) {
      if (ignored) {
        return false;
      }
      throw explained(page.unreadable(unreadable), response, records);
    } catch (Failure fault) {
      throw explained(fault, response, records);
    }
    if (!ignored) {
      evidence.afterRecords(response, records.inChunk());
    }
    return true;
  }

  /** Comes after the last page of a slice that was meant to be read to its end. */
  void atEnd() {
    evidence.atEnd();
  }

  private Failure explained(Failure fault, Response response, PageRecords records) {
    return records.isAtNull() ? evidence.explainNull(response, fault) : fault;
  }

  private PageResult whatFollows(FetchedPage page, PageRecords records) {
    Map<String, @Nullable Object> last = records.last();
    if (dataFeed
        && last != null
        && slice.progress().positionOf(last) == SliceProgress.Position.BEFORE) {
      return new PageResult.CaughtUp();
    }
    PageResult next = page.next(records.size(), last);
    if (next instanceof PageResult.NextPage && paginator.mayCount() && records.size() > 0) {
      guard.afterCountedPage(page.response(), records.fingerprint());
    }
    return next;
  }

  /**
   * What a last page may name as next without a row being missed: itself, or the next read's start.
   */
  private @Nullable Object harmlessToken(FetchedPage page) {
    Object saved = paginator.pages() ? slice.progress().resumeToken() : null;
    return saved == null ? page.token() : saved;
  }

  /** Whether filters dropped every record of the page, though the paginator needs the last one. */
  private boolean lacksLastRecord(PageRecords records) {
    return paginator.pages()
        && paginator.readsLastRecord()
        && records.size() > 0
        && records.last() == null;
  }

  // A next-page URL may carry a credential, which must not end up in a state.
  private void checkpointIfDue(FetchedPage page) {
    if (slice.retriever().resumesBetweenPages()
        && slice.sink().isCheckpointDue()
        && !context.run().secrets().occurIn(Json.print(page.token()))) {
      slice.progress().checkpoint(new PagePosition(page.token(), page.digest()));
    }
  }

  private boolean emit(Map<String, @Nullable Object> record) {
    boolean kept =
        !dataFeed || slice.progress().positionOf(record) == SliceProgress.Position.WITHIN;
    if (kept) {
      evidence.record(record);
      slice.sink().accept(record);
    }
    return kept;
  }
}
