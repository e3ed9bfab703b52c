package dev.headwater.tools.draft.probe;

import static dev.headwater.tools.draft.probe.Envelope.longer;

import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Bound;
import dev.headwater.tools.draft.plan.Paging.Flag;
import dev.headwater.tools.draft.plan.Paging.Token;
import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.GraphQlQuery.Paged;
import dev.headwater.tools.draft.probe.Prober.Basis;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Paging through a GraphQL connection, whose query first gets what it lacks for that. */
record Connections(Prober prober) {
  private static final Pattern EXPECTED_TYPE =
      Pattern.compile("(?:expect\\w* type\\W{1,4}|String / )([A-Z]\\w*)");

  /** Null if the records are in no connection, or the API refuses the changed query. */
  @Nullable Paging prepare() {
    GraphQlQuery query = GraphQlQuery.in(prober.sample().page().request());
    List<Object> path = prober.sample().plan().records().path();
    Paged paged =
        query == null || !prober.parameters().has(GraphQlQuery.TEXT)
            ? null
            : query.paged(path, "String");
    if (query == null || paged == null) {
      return null;
    }
    Walk walk = read(paged);
    Matcher type = EXPECTED_TYPE.matcher(walk.refusal() == null ? "" : walk.refusal().text());
    Paged retyped = type.find() ? query.paged(path, type.group(1)) : null;
    if (retyped != null) {
      paged = retyped;
      walk = read(paged);
    }
    Page first = walk.first();
    if (walk.failed()) {
      return null;
    } else if (first == null) {
      prober.assume(planFor(paged));
    } else {
      prober.restartFrom(new Basis(planFor(paged), first));
    }
    Token token =
        new Token(
            fieldOf(paged, paged.direction().cursor),
            variableOf(paged),
            null,
            Bound.EXCLUSIVE,
            false);
    return Paging.of(token).with(new Flag(fieldOf(paged, paged.direction().flag), true));
  }

  private Walk read(Paged paged) {
    return prober.read(planFor(paged), 1, "The query with pageInfo and a cursor variable");
  }

  private Plan planFor(Paged paged) {
    Plan plan = prober.sample().plan().with(GraphQlQuery.TEXT, paged.text());
    return prober.parameters().get(variableOf(paged)) == null
        ? plan
        : plan.with(variableOf(paged), null);
  }

  private static Slot variableOf(Paged paged) {
    return new Slot(Slot.Place.JSON, List.of("variables", paged.variable()), null);
  }

  private static Field fieldOf(Paged paged, String name) {
    return new Field(Field.Origin.BODY, longer(paged.pageInfo(), name));
  }
}
