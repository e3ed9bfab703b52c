package dev.headwater.doubts;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.headwater.doubts.ResponseMetadata.Fact;
import dev.headwater.http.Request;
import dev.headwater.template.Template;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a response says about a page after it. */
final class NextPageSigns {
  private static final Set<String> SAYS_MORE =
      Set.of(
          "hasmore",
          "hasnext",
          "hasnextpage",
          "havenextpage",
          "hasmorepages",
          "hasmoreresults",
          "hasmoreitems",
          "hasmorepage",
          "more",
          "moreresults",
          "morerecords",
          "moreresult",
          "moreavailable",
          "moredataavailable",
          "moreitemsincollection",
          "istruncated");
  private static final Set<String> SAYS_LAST =
      Set.of("islast", "islastpage", "lastpage", "last", "endofstream", "done");
  private static final Set<String> NAMES_NEXT =
      Set.of(
          "next",
          "nextpage",
          "nexturl",
          "nextlink",
          "nexthref",
          "nextpageurl",
          "nextpageuri",
          "nextpagelink",
          "nextrecordsurl",
          "odatanextlink",
          "nexttoken",
          "nextpagetoken",
          "nextcursor",
          "nextpagecursor",
          "nextoffset",
          "nextmarker",
          "continuation",
          "continuationtoken",
          "nextcontinuationtoken");

  /** Tokens that come with every page, whether or not another follows. */
  private static final Set<String> MARKS_POSITION = Set.of("bookmark", "cursor");

  private static final Set<String> COUNTS_PAGES =
      Set.of("totalpages", "pagecount", "pagescount", "numpages", "lastpage");
  private static final Set<String> MAY_COUNT_ALL =
      Set.of("total", "count", "totalrows", "rowcount", "totalsize", "totalhits");
  private static final Set<String> MAY_COUNT_THE_REST = Set.of("pending", "remaining");
  private static final Pattern SIZE_ASKED =
      Pattern.compile(
          "(?i)(?:limit|per_?page|size|max_?results|first|take)\\W{1,3}([0-9]{1,9})\\b");
  private static final Set<String> ALL =
      Stream.of(
              Set.of("self"),
              SAYS_MORE,
              SAYS_LAST,
              NAMES_NEXT,
              MARKS_POSITION,
              COUNTS_PAGES,
              MAY_COUNT_ALL,
              MAY_COUNT_THE_REST)
          .flatMap(Set::stream)
          .collect(toUnmodifiableSet());
  private static final List<String> LINK_PARTS =
      List.of("url", "href", "link", "uri", "after", "offset", "page", "cursor", "starting_after");
  private static final Set<String> NO_TOKEN =
      Set.of("", "0", "-1", "null", "nil", "none", "inf", "false", "true");

  private final ResponseMetadata metadata;
  private final List<Fact> facts;
  private final Request asked;

  NextPageSigns(ResponseMetadata metadata) {
    this.metadata = metadata;
    facts = metadata.facts(ALL);
    asked = metadata.response().request();
  }

  ResponseMetadata metadata() {
    return metadata;
  }

  /** Many APIs give a token on the last page too, and say with a flag that it is the last. */
  boolean saysLast() {
    return facts.stream()
        .anyMatch(fact -> is(fact, SAYS_MORE, "false") || is(fact, SAYS_LAST, "true"));
  }

  Optional<String> flag() {
    return firstThat(
        fact ->
            is(fact, SAYS_MORE, "true")
                || (is(fact, SAYS_LAST, "false") && !fact.name().equals("done")));
  }

  Optional<Fact> moreFlag() {
    return facts.stream()
        .filter(fact -> SAYS_MORE.contains(fact.name()) && Boolean.TRUE.equals(fact.value()))
        .findFirst();
  }

  /** A link or token that leads back to the page itself is for polling, and does not count. */
  Optional<Fact> linkOrToken(@Nullable Object askedWith) {
    return leading(NAMES_NEXT, askedWith);
  }

  Optional<Fact> position(@Nullable Object askedWith) {
    return leading(MARKS_POSITION, askedWith);
  }

  /** What speaks for more pages of a stream that has no paginator, when no count speaks at all. */
  Optional<String> fullPage(long inPage) {
    if (inPage < 2 || facts.stream().anyMatch(NextPageSigns::settlesTheMatter)) {
      return Optional.empty();
    } else if (askedFor(inPage)) {
      return Optional.of("the page is full, with the " + inPage + " records that were asked for");
    }
    // A size that the API chose itself is a round number.
    return position(null)
        .filter(fact -> sizesAsked().findAny().isEmpty() && inPage >= 10 && inPage % 5 == 0)
        .map(
            fact ->
                "the page has exactly %s records and %s to go on from"
                    .formatted(inPage, fact.label()));
  }

  private static boolean settlesTheMatter(Fact fact) {
    return Stream.of(NAMES_NEXT, COUNTS_PAGES, MAY_COUNT_ALL, MAY_COUNT_THE_REST)
        .anyMatch(names -> names.contains(fact.name()));
  }

  private Optional<Fact> leading(Set<String> names, @Nullable Object askedWith) {
    return facts.stream()
        .filter(fact -> names.contains(fact.name()) && leadsOn(tokenIn(fact.value()), askedWith))
        .findFirst();
  }

  Optional<String> pageCount(long pagesRead) {
    return firstThat(fact -> exceeds(fact, COUNTS_PAGES, pagesRead));
  }

  /** A number that may count something else, such as a whole table, speaks only on a full page. */
  Optional<String> countBeyondFullPage(long inPage, long recordsRead) {
    return firstThat(
            fact ->
                exceeds(fact, MAY_COUNT_ALL, recordsRead) || exceeds(fact, MAY_COUNT_THE_REST, 0))
        .filter(count -> inPage > 1 && askedFor(inPage))
        .map(count -> "the page is full and " + count);
  }

  private Optional<String> firstThat(Predicate<Fact> test) {
    return facts.stream()
        .filter(test)
        .findFirst()
        .map(fact -> fact.label() + " is " + fact.value());
  }

  private boolean askedFor(long size) {
    return sizesAsked().anyMatch(wanted -> wanted == size);
  }

  private LongStream sizesAsked() {
    return SIZE_ASKED
        .matcher(asked.url().query() + " " + asked.body())
        .results()
        .mapToLong(found -> Long.parseLong(found.group(1)));
  }

  private static boolean exceeds(Fact fact, Set<String> names, long limit) {
    BigDecimal number = names.contains(fact.name()) ? Values.exactNumber(fact.value()) : null;
    return number != null && number.compareTo(BigDecimal.valueOf(limit)) > 0;
  }

  private boolean leadsOn(String token, @Nullable Object askedWith) {
    return !NO_TOKEN.contains(token.toLowerCase(Locale.ROOT))
        && !token.equals(String.valueOf(askedWith))
        // A token for a JSON body may be quoted, to stay text.
        && !(askedWith instanceof String quoted && token.equals(Template.literal(quoted)))
        && facts.stream()
            .noneMatch(fact -> fact.name().equals("self") && token.equals(tokenIn(fact.value())))
        && !asked.url().equals(asked.url().resolve(token));
  }

  static String tokenIn(@Nullable Object value) {
    if (value instanceof Map<?, ?> link) {
      String part = partOf(link);
      return part == null ? "" : tokenIn(link.get(part));
    }
    return value instanceof String || value instanceof Number ? value.toString().strip() : "";
  }

  /** The member that holds the link or token, if the value is an object that has one. */
  static @Nullable String partOf(@Nullable Object value) {
    return LINK_PARTS.stream()
        .filter(Values.objectOrEmpty(value)::containsKey)
        .findFirst()
        .orElse(null);
  }

  private static boolean is(Fact fact, Set<String> names, String truth) {
    return names.contains(fact.name())
        && (fact.value() instanceof Boolean || fact.value() instanceof String)
        && truth.equalsIgnoreCase(String.valueOf(fact.value()));
  }
}
