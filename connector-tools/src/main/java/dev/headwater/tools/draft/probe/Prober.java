package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the searches of one survey share: the request that they vary, and all that came back. */
final class Prober {
  /** A plan without paging, and the page that it reads. */
  record Basis(Plan plan, Page page, Envelope envelope) {
    Basis(Plan plan, Page page) {
      this(plan, page, new Envelope(page, plan.records()));
    }
  }

  private final PlanReader reader;
  private final String resource;
  private final Map<String, String> declared;
  private final Rows rows;
  private final Refusals refusals;
  private final Set<Slot> ignored = new HashSet<>();
  private Basis sample;
  private Parameters parameters;
  private int reserve;

  Prober(PlanReader reader, Basis sample, String resource, Map<String, String> declared) {
    this.reader = reader;
    this.resource = resource;
    this.declared = declared;
    this.sample = sample;
    rows = new Rows(PrimaryKeys.propose(sample.page().records(), resource).get(0).value());
    rows.add(sample.page());
    parameters = parametersOf(sample, reader);
    refusals = new Refusals(GraphQlQuery.in(sample.page().request()) != null);
  }

  Basis sample() {
    return sample;
  }

  Parameters parameters() {
    return parameters;
  }

  Rows rows() {
    return rows;
  }

  Refusals refusals() {
    return refusals;
  }

  /** The slots in which a probe's value had no effect. */
  Set<Slot> ignored() {
    return ignored;
  }

  String resource() {
    return resource;
  }

  /** The parameters that a description of the API names, each with an example or empty text. */
  Map<String, String> declared() {
    return declared;
  }

  /** The names that show how this API spells names. */
  List<String> ownNames() {
    List<String> names = new ArrayList<>(parameters.names());
    names.addAll(declared.keySet());
    if (names.stream().allMatch(name -> name.matches("[a-z]*"))) {
      sample.envelope().bodyFields().forEach(field -> names.add(field.lastName()));
    }
    return names;
  }

  /** The plan of the sample, with another value in one slot. */
  Plan planWith(Slot slot, Object value) {
    return sample.plan().with(slot, parameters.typed(slot, value));
  }

  Walk read(Plan plan, int pages, String purpose) {
    Walk walk = reader.read(plan, pages, purpose);
    walk.pages().forEach(rows::add);
    return walk;
  }

  /** The first page of a plan, or null if there is none or it is empty. */
  @Nullable Basis firstPage(Plan plan, String purpose) {
    Page page = read(plan, 1, purpose).first();
    return page == null || page.size() == 0 ? null : new Basis(plan, page);
  }

  /** Makes another request the one that later probes vary. */
  void restartFrom(Basis other) {
    sample = other;
    parameters = parametersOf(other, reader);
  }

  /** Changes the request in a way that leaves its first page as it is, or that cannot be tried. */
  void assume(Plan plan) {
    sample = new Basis(plan, sample.page(), sample.envelope());
  }

  /** Keeps some probes back from searching, for the steps that follow. */
  void reserve(int probes) {
    reserve = Math.min(probes, reader.probesLeft() / 3);
  }

  int spareProbes() {
    return Math.max(0, reader.probesLeft() - reserve);
  }

  String whyStopped() {
    return reader.whyStopped();
  }

  private static Parameters parametersOf(Basis basis, PlanReader reader) {
    GraphQlQuery query = GraphQlQuery.in(basis.page().request());
    boolean editable = query != null && reader.isConstant(GraphQlQuery.TEXT);
    Slot arguments =
        editable && query != null ? query.argumentSlot(basis.plan().records().path()) : null;
    return new Parameters(basis.page().request(), reader::isConstant, arguments);
  }
}
