package dev.headwater.template;

import dev.headwater.template.python.PythonError;
import java.util.regex.Pattern;

/** Reads what a condition printed, where being true by mistake would lose rows. */
final class StrictConditions {
  // How APIs and CSV files spell "no", including a date of zeros for "never".
  private static final Pattern NO =
      Pattern.compile("(?i)|false|f|no|n|off|none|null|nil|0[0\\s:.TZ/+-]*");
  private static final Pattern YES = Pattern.compile("(?i)true|yes|1");

  private StrictConditions() {}

  /** For the value of a lone expression, such as a flag or the time of a deletion. */
  static boolean isTrueValue(String printed) {
    return !NO.matcher(Retyping.unwrap(printed).strip()).matches() && Retyping.isTrue(printed);
  }

  /** For text that the template writes itself, which is mostly a comparison outside its braces. */
  static boolean isTrueText(String written) {
    String word = written.strip();
    boolean yes = YES.matcher(word).matches();
    if (!yes && !NO.matcher(word).matches()) {
      throw PythonError.of(
          "the condition gives text that is neither true nor false; put all of it inside one {{ }}");
    }
    return yes;
  }
}
