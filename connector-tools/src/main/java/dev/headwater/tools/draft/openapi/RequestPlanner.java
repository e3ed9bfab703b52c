package dev.headwater.tools.draft.openapi;

import dev.headwater.secret.SecretNames;
import dev.headwater.tools.draft.DescribedConnector.Parent;
import dev.headwater.tools.draft.plan.DescribedRequest;
import dev.headwater.tools.draft.plan.RequestPart;
import dev.headwater.tools.draft.plan.RequestPart.ParentValue;
import dev.headwater.tools.draft.plan.RequestPart.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Gives each required parameter a constant, an input or a parent's value. Parents come first. */
final class RequestPlanner {
  private static final BigDecimal PAGE_SIZE = BigDecimal.valueOf(100);

  /** What a stream hands down: its placeholders' values by name, and its ancestors' values. */
  private record Heritage(Map<String, RequestPart> placeholders, List<ParentValue> values) {}

  private final Inputs inputs;
  private final Map<String, Heritage> heritages = new HashMap<>();

  RequestPlanner(Inputs inputs) {
    this.inputs = inputs;
  }

  PlannedStream plan(
      GetOperation operation,
      @Nullable String base,
      SecurityChoice security,
      SchemeCredentials credentials,
      @Nullable ParentLink link) {
    Map<GetParameter, RequestPart> given = new HashMap<>();
    Parent parent = link == null ? null : inherit(operation, link, given);
    HiddenRows hidden =
        operation.recordSource().isList() || operation.response().equals(Shape.UNKNOWN)
            ? HiddenRows.of(operation)
            : new HiddenRows(Map.of(), List.of());
    Map<String, RequestPart> query = new LinkedHashMap<>();
    Map<String, RequestPart> headers = new LinkedHashMap<>();
    Map<String, RequestPart> cookies = new LinkedHashMap<>(credentials.cookies());
    Map<String, Map<String, RequestPart>> places =
        Map.of("query", query, "header", headers, "cookie", cookies);
    hidden.widened().forEach((name, value) -> query.put(name, new Text(value)));
    for (GetParameter parameter : operation.parameters()) {
      Map<String, RequestPart> place = places.get(parameter.place());
      if (place != null && isNeeded(parameter, security) && !credentials.fill(parameter)) {
        place.computeIfAbsent(parameter.name(), name -> valueOf(parameter, operation, given));
      }
    }

    Map<String, RequestPart> placeholders = new LinkedHashMap<>();
    for (String name : operation.path().placeholders()) {
      placeholders.put(name, valueOf(operation.placeholder(name), operation, given));
    }
    heritages.put(
        operation.name(), new Heritage(placeholders, parent == null ? List.of() : parent.values()));
    DescribedRequest request =
        new DescribedRequest(
            base == null ? inputs.of("base", "base_url", false, "") : new Text(base),
            pathOf(operation.path(), placeholders),
            query,
            headers,
            cookies,
            credentials.credentials());
    return new PlannedStream(operation, request, security, parent, hidden.notes());
  }

  /** Fills in the parameters that the parent and its ancestors give. */
  private Parent inherit(
      GetOperation child, ParentLink link, Map<GetParameter, RequestPart> given) {
    Heritage heritage = Objects.requireNonNull(heritages.get(link.parent().name()));
    List<String> own = child.path().placeholders();
    List<String> theirs = link.parent().path().placeholders();
    for (int index = 0; index < own.size(); index++) {
      String name = link.isNested() && index < theirs.size() ? theirs.get(index) : own.get(index);
      RequestPart part = heritage.placeholders().get(name);
      if (part != null && (!link.isNested() || index < theirs.size())) {
        given.put(
            child.placeholder(own.get(index)),
            part instanceof ParentValue value ? value.inherited() : part);
      }
    }
    String noun = link.parent().path().noun();
    String field = Words.snakeCase(link.field());
    String name =
        Words.unused(
            field.startsWith(noun) ? field : noun + "_" + field,
            taken -> heritage.values().stream().anyMatch(value -> value.name().equals(taken)));
    List<GetParameter> filled = link.parameters();
    for (int step = 0; step < filled.size(); step++) {
      given.put(
          filled.get(step),
          new ParentValue(name, link.isText(), 0, filled.size() == 1 ? null : step));
    }
    List<ParentValue> values =
        new ArrayList<>(List.of(new ParentValue(name, link.isText(), 0, null)));
    heritage.values().forEach(value -> values.add(value.inherited()));
    boolean isParentItself =
        child.path().endsInPlaceholder() && !child.recordSource().isList() && values.size() == 1;
    return new Parent(link.parent().name(), link.field(), values, !isParentItself);
  }

  /** A description without schemes often declares its credential as an optional header. */
  private static boolean isNeeded(GetParameter parameter, SecurityChoice security) {
    if (!parameter.isIn("header")) {
      return parameter.required();
    } else if (parameter.name().matches("(?i)accept|content-type")) {
      return parameter.required() && !parameter.onlyValue().isEmpty();
    }
    return parameter.required()
        || (security.schemes().isEmpty() && SecretNames.isCredential(parameter.name()));
  }

  private RequestPart valueOf(
      GetParameter parameter, GetOperation operation, Map<GetParameter, RequestPart> given) {
    RequestPart inherited = given.get(parameter);
    if (inherited != null) {
      return inherited;
    }
    String constant = parameter.onlyValue();
    if (constant.isEmpty() && parameter.isIn("query")) {
      constant = startOf(parameter);
    }
    return constant.isEmpty()
            || inputs.hasValue(parameter, operation.path())
            || SecretNames.isCredential(parameter.name())
        ? inputs.of(parameter, operation.path())
        : new Text(constant);
  }

  /** What starts a list at its beginning, for a paginator or a cursor to take over. Else empty. */
  private static String startOf(GetParameter parameter) {
    String name = Words.snakeCase(parameter.name());
    if (parameter.shape().format().matches("date(-time)?")) {
      return name.matches("(.*_)?(since|after|from|start|min|gte?)(_.*)?")
          ? parameter.example()
          : "";
    } else if (name.matches("limit|count|top|(per_?|page_?)(page|size)|size|max_results")) {
      return PAGE_SIZE
          .min(Objects.requireNonNullElse(parameter.maximum(), PAGE_SIZE))
          .toPlainString();
    } else if (name.matches("page(_?(number|num|no|index))?")) {
      return Objects.toString(parameter.minimum(), "1");
    }
    return name.matches("offset|skip") ? "0" : "";
  }

  /** A fragment in a path only tells apart two operations that share it. */
  private static List<RequestPart> pathOf(ApiPath path, Map<String, RequestPart> placeholders) {
    String text = path.text().replaceFirst("#.*", "");
    List<RequestPart> parts = new ArrayList<>();
    int done = 0;
    for (Matcher found = ApiPath.PLACEHOLDER.matcher(text); found.find(); done = found.end()) {
      parts.add(new Text(text.substring(done, found.start())));
      parts.add(Objects.requireNonNull(placeholders.get(found.group(1))));
    }
    parts.add(new Text(text.substring(done)));
    return parts;
  }
}
