package dev.headwater.doubts;

import dev.headwater.doubts.ExpectedResponse.Paging;
import dev.headwater.doubts.ResponseMetadata.Fact;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.run.Context;
import dev.headwater.run.Doubt;
import dev.headwater.run.Doubts;
import dev.headwater.run.Doubts.Grounds;
import dev.headwater.run.Origin;
import dev.headwater.run.Remedy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the pages of one slice, and doubts it where they speak against a whole read. */
public final class SliceEvidence {
  private static final String STEADY_ORDER =
      "page by a token or by the last key, or have the API sort by a field that never changes";

  private final ExpectedResponse expected;
  private final Context context;
  private final @Nullable SeenKeys keys;
  private final ErrorEvidence errors;
  private final @Nullable RecordPathEvidence recordPath;
  private final NestedPages nested = new NestedPages();
  private @Nullable ResponseMetadata latest;
  private @Nullable Remedy pagingRemedy;
  private @Nullable ReportedTotal firstTotal;
  private long lowestTotal;
  private long pages;
  private long records;
  private long inLatestPage;
  private boolean resumed;

  /** Takes whether the stream has no saved state. */
  public SliceEvidence(ExpectedResponse expected, boolean firstRead, Context context) {
    this.expected = expected;
    this.context = context;
    this.errors = new ErrorEvidence(expected, context);
    List<String> path = expected.path();
    this.recordPath =
        path == null ? null : new RecordPathEvidence(expected, path, firstRead, context);
    boolean keyed = expected.paging() == Paging.COUNTED && !expected.primaryKey().isEmpty();
    this.keys = keyed ? new SeenKeys(expected.primaryKey()) : null;
  }

  /** The pages before the next were read by an earlier run, so nothing can be counted. */
  public void resume() {
    resumed = true;
  }

  /** Fails on a JSON object in place of a table or XML, which is how such APIs send errors. */
  public void beforeRecords(Response response) {
    latest = null;
    errors.refuseOtherFormat(response);
  }

  public void record(Map<String, @Nullable Object> record) {
    if (keys != null) {
      keys.add(record);
    }
  }

  /** GraphQL sends null for a record that it could not make, and says why beside the records. */
  public Failure explainNull(Response response, Failure fault) {
    return errors.explainNull(response, fault);
  }

  /** Weighs a response in which so many records were found, before any filter. */
  public void afterRecords(Response response, long found) {
    ResponseMetadata metadata = new ResponseMetadata(response, expected, found);
    latest = metadata;
    boolean hasError = errors.weigh(metadata, found);
    if (recordPath != null && (found > 0 || !hasError)) {
      recordPath.afterRecords(response, found);
    }
    // A child may go on from the first page that its parent's record holds.
    if (context.origin().purpose() == Origin.Purpose.RECORDS) {
      nested.weigh(metadata);
    }
  }

  /** Notes a response that the manifest ignores, and that gave no records. */
  public void ignored(Response response) {
    errors.ignored(response);
  }

  /** Notes how many of a page's records passed the filters, in a read that began with no state. */
  public void afterFilters(long found, long kept) {
    if (kept > 0) {
      weak().refute(context.origin(), Doubt.Code.ALL_FILTERED, expected.extractor());
    } else if (found > 0) {
      Grounds grounds =
          new Grounds(
              "the API sent records, but all of them were filtered out",
              "check the record filter, and the cursor's range if the stream applies that itself");
      weak()
          .suspect(
              context.origin(),
              Doubt.Code.ALL_FILTERED,
              expected.extractor(),
              () -> Optional.of(grounds));
    }
  }

  /**
   * Counts a page, which may have taken several responses.
   *
   * @param declared what the manifest's {@code total_count} gave, if anything
   */
  public void afterPage(long size, @Nullable Long declared) {
    if (declared != null) {
      note(new ReportedTotal("total_count", declared), size);
    } else if (latest != null && expected.readsOneList()) {
      note(ReportedTotal.in(latest, expected.paging()), size);
    }
    pages++;
    records += size;
    inLatestPage = size;
    if (keys != null && keys.endPage()) {
      shifted(
          "a page repeated the primary key of a record on an earlier page",
          pages == 2
              ? "check the first page's number; if it is right, " + STEADY_ORDER
              : STEADY_ORDER);
    }
  }

  /**
   * Weighs the latest page as the last. Its response must still be open.
   *
   * @param token the one that it was requested with
   * @param reason why paging stops
   * @param blind whether the paginator lacked what it finds the next page by
   * @param full whether the manifest says that a page of its size may have been cut off
   */
  public void atLastPage(@Nullable Object token, String reason, boolean blind, boolean full) {
    if (latest == null) {
      return;
    }
    NextPageSigns signs = new NextPageSigns(latest);
    if (signs.saysLast()) {
      return;
    }
    String ended = "paging ended at " + nameOf(latest.response()) + ", since " + reason;
    pagingRemedy = pagingRemedy(signs, token);
    Optional<String> sign = signs.flag();
    if (resumed || firstTotal == null || records < lowestTotal) {
      // An API that always links to a next page does so on the empty one past the end too.
      if (inLatestPage > 0 || expected.paging() == Paging.BY_TOKEN) {
        sign =
            sign.or(
                () -> signs.linkOrToken(token).map(next -> next.label() + " names a next page"));
      }
      if (!resumed && inLatestPage > 0) {
        sign = sign.or(() -> signs.pageCount(pages));
        if (firstTotal == null && expected.readsOneList()) {
          sign = sign.or(() -> signs.countBeyondFullPage(inLatestPage, records));
        }
      }
      if (sign.isEmpty() && full) {
        sign =
            Optional.of(
                "its " + inLatestPage + " records may be a full page, as full_page_sizes says");
      }
      if (sign.isEmpty() && blind) {
        doubt(
            Doubt.Code.MORE_PAGES,
            ended
                + ", but all of that page's records were filtered out, which left last_record empty",
            "take the token from response rather than last_record");
      }
    }
    if (sign.isEmpty() && expected.paging() == Paging.NONE) {
      hintAtMore(
          () ->
              weakSign(signs)
                  .map(found -> new Grounds(ended + ", but " + found, pagingCure(), pagingRemedy)));
    }
    sign.ifPresent(
        found -> doubtPaging(Doubt.Code.MORE_PAGES, ended + ", but " + found, pagingCure()));
  }

  /** Weighs the whole of a slice that was meant to be read to its end. */
  public void atEnd() {
    if (!resumed && firstTotal != null && records < lowestTotal) {
      doubtPaging(
          Doubt.Code.COUNT_MISMATCH,
          "paging ended after %s of the %s records that %s counts"
              .formatted(records, lowestTotal, firstTotal.label()),
          records == 0 ? "check the record path against the response" : pagingCure());
    }
    String inner = nested.unread();
    if (inner != null) {
      // The stream's own rows are all there, and another stream may read the rest.
      Grounds grounds =
          new Grounds(
              inner + " is true, but that inner list's next page was never asked for",
              "read the inner list as a child stream with a paginator of its own");
      hintAtMore(() -> Optional.of(grounds));
    }
  }

  private void shifted(String evidence, String cure) {
    if (expected.paging() == Paging.COUNTED) {
      doubt(
          Doubt.Code.PAGES_SHIFTED,
          evidence + ", so rows moved between pages and some may have been skipped",
          cure);
    }
  }

  private void note(@Nullable ReportedTotal total, long size) {
    // Past the end, an API that counts in the same query as it reads has nothing to count.
    if (total == null || (size == 0 && pages > 0)) {
      return;
    }
    if (firstTotal == null) {
      firstTotal = total;
      lowestTotal = total.records();
      return;
    }
    boolean countsWhatIsLeft = total.records() == firstTotal.records() - records;
    if (total.records() != firstTotal.records() && !countsWhatIsLeft) {
      lowestTotal = Math.min(lowestTotal, total.records());
      shifted(
          "%s went from %s to %s".formatted(total.label(), firstTotal.records(), total.records()),
          STEADY_ORDER);
    }
  }

  /**
   * An only page may be empty because the API filters after it has cut its pages. It may be full by
   * chance, or because only the first records are wanted.
   */
  private Optional<String> weakSign(NextPageSigns signs) {
    if (records == 0) {
      return signs.linkOrToken(null).map(next -> next.label() + " names a next page");
    }
    return firstTotal == null && expected.readsOneList()
        ? signs.fullPage(records)
        : Optional.empty();
  }

  private @Nullable Remedy pagingRemedy(NextPageSigns signs, @Nullable Object token) {
    Fact next = signs.linkOrToken(token).or(() -> signs.position(token)).orElse(null);
    Remedy byLink = next == null ? null : Paginators.byLink(signs, next, inLatestPage);
    if (byLink != null) {
      return byLink;
    }
    return switch (expected.paging()) {
      case NONE -> next == null ? null : Paginators.byToken(signs, next, inLatestPage);
      case COUNTED -> pages == 1 && inLatestPage > 0 ? Paginators.pageSize(inLatestPage) : null;
      case BY_TOKEN, BY_CODE -> null;
    };
  }

  private String pagingCure() {
    return switch (expected.paging()) {
      case NONE -> "add a paginator";
      case COUNTED ->
          "set page_size to no more than the API gives in a page, and check the first page's number";
      case BY_TOKEN -> "check cursor_value and stop_condition against the last response";
      case BY_CODE -> "check the class's next_page_token against the last response";
    };
  }

  private void doubt(Doubt.Code code, String evidence, String cure) {
    context.doubt(code, expected.paginator(), evidence, cure);
  }

  private void doubtPaging(Doubt.Code code, String evidence, String cure) {
    context
        .run()
        .doubts()
        .raise(
            context.origin(),
            code,
            expected.paginator(),
            new Grounds(evidence, cure, pagingRemedy));
  }

  private void hintAtMore(Supplier<Optional<Grounds>> search) {
    weak().suspect(context.origin(), Doubt.Code.MORE_PAGES, expected.paginator(), search);
  }

  private Doubts.Suspicions weak() {
    return context.run().doubts().weak();
  }

  // A doubt is kept in histories, and a query may hold a signature that is no secret of the config.
  static String nameOf(Response response) {
    return response.request().method() + " " + response.request().url().encodedPath();
  }
}
