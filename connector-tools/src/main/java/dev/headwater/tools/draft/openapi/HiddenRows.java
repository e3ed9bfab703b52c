package dev.headwater.tools.draft.openapi;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The parameters of a list whose defaults leave rows out.
 *
 * @param widened those that have a value for all rows, with that value
 */
record HiddenRows(Map<String, String> widened, List<String> notes) {
  private static final String EVERYTHING = "(?i)all|any|both|\\*";
  private static final String NOT_ABOUT_ROWS =
      "(.*_)?(sort|order|direction|fields?|columns|expand|embed|include|select|format|view|projection"
          + "|detail|details|match|mode|operator|op|per|lang|language|locale)(_.*)?";
  private static final String ABOUT_ROWS =
      "(.*_)?(state|status|statuses|filter|scope|visibility|type)";
  private static final String PUT_ASIDE =
      "(archived|deleted|inactive|closed|disabled|hidden|completed|cancell?ed|drafts?|expired|trashed|suspended)";

  static HiddenRows of(GetOperation operation) {
    Map<String, String> widened = new LinkedHashMap<>();
    List<String> notes = new ArrayList<>();
    for (GetParameter parameter : operation.parametersIn("query")) {
      String name = Words.snakeCase(parameter.name());
      String usual = parameter.usual();
      String all =
          parameter.allowed().stream()
              .filter(value -> value.matches(EVERYTHING))
              .findFirst()
              .orElse("");
      if (usual.matches(EVERYTHING) || name.matches("(sort|order)_.*")) {
        continue;
      }
      if (!all.isEmpty() && !name.matches(NOT_ABOUT_ROWS)) {
        widened.put(parameter.name(), all);
        notes.add(
            "%s, so the stream sends %s=%s."
                .formatted(
                    usual.isEmpty()
                        ? "Without " + parameter.name() + " the API may leave rows out"
                        : "The default " + parameter.name() + "=" + usual + " hides rows",
                    parameter.name(),
                    all));
      } else if (name.matches(ABOUT_ROWS) && !name.matches(NOT_ABOUT_ROWS) && !usual.isEmpty()) {
        List<String> shown = List.of(usual.split(", ?", -1));
        List<String> others =
            parameter.allowed().stream().filter(value -> !shown.contains(value)).toList();
        if (!others.isEmpty() || parameter.allowed().isEmpty()) {
          notes.add(
              "The default %s=%s hides the rows with %s, and no value stands for all. To read them, iterate over a list of the values."
                  .formatted(
                      parameter.name(),
                      usual,
                      others.isEmpty() ? "other values" : String.join(", ", others)));
        }
      } else if (parameter.shape().type().equals("boolean")) {
        String showing = valueThatShows(name, usual);
        if (!showing.isEmpty()) {
          notes.add(
              "Rows are left out unless you add the parameter %s=%s."
                  .formatted(parameter.name(), showing));
        }
      }
    }
    return new HiddenRows(widened, notes);
  }

  /** The value of a switch under which other rows come, or empty if its default hides none. */
  private static String valueThatShows(String name, String usual) {
    if (name.matches("(include|show|with)_(all|.*" + PUT_ASIDE + ".*)|all")) {
      return usual.equals("true") ? "" : "true";
    } else if (name.matches("(is_)?" + PUT_ASIDE)) {
      return usual.equals("false") ? "true" : "";
    }
    boolean narrows = name.matches("(exclude|hide|only)_.*|.*_only|(is_)?active");
    return narrows && usual.equals("true") ? "false" : "";
  }
}
