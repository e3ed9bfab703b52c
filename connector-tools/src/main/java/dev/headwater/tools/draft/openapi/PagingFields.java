package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.DescribedSample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Prefers, as the next page's token, the response's field that is named like a parameter. */
final class PagingFields {
  private static final String POSITION =
      "(.*_)?(cursor|token|marker|after|bookmark|continuation|offset|scroll)(_.*)?";
  private static final String PLAINLY_NEXT =
      "(.*_)?next(_(page|cursor|token|url|uri|link|href|key|marker))*";

  private record Match(String field, String parameter, boolean saysNext) {}

  private PagingFields() {}

  static DescribedSample apply(GetOperation operation, DescribedSample guess) {
    if (operation.linksToNext() || !guess.recordSource().isList()) {
      return guess;
    }
    List<String> fields = new ArrayList<>();
    collect(operation.response(), "", fields);
    // Beside a field for the next page, one under the parameter's own name echoes the request.
    boolean hasNext =
        fields.stream().anyMatch(field -> Words.snakeCase(field).matches(PLAINLY_NEXT));
    List<Match> matches = new ArrayList<>();
    for (String field : fields) {
      String whole = Words.snakeCase(field);
      String stem = stemOf(field.substring(field.lastIndexOf('.') + 1));
      boolean saysNext = whole.matches("(.*_)?(next|end)(_.*)?");
      if (whole.matches("(.*_)?(sync|prev|previous|url|uri|link|href)(_.*)?") || stem.isEmpty()) {
        continue;
      }
      for (GetParameter parameter : operation.parametersIn("query")) {
        boolean isPosition = Words.snakeCase(parameter.name()).matches(POSITION);
        if (stem.equals(stemOf(parameter.name()))
            && (saysNext ? isPosition || whole.contains("next") : isPosition && !hasNext)) {
          matches.add(new Match(field, parameter.name(), saysNext));
        }
      }
    }
    return matches.stream()
        .min(
            Comparator.comparing(
                    (Match match) -> !Words.snakeCase(match.parameter()).matches(POSITION))
                .thenComparing(match -> !match.saysNext()))
        .map(match -> guess.pagedBy(match.field(), match.parameter()))
        .orElse(guess);
  }

  /** The dotted paths of the plain text that lies outside any list. */
  private static void collect(Shape shape, String prefix, List<String> paths) {
    shape
        .fields()
        .forEach(
            (name, field) -> {
              if (name.contains(".")) {
                return;
              } else if (field.type().equals("string")
                  && !field.format().matches("ur[il].*|date.*")) {
                paths.add(prefix + name);
              }
              collect(field, prefix + name + ".", paths);
            });
  }

  private static String stemOf(String name) {
    return ("_" + Words.snakeCase(name) + "_")
        .replaceAll("_(next|end|start|page)(?=_)", "")
        .replace("_", "");
  }
}
