package dev.headwater.tools.draft.openapi;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.headwater.tools.draft.plan.RecordSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds for each picked operation the picked list whose records fill one of its parameters. */
final class ParentLinks {
  private static final String PAIR_FIELD = "full_name";

  private record Listing(
      GetOperation operation,
      String outline,
      String noun,
      List<String> placeholders,
      Shape record) {}

  /** A parameter, and what the path before it says. */
  private record Need(
      GetOperation child,
      GetParameter parameter,
      String name,
      String outline,
      List<String> nouns,
      List<String> earlier) {
    static Need of(GetOperation child, GetParameter parameter) {
      ApiPath before =
          parameter.isIn("path") ? child.path().before(parameter.name()) : child.path();
      return new Need(
          child,
          parameter,
          Words.snakeCase(parameter.name()),
          before.outline(),
          before.nouns(),
          before.placeholders());
    }
  }

  private final Inputs inputs;
  private final List<Listing> listings = new ArrayList<>();
  private final Map<String, ParentLink> links = new HashMap<>();

  ParentLinks(List<GetOperation> picked, Inputs inputs) {
    this.inputs = inputs;
    for (GetOperation operation : picked) {
      RecordSource source = operation.recordSource();
      boolean mayList = source.isList() || operation.response().equals(Shape.UNKNOWN);
      if (mayList && !operation.path().noun().isEmpty()) {
        ApiPath path = operation.path();
        listings.add(
            new Listing(
                operation,
                path.outline(),
                path.noun(),
                path.placeholders(),
                recordOf(operation, source)));
      }
    }
    listings.sort(Comparator.comparing(listing -> listing.placeholders().size()));
    for (GetOperation operation : picked) {
      ParentLink link = find(operation);
      if (link != null) {
        links.put(operation.name(), link);
      }
    }
  }

  @Nullable ParentLink of(GetOperation child) {
    return links.get(child.name());
  }

  /** The same operations, with each parent before its children. */
  List<GetOperation> parentsFirst(List<GetOperation> picked) {
    Map<String, GetOperation> ordered = new LinkedHashMap<>();
    picked.stream()
        .sorted(Comparator.comparing(operation -> of(operation) != null))
        .flatMap(operation -> Lists.reverse(lineOf(operation)).stream())
        .forEach(operation -> ordered.putIfAbsent(operation.name(), operation));
    return List.copyOf(ordered.values());
  }

  /** An operation, its parent, and so on. */
  private List<GetOperation> lineOf(GetOperation operation) {
    List<GetOperation> line = new ArrayList<>(List.of(operation));
    for (ParentLink link = of(operation); link != null; link = of(link.parent())) {
      line.add(link.parent());
    }
    return line;
  }

  /** The last placeholder is tried first, since its parent supplies those before it. */
  private @Nullable ParentLink find(GetOperation child) {
    List<GetParameter> wanted =
        new ArrayList<>(
            Lists.reverse(child.path().placeholders().stream().map(child::placeholder).toList()));
    child.parametersIn("query").stream().filter(GetParameter::required).forEach(wanted::add);
    for (GetParameter parameter : wanted) {
      if (inputs.hasValue(parameter, child.path()) || !parameter.onlyValue().isEmpty()) {
        continue;
      }
      Need need = Need.of(child, parameter);
      ParentLink named = null;
      for (Listing listing : listings) {
        ParentLink link = link(need, listing);
        if (link == null
            || lineOf(link.parent()).stream().anyMatch(each -> each.name().equals(child.name()))) {
          continue;
        } else if (link.isNested()) {
          return link;
        }
        named = named == null ? link : named;
      }
      if (named != null) {
        return named;
      }
    }
    return null;
  }

  private static @Nullable ParentLink link(Need need, Listing listing) {
    GetParameter parameter = need.parameter();
    List<String> earlier = need.earlier();
    boolean inPath = parameter.isIn("path");
    boolean isNested = inPath && need.outline().equals(listing.outline());
    // An id at the top of a path is unique in the whole API, so any list of such things has it.
    boolean isTop = inPath && need.nouns().equals(List.of(listing.noun()));
    boolean isNestedPair = inPath && need.outline().equals(listing.outline() + "/{}");
    if (!isNested
        && (isNestedPair || (isTop && earlier.size() == 1 && need.outline().endsWith("{}")))) {
      GetParameter first = need.child().placeholder(earlier.get(earlier.size() - 1));
      return listing.record().fields().containsKey(PAIR_FIELD)
          ? new ParentLink(
              listing.operation(), List.of(first, parameter), PAIR_FIELD, true, isNestedPair)
          : null;
    }
    // The comments under pulls are not those under issues, though both have a comment_id.
    boolean namesList =
        need.name().startsWith(listing.noun())
            && need.name().matches(listing.noun() + "(_[a-z]+)?")
            && !listing.noun().equals(Iterables.getLast(need.nouns(), ""));
    if (!isNested && !((isTop || namesList) && listing.placeholders().containsAll(earlier))) {
      return null;
    }
    String field = ParentFields.find(parameter, listing.noun(), listing.record());
    if (field == null) {
      return null;
    }
    String type = listing.record().fields().getOrDefault(field, parameter.shape()).type();
    return new ParentLink(
        listing.operation(), List.of(parameter), field, !type.equals("integer"), isNested);
  }

  /** A list of plain values makes records with one field. */
  private static Shape recordOf(GetOperation operation, RecordSource source) {
    Shape item = operation.response().recordAt(source.path());
    return source.options().get("value_field") instanceof String field
        ? new Shape("object", "", Map.of(field, item), null)
        : item;
  }
}
