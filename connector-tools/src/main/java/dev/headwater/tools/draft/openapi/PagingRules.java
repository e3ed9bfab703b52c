package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.plan.DescribedPaging;
import dev.headwater.tools.draft.plan.DescribedPaging.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads a list's paging from its description. Only declared parameters are sent. */
final class PagingRules {
  private static final String TOKEN =
      "(.*_)?(cursor|page_?token|next_?token|marker|bookmark|continuation|scroll)(_.*)?|token|after|next";
  private static final String LAST_KEY = "(starting|start)_after|(after|since)_id";
  private static final String PAGE = "(current_)?page(_?(number|num|no|index))?";
  private static final String OFFSET = "(page_)?(offset|skip)|start_?(at|index|position|row)";
  private static final String PLAINLY_NEXT =
      "(.*_)?(next(_(page|cursor|token|key|marker|url|uri|link|href))*|end_cursor|continuation_token)";
  private static final String URL = ".*_(url|uri|link|href)|(.*_)?links_next";

  private final List<GetParameter> parameters;
  private final boolean linksToNext;
  private final Shape record;

  /** What lies outside any list, by dotted path. */
  private final Map<String, Shape> envelope = new LinkedHashMap<>();

  PagingRules(List<GetParameter> query, boolean linksToNext, Shape response, Shape record) {
    this.parameters =
        query.stream().filter(each -> !Words.snakeCase(each.name()).contains("sync")).toList();
    this.linksToNext = linksToNext;
    this.record = record;
    collect(response, "");
  }

  DescribedPaging find() {
    if (linksToNext) {
      return new DescribedPaging(Kind.LINK_HEADER, "", "", "the response has a Link header");
    }
    return namedLikeParameter()
        .or(this::next)
        .or(this::counter)
        .or(this::lastRecord)
        .orElseGet(this::none);
  }

  private Optional<DescribedPaging> namedLikeParameter() {
    // Beside a field for the next page, one under the parameter's own name echoes the request.
    boolean hasNext = !texts(name -> name.matches(PLAINLY_NEXT)).isEmpty();
    List<DescribedPaging> found = new ArrayList<>();
    for (String field : texts(name -> !name.matches(URL))) {
      String stem = stemOf(field.substring(field.lastIndexOf('.') + 1));
      boolean saysNext = Words.snakeCase(field).matches("(.*_)?(next|end)(_.*)?");
      for (GetParameter parameter : parameters) {
        String name = Words.snakeCase(parameter.name());
        boolean takesText = !parameter.shape().type().matches("integer|number") && !isUrl(field);
        if (takesText
            && stem.equals(stemOf(name))
            && (saysNext ? !name.matches(".*(date|time).*") : name.matches(TOKEN) && !hasNext)) {
          String reason =
              "the response's %s is named like the parameter %s".formatted(field, parameter.name());
          found.add(
              saysNext && name.matches(TOKEN) ? 0 : found.size(),
              new DescribedPaging(Kind.TOKEN, field, parameter.name(), reason));
        }
      }
    }
    return found.stream().findFirst();
  }

  /** A field for the next page is a token if a parameter takes one, and else a URL. */
  private Optional<DescribedPaging> next() {
    Optional<GetParameter> target = parameter(TOKEN);
    for (String field : texts(name -> name.matches(PLAINLY_NEXT))) {
      String reason = "the response has " + field;
      boolean namesToken = Words.snakeCase(field).matches(".*_(cursor|token|key|marker)");
      if (target.isPresent() && !isUrl(field)) {
        return Optional.of(new DescribedPaging(Kind.TOKEN, field, target.get().name(), reason));
      } else if (isUrl(field) || (!namesToken && counter().isEmpty())) {
        return Optional.of(new DescribedPaging(Kind.URL, field, "", reason));
      }
    }
    return Optional.empty();
  }

  private Optional<DescribedPaging> counter() {
    return parameter(PAGE)
        .map(page -> counting(startsAtZero(page) ? Kind.PAGE_FROM_0 : Kind.PAGE, page))
        .or(
            () ->
                parameter(OFFSET)
                    .or(() -> parameter("start").filter(PagingRules::isInteger))
                    .map(offset -> counting(Kind.OFFSET, offset)));
  }

  /** Where a list can be walked both ways, only a flag for more shows which way it runs. */
  private Optional<DescribedPaging> lastRecord() {
    boolean runsOnwards =
        parameter("before|until|max_id").isEmpty()
            || envelope.keySet().stream()
                .anyMatch(field -> Words.snakeCase(field).endsWith("more"));
    return parameter(LAST_KEY)
        .or(
            () ->
                parameter("after")
                    .filter(after -> runsOnwards && !after.shape().format().startsWith("date")))
        .filter(target -> record.fields().containsKey("id"))
        .map(
            target ->
                new DescribedPaging(
                    Kind.LAST_RECORD,
                    "id",
                    target.name(),
                    "the parameter " + target.name() + " takes an id"));
  }

  private DescribedPaging none() {
    String reason =
        parameter(TOKEN + "|" + LAST_KEY + "|limit|per_?page|page_?size|max_?results")
            .map(
                hint ->
                    "the parameter "
                        + hint.name()
                        + " suggests paging, and the description does not say how it goes on")
            .orElse("the description shows no paging");
    return new DescribedPaging(Kind.NONE, "", "", reason);
  }

  private static DescribedPaging counting(Kind kind, GetParameter parameter) {
    return new DescribedPaging(
        kind, "", parameter.name(), "the endpoint takes " + parameter.name());
  }

  private static boolean startsAtZero(GetParameter page) {
    return page.example().equals("0")
        || page.description()
            .matches(
                "(?is).*(\\b(zero|0)[ -](based|index)|start\\w* (at|from|with) (0|zero)\\b).*");
  }

  private static boolean isInteger(GetParameter parameter) {
    return parameter.shape().type().equals("integer");
  }

  private Optional<GetParameter> parameter(String pattern) {
    return parameters.stream()
        .filter(each -> Words.snakeCase(each.name()).matches(pattern))
        .findFirst();
  }

  /** The envelope's texts whose path, in snake case, passes a test. */
  private List<String> texts(Predicate<String> test) {
    return envelope.entrySet().stream()
        .filter(
            field ->
                field.getValue().type().matches("string|")
                    && !field.getValue().format().startsWith("date"))
        .map(Map.Entry::getKey)
        .filter(
            path -> !Words.snakeCase(path).matches("(.*_)?(sync|delta|prev|previous|before)(_.*)?"))
        .filter(path -> test.test(Words.snakeCase(path)))
        .toList();
  }

  private boolean isUrl(String field) {
    return Words.snakeCase(field).matches(URL)
        || envelope.getOrDefault(field, Shape.UNKNOWN).format().matches("ur[il].*");
  }

  private void collect(Shape shape, String prefix) {
    shape
        .fields()
        .forEach(
            (name, field) -> {
              envelope.put(prefix + name, field);
              collect(field, prefix + name + ".");
            });
  }

  private static String stemOf(String name) {
    String stem =
        ("_" + Words.snakeCase(name) + "_")
            .replaceAll("_(next|end|start|page)(?=_)", "")
            .replace("_", "");
    return stem.isEmpty() && Words.snakeCase(name).contains("page") ? "page" : stem;
  }
}
