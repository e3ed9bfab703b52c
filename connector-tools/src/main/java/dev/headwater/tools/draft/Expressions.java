package dev.headwater.tools.draft;

import dev.headwater.tools.draft.plan.Field;
import dev.headwater.value.Python;
import java.util.List;

/** Writes the template expressions that read a response. None fails if a value is missing. */
final class Expressions {
  private Expressions() {}

  static String of(Field field) {
    List<String> path = field.path();
    return switch (field.origin()) {
      case BODY -> lookUp("response", path);
      case HEADER -> lookUp("headers", path);
      case LINK_HEADER -> "headers['link'].get('next', {}).get('url')";
      case LAST_RECORD -> lookUp("(last_record or {})", path);
      case LINK_LIST ->
          "((%s or []) | selectattr(%s, 'equalto', 'next') | map(attribute=%s) | join)"
              .formatted(
                  lookUp("response", path.subList(0, path.size() - 2)),
                  Python.repr(path.get(path.size() - 2)),
                  Python.repr(path.get(path.size() - 1)));
    };
  }

  static String template(String expression) {
    return "{{ " + expression + " }}";
  }

  /** The last page often lacks the whole object that holds the token. */
  private static String lookUp(String root, List<String> path) {
    String expression = root;
    for (String key : path.subList(0, path.size() - 1)) {
      expression = "(" + expression + ".get(" + Python.repr(key) + ") or {})";
    }
    return expression + ".get(" + Python.repr(path.get(path.size() - 1)) + ")";
  }
}
