package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.probe.RecordSources;
import java.util.List;

/** Tells a list in an envelope from a list that is only a field of a single record. */
final class RecordPlaces {
  private static final String IDENTIFIER = "_?(id|gid|uuid|sha)";
  private static final String PLAIN_LIST =
      "(data|items?|results?|records?|values?|entr(y|ies)|rows?|list|content|elements?|resources?)";

  private RecordPlaces() {}

  /** Also takes whether the operation has anything to do with paging. */
  static RecordSource find(ApiPath path, String name, Shape response, boolean isPaged) {
    RecordSource source = RecordSources.in(response.example(), name).get(0).source();
    if (source.shape() == RecordSource.Shape.MAP) {
      // Its keys are those that the schema lists, so they are no ids.
      return RecordSource.WHOLE_RESPONSE;
    } else if (source.path().isEmpty() || response.items() != null) {
      return source;
    }
    List<Object> steps = source.path();
    String list = Words.singular(Words.snakeCase(steps.get(steps.size() - 1).toString()));
    boolean isPlain = steps.size() == 1 && list.matches(PLAIN_LIST) && !path.endsInPlaceholder();
    boolean isNamed = path.noun().contains(list) || list.contains(path.noun());
    if (isPlain || (isNamed && !path.endsInPlaceholder())) {
      return source;
    } else if (liesInRecord(response, steps)) {
      return RecordSource.WHOLE_RESPONSE;
    }
    boolean standsOut =
        list.matches(PLAIN_LIST)
            || response.fields().size() == 1
            || (source.shape() == RecordSource.Shape.LIST
                && steps.size() == 1
                && !path.endsInPlaceholder());
    return isPaged || standsOut ? source : RecordSource.WHOLE_RESPONSE;
  }

  private static boolean liesInRecord(Shape response, List<Object> steps) {
    Shape owner = response;
    for (Object step : steps) {
      if (owner.fields().keySet().stream().anyMatch(field -> field.matches(IDENTIFIER))) {
        return true;
      }
      owner = owner.fields().getOrDefault(step.toString(), Shape.UNKNOWN);
    }
    return false;
  }
}
