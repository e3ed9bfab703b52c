package dev.headwater.tools.audit;

import static dev.headwater.tools.audit.StreamDefinition.STRATEGY;
import static java.util.regex.Pattern.quote;

import dev.headwater.document.Node;
import dev.headwater.run.Doubt;
import dev.headwater.tools.audit.CheckResult.Verdict;
import dev.headwater.tools.audit.ObservedRead.Row;
import dev.headwater.tools.audit.StreamAudit.Loss;
import dev.headwater.tools.audit.StreamAudit.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Does paging reach every record, and each once? */
record PagingCheck(StreamAudit audit) {
  static final String SKIPS =
      "Check where the first page starts (start_from_page, inject_on_first_request), and ask the API for a stable order.";

  private static final Set<Doubt.Code> STOPS_EARLY =
      Set.of(Doubt.Code.MORE_PAGES, Doubt.Code.COUNT_MISMATCH);

  Conclusion run() {
    ObservedRead first = audit.first().whole();
    PageSize size = PageSize.ofPaginator(audit.definition());
    Conclusion compared = size == null ? withoutPageSize(first) : compareSizes(first, size);
    Doubt doubt = compared.verdict() == Verdict.FAILED ? null : lastingDoubt(first);
    return doubt == null ? compared : Conclusion.failed(doubt);
  }

  private Conclusion withoutPageSize(ObservedRead first) {
    PageSize size = PageSize.ofRequest(audit.definition());
    // If no page follows, a smaller size would only limit the whole.
    if (size != null && first.turnedAPage()) {
      Conclusion compared = compareSizes(first, size);
      if (!compared.leftOpen()) {
        return compared;
      }
    }
    return new UnsizedPaging(audit, first, size).run();
  }

  private Conclusion compareSizes(ObservedRead first, PageSize written) {
    StreamDefinition definition = audit.definition();
    long largest = first.largestPage();
    if (largest < 2) {
      return Conclusion.inconclusive("no page had two records, so no smaller size can be tried");
    }
    // A larger size might pass a cap of the API, and then lose records that the manifest does not.
    long size = largest - Math.max(1, largest / 3);
    Variant smaller = audit.asWritten().as(written.resized().apply(size));
    ObservedRead second =
        written.guessed() ? audit.readUnlessRefused(smaller) : audit.read(smaller);
    if (second == null || (written.guessed() && second.largestPage() != size)) {
      return Conclusion.inconclusive(written.name() + " is not the size of a page");
    }
    Loss loss = audit.lost(second.rows(), smaller, first, audit.asWritten());
    if (loss != null) {
      boolean capped = written.number() > largest;
      return loss.blame(
          "paging loses %s that pages of " + size + " return",
          capped ? written.location() : definition.placeOf(STRATEGY),
          capped
              ? "The API sends at most %s records a page, which ends paging. Lower %s to that."
                  .formatted(largest, written.name())
              : SKIPS);
    }
    if (second.largestPage() > size) {
      Conclusion repeats = repeats(audit, first, audit.asWritten());
      return repeats != null
          ? repeats
          : Conclusion.inconclusive(
              "a %s of %s did not make the pages smaller".formatted(written.name(), size));
    }
    loss = audit.lost(first.rows(), audit.asWritten(), second, smaller);
    if (loss != null) {
      return repeatsSize(definition, written)
          ? Conclusion.inconclusive(
              "a template of the paginator counts on the page size as written")
          : loss.blame(
              "paging loses %s once pages hold " + size, definition.placeOf(STRATEGY), SKIPS);
    }
    Conclusion repeats = repeats(audit, second, smaller);
    return repeats != null
        ? repeats
        : Conclusion.passed(
            "pages of %s and of %s give the same %s"
                .formatted(largest, size, Conclusion.records(first.keys().size())));
  }

  /** Records that come or go during a read can raise a doubt, but hardly in the next one too. */
  private @Nullable Doubt lastingDoubt(ObservedRead first) {
    List<Doubt.Code> codes =
        first.doubts().stream().map(Doubt::code).filter(STOPS_EARLY::contains).toList();
    return codes.isEmpty()
        ? null
        : audit.read(audit.asWritten()).doubts().stream()
            .filter(doubt -> codes.contains(doubt.code()))
            .findFirst()
            .orElse(null);
  }

  private static boolean repeatsSize(StreamDefinition definition, PageSize written) {
    Pattern size =
        Pattern.compile(
            "\\b%s\\b|page_size|%s".formatted(quote(written.written()), quote(written.name())));
    return definition
        .nodesIn(STRATEGY)
        .map(Node::value)
        .anyMatch(
            value ->
                value instanceof String text && text.contains("{") && size.matcher(text).find());
  }

  static @Nullable Conclusion repeats(StreamAudit audit, ObservedRead read, Variant variant) {
    boolean feed = audit.definition().hasTokenCursor();
    List<Row> repeated =
        repeatedIn(read, feed).isEmpty() ? List.of() : repeatedIn(audit.read(variant), feed);
    return repeated.isEmpty()
        ? null
        : Conclusion.failed(
            "paging repeats %s",
            repeated,
            audit.definition().placeOf(STRATEGY),
            "Check whether the API counts from 0 or from 1, and whether a token's own record is included.");
  }

  /**
   * Those that an earlier page of their slice had too. In a feed of changes, a record may change
   * back, so only its latest version counts.
   */
  private static List<Row> repeatedIn(ObservedRead read, boolean feed) {
    Map<List<Object>, Row> earlier = new HashMap<>();
    List<Row> repeated = new ArrayList<>();
    for (Row row : read.rows()) {
      Row first =
          earlier.merge(
              List.of(row.slice(), feed ? row.key() : row.content()),
              row,
              (before, now) -> before.content() == now.content() ? before : now);
      if (row.keyed() && first.page() != row.page()) {
        repeated.add(row);
      }
    }
    return repeated;
  }
}
