package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.EndpointFacts.isNamed;
import static dev.headwater.tools.draft.YamlObject.ofType;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.tools.draft.YamlWriter.Commented;
import dev.headwater.value.Python;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Proposes how to get the next page, the likeliest way first. */
final class Paginators {
  private static final String NEXT =
      "(odata)?next(page)?(url|uri|link|href)?|(next|end|after)(page)?(cursor|token|key|after|offset|marker)|cursor|after|(continuation|page|pagination)(token)?|scrollid";
  private static final String TOKEN =
      "(next|start|page|pagination|continuation)*(cursor|token)|after|startingafter|marker|continuation|scrollid";
  private static final String SIZE =
      "limit|perpage|page(size|limit)|size|count|max(results|items)|top|take|first";
  private static final String PAGE = "page(number|num|no|index)?|currentpage";
  private static final String OFFSET = "(page)?offset|skip|start(at|index)?";

  private final EndpointFacts facts;
  private final Map<String, Candidate> candidates = new LinkedHashMap<>();

  Paginators(EndpointFacts facts) {
    this.facts = facts;
  }

  List<Candidate> propose() {
    if (facts.linksToNext()) {
      add(
          "link",
          "Follow the Link header",
          "The response has a Link header with rel=\"next\".",
          byToken("headers['link']['next']['url']", "'next' not in headers['link']"),
          null);
    }
    facts.fields(NEXT).forEach(this::proposeField);
    proposeLastId();
    String page = evidenceOf(PAGE, PAGE + "|totalpages|pagecount|lastpage");
    String offset = evidenceOf(OFFSET, OFFSET);
    if (page != null) {
      proposePages(page);
    }
    if (offset != null) {
      proposeOffset(offset);
    }
    candidates.put(
        "none",
        Candidate.none(
            "One page only",
            candidates.isEmpty()
                ? "Neither the request nor the response mentions pages. Check the API's documentation if you expect more records."
                : "Reads only the first response."));
    proposePages("A guess: many APIs take page=2.");
    proposeOffset("A guess: many APIs take offset=N.");
    return List.copyOf(candidates.values());
  }

  private void proposeField(List<String> path) {
    Object value = facts.envelope().get(path);
    String key = EndpointFacts.last(path);
    String name = String.join(".", path);
    if (value instanceof Boolean || value instanceof List<?> || isNamed(key, "page")) {
      return;
    }
    String token = lookUp(path);
    List<String> more = moreFlag();
    YamlObject strategy = byToken(token, "not " + (more == null ? token : lookUp(more)));
    String found =
        "The response has " + name + (more == null ? "" : " and " + String.join(".", more)) + ".";
    String known = facts.parameter(TOKEN);
    boolean url =
        Python.truthy(value)
            ? String.valueOf(value).matches("(https?://|/[\\w/.-]*\\?).*")
            : known == null && isNamed(key, "next|.*(url|uri|link|href)");
    if (url) {
      add("url:" + name, "Follow the URL in " + name, found, strategy, null);
      return;
    }
    String guess = key.replaceFirst("(?i)^(next|end)[_-]?(?=.)", "");
    String parameter =
        requireNonNullElse(
            known, guess.equalsIgnoreCase("next") ? "cursor" : StringUtils.uncapitalize(guess));
    String source =
        known == null
            ? " The parameter's name is a guess from that."
            : " The request takes " + known + ".";
    add(
        "token:" + name,
        "Send " + name + " back as " + parameter,
        found + source,
        strategy,
        parameter);
  }

  private void proposeLastId() {
    List<String> more = moreFlag();
    String known = facts.parameter("startingafter|(after|since)id");
    if (more != null
        && (known != null
            || (candidates.isEmpty()
                && facts.parameter(PAGE + "|" + OFFSET) == null
                && facts.field(PAGE + "|" + OFFSET) == null
                && !facts.records().isEmpty()
                && facts.records().get(0).containsKey("id")))) {
      String parameter = requireNonNullElse(known, "starting_after");
      add(
          "last-id",
          "Send the last record's id as " + parameter,
          "The response has "
              + String.join(".", more)
              + " but no token."
              + (known == null ? " The parameter's name is a guess." : ""),
          byToken("last_record['id']", "not " + lookUp(more)),
          parameter);
    }
  }

  private void proposePages(String evidence) {
    String parameter = requireNonNullElse(facts.parameter(PAGE), "page");
    List<String> echoed = facts.field(PAGE);
    boolean fromZero =
        "0".equals(facts.parameters().get(parameter))
            || (echoed != null && "0".equals(String.valueOf(facts.envelope().get(echoed))));
    add(
        "page",
        "Count pages in " + parameter + ", from " + (fromZero ? 0 : 1),
        evidence,
        ofType("PageIncrement")
            .with("start_from_page", fromZero ? 0L : 1L)
            .with("inject_on_first_request", true)
            .with("page_size", provenSize()),
        parameter);
  }

  private void proposeOffset(String evidence) {
    String parameter = requireNonNullElse(facts.parameter(OFFSET), "offset");
    add(
        "offset",
        "Skip the records read so far with " + parameter,
        evidence,
        ofType("OffsetIncrement").with("page_size", provenSize()),
        parameter);
  }

  /**
   * A size that the API caps would make its first page look like the last, so one must be proven.
   */
  private @Nullable Long provenSize() {
    String parameter = facts.parameter(SIZE);
    long count = facts.records().size();
    return parameter != null
            && count > 0
            && Long.toString(count).equals(facts.parameters().get(parameter))
        ? count
        : null;
  }

  private @Nullable String evidenceOf(String parameterPattern, String fieldPattern) {
    String parameter = facts.parameter(parameterPattern);
    List<String> field = facts.field(fieldPattern);
    if (parameter != null && facts.parameters().getOrDefault(parameter, "").matches("[0-9]{0,9}")) {
      return "The request takes " + parameter + ".";
    }
    return field != null && facts.envelope().get(field) instanceof Number
        ? "The response has " + String.join(".", field) + "."
        : null;
  }

  private @Nullable List<String> moreFlag() {
    return facts.field("has(more|next)(page|results)?|more|moreresults");
  }

  private void add(
      String id, String label, String evidence, YamlObject strategy, @Nullable String parameter) {
    BiConsumer<ManifestDraft, StreamDraft> effect =
        (manifest, stream) ->
            stream.paginator = new Commented(label + ".", paginator(strategy, parameter, stream));
    candidates.putIfAbsent(id, new Candidate(id, label, evidence, effect));
  }

  /** Without a parameter, the token is a URL. */
  private YamlObject paginator(
      YamlObject strategy, @Nullable String parameter, StreamDraft stream) {
    YamlObject token = parameter == null ? ofType("RequestPath") : stream.takeOver(parameter);
    YamlObject size =
        strategy.containsKey("page_size")
            ? stream.takeOver(requireNonNull(facts.parameter(SIZE)))
            : null;
    // A position left in the request would start every read in the middle.
    stream.query.keySet().removeIf(name -> isNamed(name, "page|offset|cursor|after|pagetoken"));
    return ofType("DefaultPaginator")
        .with("pagination_strategy", strategy)
        .with("page_token_option", token)
        .with("page_size_option", size);
  }

  private static YamlObject byToken(String token, String stop) {
    return ofType("CursorPagination")
        .with("cursor_value", "{{ " + token + " }}")
        .with("stop_condition", "{{ " + stop + " }}");
  }

  /** The last page often lacks the whole object that holds the token. */
  private static String lookUp(List<String> path) {
    String expression = "response";
    for (String key : path.subList(0, path.size() - 1)) {
      expression = "(" + expression + ".get(" + Python.repr(key) + ") or {})";
    }
    return expression + ".get(" + Python.repr(EndpointFacts.last(path)) + ")";
  }
}
