package dev.headwater.streams;

import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.paging.PageResult;
import dev.headwater.protocol.Message.Level;
import dev.headwater.requests.JudgedResponse;
import dev.headwater.retry.Action;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.slicing.ParentStreamConfig;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.state.PagePosition;
import dev.headwater.value.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes through the pages of one slice: where to begin, when to start over, and when to stop. */
final class PageLoop {
  // Outside the count of a slice's requests, by which their responses are cached.
  private static final long REPEATED_REQUEST = -1;

  private final PagedSlice paged;
  private final SimpleRetriever retriever;
  private final Context context;
  private final TotalCount totalCount;
  private final PageFetcher fetcher;

  private Slice slice;
  private PageReader reader;
  private long requestCount;
  private boolean startedOver;

  PageLoop(PagedSlice paged) {
    this.paged = paged;
    retriever = paged.retriever();
    context = paged.context();
    totalCount = new TotalCount(retriever.totalCount(), context);
    slice = paged.progress().slice();
    reader = new PageReader(paged, totalCount);
    fetcher = ReadAhead.around((token, chunk) -> send(token, chunk, requestCount++), paged);
  }

  void run() {
    String reason;
    try {
      reason = readAllPages();
    } catch (RuntimeException | Error stopped) {
      fetcher.abandon(stopped);
      throw stopped;
    }
    context.run().listener().pagingStopped(context.origin(), context.run().secrets().mask(reason));
  }

  /** Returns why paging stopped. */
  private String readAllPages() {
    PageResult result = readFirstPage();
    while (true) {
      if (result instanceof PageResult.NextPage next) {
        result = readPage(next.token());
      } else if (result instanceof PageResult.StartOver) {
        startOver();
        result = readPage(paged.paginator().firstToken());
      } else if (result instanceof PageResult.LastPage last) {
        reader.atEnd();
        return last.reason();
      } else {
        return "the feed reached records from before the cursor";
      }
    }
  }

  private PageResult readFirstPage() {
    PartitionRouter router = retriever.partitionRouter();
    Object embedded = slice.extraFields().get(ParentStreamConfig.FIRST_PAGE);
    if (embedded != null
        && paged.settings().firstRead()
        && router != null
        && router.embedsFirstPage()) {
      return reader.read(pageOf(embedded), reader.newRecords());
    }
    PagePosition saved = retriever.resumesBetweenPages() ? paged.progress().savedPosition() : null;
    return saved == null ? readPage(paged.paginator().firstToken()) : resume(saved);
  }

  /** A page takes one request for each chunk of properties, and the last one says what follows. */
  private PageResult readPage(@Nullable Object token) {
    PageRecords records = reader.newRecords();
    List<List<String>> chunks = paged.requests().chunks();
    int last = chunks.size() - 1;
    for (int chunk = 0; chunk < last; chunk++) {
      try (FetchedPage part = fetcher.fetch(token, chunks.get(chunk))) {
        if (part.action() == Action.RESET_PAGINATION) {
          return new PageResult.StartOver();
        }
        reader.takeRecords(part, records);
      }
    }
    try (FetchedPage page = fetcher.fetch(token, chunks.get(last))) {
      return reader.read(page, records);
    }
  }

  /** Reads the last page of an interrupted read again, to find the next, and emits none of it. */
  private PageResult resume(PagePosition saved) {
    String why = "its last page has changed";
    try (FetchedPage page = send(saved.token(), List.of(), REPEATED_REQUEST)) {
      if (page.action() == Action.SUCCESS && page.digest().equals(saved.digest())) {
        return reader.read(page, reader.resumedRecords());
      }
    } catch (Failure rejected) {
      why = rejected.reason();
    }
    String stream = context.origin().reading();
    context.log(
        Level.INFO, "Reading the interrupted slice of " + stream + " from its start: " + why);
    context.run().listener().startedOver(context.origin());
    reader = new PageReader(paged, totalCount);
    return readPage(paged.paginator().firstToken());
  }

  /**
   * Narrows the slice if it can be. One that cannot is repeated once, and then without a saved
   * token.
   */
  private void startOver() {
    PaginationReset reset = retriever.paginationReset();
    Slice rest =
        reset != null && reset.action() == PaginationReset.Kind.SPLIT_USING_CURSOR
            ? paged.progress().remainder()
            : null;
    boolean stuck = rest == null ? startedOver : rest.equals(slice);
    if (stuck) {
      rest = paged.progress().fromScratch();
    }
    if (stuck && rest == null) {
      throw Failure.system(
          retriever.location(),
          "paging had to start over and got no further than before, in the slice "
              + Json.print(slice));
    }
    startedOver = true;
    slice = rest == null ? slice : rest;
    reader = new PageReader(paged, totalCount);
    String stream = context.origin().reading();
    context.log(Level.INFO, "Paging of " + stream + " starts over with " + Json.print(slice));
  }

  private FetchedPage send(@Nullable Object token, List<String> chunk, long ordinal) {
    paged.sink().beforeRequest();
    JudgedResponse answer =
        paged.requests().send(context, slice, paged.paginator(), token, chunk, ordinal);
    return new FetchedPage(paged, answer, token);
  }

  /** A first page that came inside the parent's record. */
  private FetchedPage pageOf(Object embedded) {
    Response response = Response.standingFor(Json.print(embedded));
    return new FetchedPage(paged, new JudgedResponse(response, Action.SUCCESS), null);
  }
}
