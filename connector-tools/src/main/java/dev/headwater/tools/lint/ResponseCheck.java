package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Finds response filters that take a passing failure for an answer. */
record ResponseCheck(Inspection manifest, Findings findings) {
  private static final Pattern PASSING_FAILURE = Pattern.compile("5\\d\\d|429");

  void run() {
    for (ComponentNode filter : manifest.components("HttpResponseFilter")) {
      String action = filter.text("action").toUpperCase(Locale.ROOT);
      if (!action.equals("IGNORE") && !action.equals("SUCCESS")) {
        continue;
      }
      for (Node code : filter.items("http_codes")) {
        String status = Nodes.textOf(code);
        if (PASSING_FAILURE.matcher(status).matches() && !isDecidedEarlier(filter, status)) {
          findings.add(
              Rule.IGNORED_5XX, code.location(), "status " + status + " gets the action " + action);
        }
      }
    }
  }

  private static boolean isDecidedEarlier(ComponentNode filter, String status) {
    return Objects.requireNonNull(filter.parent()).children().stream()
        .takeWhile(other -> !other.equals(filter))
        .anyMatch(
            other -> other.get("action") != null && other.texts("http_codes").contains(status));
  }
}
