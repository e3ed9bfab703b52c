package dev.headwater.python;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.value.Values;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Words what went wrong in Python, at the line of components.py if it has one. */
final class Faults {
  private static final Pattern OWN_FRAME = Pattern.compile("File \"components\\.py\", line (\\d+)");
  private static final Pattern WAITS_FOR_ENGINE = Pattern.compile("channel\\.py\", .* in _ask");

  private final String file;

  Faults(String file) {
    this.file = file;
  }

  /** An exception, as {@code errors.py} describes it. */
  Failure raised(Call call, Map<String, @Nullable Object> error) {
    String suggestion =
        Suggestions.didYouMean(
            String.valueOf(error.get("unknown")),
            Values.listOrEmpty(error.get("known")).stream().map(String::valueOf).toList());
    Location line =
        error.get("line") instanceof Long number && error.get("column") instanceof Long column
            ? new Location(file, number.intValue(), column.intValue())
            : null;
    String kind = String.valueOf(error.get("kind")).toUpperCase(Locale.ROOT);
    return failure(Failure.Kind.valueOf(kind), call, line, error.get("message") + suggestion);
  }

  Failure hung(Call call, Duration limit, Child.Remains remains) {
    return failure(
        Failure.Kind.SYSTEM_ERROR,
        call,
        lineIn(remains.stacks()),
        "gave no answer for %s s, so Python was stopped; if it needs longer, set %s to the seconds to wait"
            .formatted(limit.toSeconds(), Patience.VARIABLE));
  }

  Failure died(Call call, Child.Remains remains, String lastPrinted) {
    int status = remains.status();
    String how =
        switch (status) {
          case 128 + 9 -> "was killed, as happens when memory runs out";
          case 128 + 6, 128 + 11 -> "crashed";
          default -> "ended with status " + status;
        };
    return failure(
        Failure.Kind.SYSTEM_ERROR,
        call,
        lineIn(remains.stacks()),
        "got no further, because Python "
            + how
            + (lastPrinted.isEmpty() ? "" : "; its last output was: " + lastPrinted));
  }

  private static Failure failure(
      Failure.Kind kind, Call call, @Nullable Location line, String whatItDid) {
    PythonObject target = call.target();
    return line == null
        ? new Failure(kind, target.location(), target.className() + " " + whatItDid)
        : new Failure(
            kind, line, "%s (%s) %s".formatted(target.className(), target.location(), whatItDid));
  }

  /** The innermost line of components.py in a thread that was not waiting for the engine. */
  private @Nullable Location lineIn(String stacks) {
    // Python lists a thread that crashed as the current one.
    String crashedFirst = stacks.substring(Math.max(0, stacks.indexOf("Current thread")));
    for (String stack : (crashedFirst + "\n\n" + stacks).split("\n\n", -1)) {
      Matcher frame = OWN_FRAME.matcher(stack);
      if (frame.find() && !WAITS_FOR_ENGINE.matcher(stack).region(0, frame.start()).find()) {
        return new Location(file, Integer.parseInt(frame.group(1)), 1);
      }
    }
    return null;
  }
}
