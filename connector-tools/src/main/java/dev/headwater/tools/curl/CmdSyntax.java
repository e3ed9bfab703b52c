package dev.headwater.tools.curl;

import java.util.regex.Pattern;

/** Translates a command for the Windows command prompt into one for a POSIX shell. */
final class CmdSyntax {
  // A variable, but not the text between two escapes of a URL, as in %C3%A9 or %2Cname%2C.
  private static final Pattern VARIABLE =
      Pattern.compile("(?<!\\^)%([A-Z][A-Z_]{2}[A-Z0-9_]*+)%(?!\\p{XDigit}{2})");
  // A caret, a doubled quote in JSON, or a variable.
  private static final Pattern SIGN =
      Pattern.compile("\\s\\^[\"\n]|\\s\"[\\[{]++\\s*+\"\"\\w|" + VARIABLE);
  private static final Pattern SINGLE_QUOTED = Pattern.compile("\\s\\$?'");

  private CmdSyntax() {}

  /** Behind a single quote, which cmd does not know, any sign may be data. */
  static boolean isUsedIn(String command) {
    return SIGN.matcher(SINGLE_QUOTED.split(command, 2)[0]).find();
  }

  /** A dollar sign is text in cmd, so variables are marked with NUL while those are escaped. */
  static String toPosix(String command) {
    String passed = withoutCarets(VARIABLE.matcher(command).replaceAll("\0{$1}"));
    return passed.replace("$", "\\$").replace('\0', '$');
  }

  /** What cmd hands to a program. A caret escapes the next character, except inside quotes. */
  private static String withoutCarets(String command) {
    StringBuilder passed = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < command.length(); i++) {
      if (command.startsWith("^\n", i)) {
        i++;
      } else if (command.charAt(i) == '^' && !quoted && i + 1 < command.length()) {
        passed.append(command.charAt(++i));
      } else if (command.startsWith("\\\\", i)) {
        passed.append("\\\\");
        i++;
      } else if (command.startsWith("\\\"", i) || (quoted && command.startsWith("\"\"", i))) {
        passed.append("\\\"");
        i++;
      } else {
        quoted ^= command.charAt(i) == '"';
        passed.append(command.charAt(i));
      }
    }
    return passed.toString();
  }
}
