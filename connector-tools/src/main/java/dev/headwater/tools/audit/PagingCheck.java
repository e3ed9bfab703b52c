package dev.headwater.tools.audit;

import static dev.headwater.tools.audit.Definition.STRATEGY;

import dev.headwater.document.Node;
import dev.headwater.run.Doubt;
import dev.headwater.tools.audit.CheckResult.Verdict;
import dev.headwater.tools.audit.Sample.Row;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Does paging reach every record, and each once? */
final class PagingCheck {
  static final String SKIPS =
      "Check where the first page starts (start_from_page, inject_on_first_request), and ask the API for a stable order.";

  private static final Set<Doubt.Code> STOPS_EARLY =
      Set.of(Doubt.Code.MORE_PAGES, Doubt.Code.COUNT_MISMATCH);

  private PagingCheck() {}

  static Conclusion run(Trial trial, Clock clock) {
    Sample first = trial.first().whole();
    PageSize size = PageSize.ofPaginator(trial.definition());
    Conclusion compared =
        size == null ? withoutPageSize(trial, first, clock) : compareSizes(trial, first, size);
    Doubt doubt = compared.verdict() == Verdict.FAILED ? null : lastingDoubt(trial, first);
    return doubt == null ? compared : Conclusion.failed(doubt);
  }

  private static Conclusion withoutPageSize(Trial trial, Sample first, Clock clock) {
    PageSize size = PageSize.ofRequest(trial.definition());
    // If no page follows, a smaller size would only limit the whole.
    if (size != null && first.turnedAPage()) {
      Conclusion compared = compareSizes(trial, first, size);
      if (!compared.leftOpen()) {
        return compared;
      }
    }
    return new UnsizedPaging(trial, first, size, clock).run();
  }

  private static Conclusion compareSizes(Trial trial, Sample first, PageSize written) {
    Definition definition = trial.definition();
    long largest = first.largestPage();
    if (largest < 2) {
      return Conclusion.inconclusive("no page had two records, so no smaller size can be tried");
    }
    // A larger size might pass a cap of the API, and then lose records that the manifest does not.
    long size = largest - Math.max(1, largest / 3);
    Trial.Way smaller = trial.asWritten().as(written.resized().apply(size));
    Sample second = written.guessed() ? trial.readUnlessRefused(smaller) : trial.read(smaller);
    if (second == null || (written.guessed() && second.largestPage() != size)) {
      return Conclusion.inconclusive(written.name() + " is not the size of a page");
    }
    Trial.Loss loss = trial.lost(second.rows(), smaller, first, trial.asWritten());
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
      Conclusion repeats = repeats(trial, first, trial.asWritten());
      return repeats != null
          ? repeats
          : Conclusion.inconclusive(
              "a %s of %s did not make the pages smaller".formatted(written.name(), size));
    }
    loss = trial.lost(first.rows(), trial.asWritten(), second, smaller);
    if (loss != null) {
      return repeatsSize(definition, written)
          ? Conclusion.inconclusive(
              "a template of the paginator counts on the page size as written")
          : loss.blame(
              "paging loses %s once pages hold " + size, definition.placeOf(STRATEGY), SKIPS);
    }
    Conclusion repeats = repeats(trial, second, smaller);
    return repeats != null
        ? repeats
        : Conclusion.passed(
            "pages of %s and of %s give the same %s"
                .formatted(largest, size, Conclusion.records(first.keys().size())));
  }

  /** Records that come or go during a read can raise a doubt, but hardly in the next one too. */
  private static @Nullable Doubt lastingDoubt(Trial trial, Sample first) {
    List<Doubt.Code> codes =
        first.doubts().stream().map(Doubt::code).filter(STOPS_EARLY::contains).toList();
    return codes.isEmpty()
        ? null
        : trial.read(trial.asWritten()).doubts().stream()
            .filter(doubt -> codes.contains(doubt.code()))
            .findFirst()
            .orElse(null);
  }

  private static boolean repeatsSize(Definition definition, PageSize written) {
    Pattern size =
        Pattern.compile(
            "\\b"
                + Pattern.quote(written.written())
                + "\\b|page_size|"
                + Pattern.quote(written.name()));
    return Definition.anywhereIn(
        definition.find(STRATEGY),
        node ->
            node instanceof Node.Scalar
                && node.value() instanceof String text
                && text.contains("{")
                && size.matcher(text).find());
  }

  static @Nullable Conclusion repeats(Trial trial, Sample sample, Trial.Way way) {
    List<Row> repeated = repeatedIn(sample).isEmpty() ? List.of() : repeatedIn(trial.read(way));
    return repeated.isEmpty()
        ? null
        : Conclusion.failed(
            "paging repeats %s",
            repeated,
            repeated.stream().map(Row::request),
            trial.definition().placeOf(STRATEGY),
            "Check whether the API counts from 0 or from 1, and whether a token's own record is included.");
  }

  /** Those with a key that an earlier page of their slice had too. */
  private static List<Row> repeatedIn(Sample sample) {
    Map<List<Object>, Integer> firstPages = new HashMap<>();
    List<Row> repeated = new ArrayList<>();
    for (Row row : sample.rows()) {
      Integer page = firstPages.putIfAbsent(List.of(row.slice(), row.content()), row.page());
      if (row.keyed() && page != null && page != row.page()) {
        repeated.add(row);
      }
    }
    return repeated;
  }
}
