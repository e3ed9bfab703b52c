package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Cursor;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.probe.LastPage.Ended;
import dev.headwater.tools.draft.probe.Prober.Basis;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What probing has found out about one list of records. Each list of findings has the best first.
 */
public final class Survey {
  // The probes that searching leaves for reading to the last page and for the cursor.
  private static final int AFTER_PAGING_SEARCH = 7;
  private static final int AFTER_LAST_PAGE = 5;
  private static final int AFTER_CURSOR_SEARCH = 2;

  private final Prober prober;
  private final PagingChoices choices;
  private final List<Finding<Paging>> pagings;
  private final CursorSearch cursors;

  /**
   * Sends the probes. Nothing else here sends a request.
   *
   * @param sample the answer to the user's request, with the records at the source
   * @param resource what the records are called, such as orders
   * @param declared the parameters that a description of the API names, each with an example or
   *     empty text
   */
  public Survey(
      PlanReader reader,
      RecordSource source,
      Page sample,
      String resource,
      Map<String, String> declared) {
    GraphQlQuery query = GraphQlQuery.in(sample.request());
    String listed = query == null ? null : query.resourceAt(source.path());
    prober =
        new Prober(
            reader,
            new Basis(Plan.of(source), sample),
            listed == null ? resource : listed,
            declared);
    prober.reserve(AFTER_PAGING_SEARCH);
    PagingSearch.Outcome outcome =
        source.isList()
            ? new PagingSearch(prober).run()
            : new PagingSearch.Outcome(null, List.of(), null);
    choices = new PagingChoices(prober, outcome.trials());
    prober.reserve(AFTER_LAST_PAGE);
    Trial found = outcome.found();
    Ended ended = found == null ? null : new LastPage(prober, found, outcome.size()).find();
    pagings = choices.list(ended == null ? null : ended.paging());
    prober.reserve(AFTER_CURSOR_SEARCH);
    cursors = new CursorSearch(prober, pagings.get(0));
    if (source.isList() && sample.size() > 0) {
      cursors.run(ended == null ? prober.sample().page() : ended.last());
    }
  }

  /**
   * The user's request with the changes that every proposal needs, but without paging or cursor.
   */
  public Plan plan() {
    return prober.sample().plan();
  }

  /** What the records are called, which a GraphQL query knows better than its URL. */
  public String resource() {
    return prober.resource();
  }

  /** The different records of all the responses. */
  public List<Map<String, @Nullable Object>> records() {
    return prober.rows().all();
  }

  public List<Finding<Paging>> pagings() {
    return pagings;
  }

  /** The ids of those ways of paging that are a token of a well-known sort. */
  public Map<Paging, String> presets() {
    return choices.presets();
  }

  /** The same kind of paging under the user's names. Empty text keeps a name. */
  public Finding<Paging> renamed(Finding<Paging> paging, String parameter, String field) {
    return choices.renamed(paging, parameter, field);
  }

  /** An empty path stands for no key. */
  public List<Finding<List<String>>> primaryKeys() {
    return prober.rows().keys(prober.resource());
  }

  /** Takes the parameter that the user says filters by time, or empty text. */
  public List<Finding<Cursor>> cursors(String parameter) {
    return cursors.list(parameter);
  }

  public List<String> notes() {
    return cursors.notes();
  }
}
