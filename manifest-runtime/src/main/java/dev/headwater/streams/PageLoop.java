package dev.headwater.streams;

import dev.headwater.doubts.SliceEvidence;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.http.Body;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Urls;
import dev.headwater.paging.LoopGuard;
import dev.headwater.paging.Next;
import dev.headwater.paging.Page;
import dev.headwater.paging.Paginator;
import dev.headwater.records.Shaping;
import dev.headwater.requests.Answer;
import dev.headwater.retry.Action;
import dev.headwater.run.Context;
import dev.headwater.run.Listener;
import dev.headwater.run.Slice;
import dev.headwater.slicing.ParentStreamConfig;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.state.PagePosition;
import dev.headwater.state.SliceProgress;
import dev.headwater.streams.ReadAhead.Fetched;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** Reads the pages of one slice. */
final class PageLoop {
  private static final String FEED_IS_READ = "the feed reached records from before the cursor";

  private final SimpleRetriever retriever;
  private final Retrieval retrieval;
  private final PageRequests requests;
  private final Shaping shaping;
  private final Context context;
  private final SliceProgress progress;
  private final RecordSink sink;
  private final Paginator paginator;
  private final PageContent content;
  private final ReadAhead ahead = new ReadAhead();

  private Slice slice;
  private LoopGuard guard;
  private SliceEvidence evidence;
  private long requestCount;
  private long sinceReset;
  private boolean repeated;
  private boolean estimated;

  PageLoop(
      SimpleRetriever retriever,
      Retrieval retrieval,
      PageRequests requests,
      Shaping shaping,
      Context context,
      SliceProgress progress,
      RecordSink sink) {
    this.retriever = retriever;
    this.retrieval = retrieval;
    this.requests = requests;
    this.shaping = shaping;
    this.context = context;
    this.progress = progress;
    this.sink = sink;
    paginator = retriever.paginator();
    content = new PageContent(retriever, context);
    slice = progress.slice();
    beginPaging();
  }

  private void beginPaging() {
    guard = new LoopGuard(retriever.location());
    evidence = retriever.collectEvidence(retrieval, context);
  }

  void run() {
    Next next;
    try {
      next = begin();
      while (next == null || next.token() != null) {
        next = readPage(next == null ? startOver() : next.token());
      }
    } catch (RuntimeException | Error stopped) {
      ahead.discard(!(stopped instanceof Cancelled));
      throw stopped;
    }
    if (!next.reason().equals(FEED_IS_READ)) {
      evidence.atEnd();
    }
    context
        .run()
        .listener()
        .pagingStopped(context.origin(), context.run().secrets().mask(next.reason()));
  }

  /** Like {@link #readPage}, for whichever page comes first. */
  private @Nullable Next begin() {
    PartitionRouter router = retriever.partitionRouter();
    Object embedded = slice.extraFields().get(ParentStreamConfig.FIRST_PAGE);
    if (embedded != null && retrieval.firstRead() && router != null && router.embedsFirstPage()) {
      return readEmbedded(embedded);
    }
    PagePosition saved = retriever.resumesBetweenPages() ? progress.savedPosition() : null;
    Next resumed = saved == null ? null : resume(saved);
    return resumed == null ? readPage(paginator.firstToken()) : resumed;
  }

  /** Returns null if paging must start over. */
  private @Nullable Next readPage(@Nullable Object token) {
    PageRecords records = newPage(this::emit);
    List<List<String>> chunks = requests.chunks();
    for (int i = 0; ; i++) {
      Fetched page = ahead.take();
      if (page == null) {
        page = prepareFetch(token, chunks.get(i)).get();
      }
      try (Answer answer = page.answer()) {
        Response response = answer.response();
        if (answer.action() == Action.RESET_PAGINATION) {
          return null;
        }
        Next early = null;
        boolean readable = response.isOk();
        boolean ignored = answer.action() == Action.IGNORE;
        try {
          if (page.scan() == null) {
            readable = readable && extract(answer, records);
          } else {
            early = takeWhileFetching(response, page.scan(), token, records);
          }
        } catch (Failure fault) {
          throw records.isAtNull() ? evidence.explainNull(response, fault) : fault;
        }
        if (readable && !ignored) {
          evidence.afterRecords(response, records.inChunk());
        }
        if (i < chunks.size() - 1) {
          continue;
        }
        records.finish(context);
        if (!readable) {
          return Next.stop("the response, with status " + response.status() + ", was ignored");
        }
        Next next =
            early == null ? decide(response, records, token) : checked(early, response, records);
        if (next != null) {
          weigh(answer, records, token, next);
        }
        if (next != null && next.token() != null && records.size() > 0) {
          checkpointIfDue(response, token);
        }
        return next;
      }
    }
  }

  private void weigh(Answer answer, PageRecords records, @Nullable Object token, Next next) {
    Response response = answer.response();
    Template total = retriever.totalCount();
    evidence.afterPage(
        records.size(),
        total == null
            ? null
            : TotalCount.of(total, response, () -> content.view(response), context));
    if (next.token() == null
        && answer.action() != Action.IGNORE
        && !next.reason().equals(FEED_IS_READ)) {
      boolean blind =
          paginator.pages()
              && paginator.readsLastRecord()
              && records.size() > 0
              && records.last() == null;
      evidence.atLastPage(token, next.reason(), blind);
    }
  }

  private Supplier<Fetched> prepareFetch(@Nullable Object token, List<String> chunk) {
    sink.beforeRequest();
    long ordinal = requestCount++;
    return () -> {
      Answer answer = requests.send(context, slice, token, chunk, ordinal);
      boolean overlaps =
          ReadAhead.suits(answer)
              && sink.mayReadAhead()
              && retriever.findsNextPageFirst()
              && !retrieval.isDataFeed();
      return new Fetched(answer, overlaps ? Memo.of(() -> content.scan(answer.response())) : null);
    };
  }

  /**
   * Returns the paginator's decision, or null if it failed: the records leave before that shows.
   */
  private @Nullable Next takeWhileFetching(
      Response response,
      Supplier<PageContent.Scanned> scan,
      @Nullable Object token,
      PageRecords records) {
    beforeReading(response, records);
    Next next;
    try {
      next = paginator.next(content.whileScanned(response, scan), token, context.scope());
    } catch (Failure later) {
      next = null;
    }
    if (next != null && next.token() != null) {
      ahead.start(prepareFetch(next.token(), List.of()));
    }
    scan.get().values().forEach(records::countAndTake);
    scan.get().requireWhole();
    return next;
  }

  private @Nullable Next readEmbedded(Object page) {
    Request request = new Request("GET", Urls.PLACEHOLDER, Headers.of(), "");
    Response response = new Response(request, 200, Headers.of(), Body.of(Json.print(page)));
    PageRecords records = newPage(this::emit);
    Answer answer = new Answer(response, Action.SUCCESS);
    extract(answer, records);
    evidence.afterRecords(response, records.inChunk());
    records.finish(context);
    Next next = decide(response, records, null);
    if (next != null) {
      weigh(answer, records, null, next);
    }
    return next;
  }

  /**
   * Reads the last page of an interrupted read again, and emits none of it. Null if it has changed.
   */
  private @Nullable Next resume(PagePosition saved) {
    String why = "its last page has changed";
    sink.beforeRequest();
    try (Answer answer =
        requests.send(context, slice, saved.token(), requests.chunks().get(0), -1)) {
      Response response = answer.response();
      if (answer.action() == Action.SUCCESS && content.digest(response).equals(saved.digest())) {
        PageRecords records = newPage(record -> false);
        extract(answer, records);
        records.finish(context);
        evidence.resume();
        return decide(response, records, saved.token());
      }
    } catch (Failure rejected) {
      why = rejected.reason();
    }
    context
        .run()
        .log(
            Listener.Level.INFO,
            "Reading the interrupted slice of "
                + context.origin().reading()
                + " from its start: "
                + why);
    context.run().listener().startedOver(context.origin());
    beginPaging();
    return null;
  }

  // A next-page URL may carry a credential, which must not end up in a state.
  private void checkpointIfDue(Response response, @Nullable Object token) {
    if (retriever.resumesBetweenPages()
        && sink.isCheckpointDue()
        && !context.run().secrets().occurIn(Json.print(token))) {
      progress.checkpoint(new PagePosition(token, content.digest(response)));
    }
  }

  private PageRecords newPage(Predicate<Map<String, @Nullable Object>> emit) {
    Scope scope = context.scope().with("next_page_token", null);
    // A data feed filters last, because paging must see the first old record to stop at it.
    Predicate<Map<String, @Nullable Object>> inRange =
        retrieval.isClientSide() && !retrieval.isDataFeed() ? this::isWithin : record -> true;
    return new PageRecords(
        value -> shaping.shape(value, scope, inRange),
        record -> requests.mergeKey(record, scope),
        emit,
        paginator.counts());
  }

  private boolean emit(Map<String, @Nullable Object> record) {
    boolean kept = !retrieval.isDataFeed() || isWithin(record);
    if (kept) {
      evidence.record(record);
      sink.accept(record);
    }
    return kept;
  }

  private void beforeReading(Response response, PageRecords records) {
    if (paginator.pages()) {
      guard.beforeReading(response);
    }
    evidence.beforeRecords(response);
    if (!estimated && retriever.totalCount() != null) {
      estimated = true;
      TotalCount.report(
          retriever.totalCount(), response, () -> content.view(response), context, sink);
    }
    records.startChunk();
  }

  /** Returns false for an ignored response that cannot be read. */
  private boolean extract(Answer answer, PageRecords records) {
    Response response = answer.response();
    beforeReading(response, records);
    try {
      content.extract(response, records);
      return true;
    } catch (IOException unreadable) {
      if (answer.action() == Action.IGNORE) {
        return false;
      }
      throw content.unreadable(response, unreadable);
    }
  }

  private @Nullable Next decide(Response response, PageRecords records, @Nullable Object token) {
    sinceReset += records.size();
    if (retriever.paginationReset() != null && retriever.paginationReset().isDueAfter(sinceReset)) {
      return null;
    }
    Map<String, @Nullable Object> last = records.last();
    if (retrieval.isDataFeed()
        && last != null
        && progress.positionOf(last) == SliceProgress.Position.BEFORE) {
      return Next.stop(FEED_IS_READ);
    }
    Page page = new Page(response, () -> content.view(response), records::size, last);
    return checked(paginator.next(page, token, context.scope()), response, records);
  }

  private Next checked(Next next, Response response, PageRecords records) {
    if (next.token() != null && paginator.counts()) {
      guard.afterCountedPage(response, records.fingerprint());
    }
    return next;
  }

  /** Narrows the slice if it can be, and returns the token to begin with. */
  private @Nullable Object startOver() {
    PaginationReset reset = retriever.paginationReset();
    Slice rest =
        reset != null && reset.action() == PaginationReset.Kind.SPLIT_USING_CURSOR
            ? progress.remainder()
            : null;
    if (rest == null ? repeated : rest.equals(slice)) {
      throw Failure.system(
          retriever.location(),
          "paging had to start over and got no further than before, in the slice "
              + Json.print(slice));
    }
    repeated = true;
    slice = rest == null ? slice : rest;
    sinceReset = 0;
    beginPaging();
    context
        .run()
        .log(
            Listener.Level.INFO,
            "Paging of " + context.origin().reading() + " starts over with " + Json.print(slice));
    return paginator.firstToken();
  }

  private boolean isWithin(Map<String, @Nullable Object> record) {
    return progress.positionOf(record) == SliceProgress.Position.WITHIN;
  }
}
