package dev.headwater.python.environment;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a Python on this machine says of itself.
 *
 * @param hasModule whether it has the module that was asked about
 */
record Interpreter(Path path, int major, int minor, boolean hasModule) {
  private static final Duration LIMIT = Duration.ofMinutes(1);
  private static final Pattern ANSWER = Pattern.compile("python (\\d) (\\d{1,3}) (True|False)");
  // Python 2 must be able to answer too.
  private static final String QUESTION =
      """
      import sys
      found = False
      if sys.version_info >= (3, 4):
          import importlib.util
          found = importlib.util.find_spec(sys.argv[1]) is not None
      print("python %d %d %s" % (sys.version_info[0], sys.version_info[1], found))
      """;

  /** Null if the program does not run, or is no Python. The module is not imported. */
  static @Nullable Interpreter ask(Path path, String module, Commands commands) {
    Matcher answer =
        ANSWER.matcher(
            commands.run(LIMIT, List.of(path.toString(), "-c", QUESTION, module)).output());
    return answer.find()
        ? new Interpreter(
            path,
            Integer.parseInt(answer.group(1)),
            Integer.parseInt(answer.group(2)),
            answer.group(3).equals("True"))
        : null;
  }

  /** Where a virtual environment keeps its interpreter. */
  static Path in(Path environment) {
    return environment.resolve("bin/python");
  }

  boolean isTooOld() {
    return major < 3 || minor < CdkVersion.OLDEST_PYTHON;
  }

  String version() {
    return major + "." + minor;
  }
}
