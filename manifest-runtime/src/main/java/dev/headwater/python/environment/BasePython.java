package dev.headwater.python.environment;

import dev.headwater.failure.Failure;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Chooses the Python of this machine from which {@code venv} makes an environment. */
final class BasePython {
  private BasePython() {}

  static Path suitedTo(CdkVersion cdk, Commands commands) {
    Set<String> unsuited = new LinkedHashSet<>();
    Interpreter withoutVenv = null;
    Path secondBest = null;
    for (Path candidate : candidates(cdk, commands)) {
      // Debian's Python has venv, but leaves the part that venv needs to another package.
      Interpreter python = Interpreter.ask(candidate, "ensurepip", commands);
      if (python == null) {
        continue;
      }
      if (python.isTooOld() || python.minor() > cdk.newestPython()) {
        unsuited.add(python.version());
      } else if (python.hasModule()) {
        if (!cdk.prefersOldestPython() || python.minor() == CdkVersion.OLDEST_PYTHON) {
          return candidate;
        }
        secondBest = secondBest == null ? candidate : secondBest;
      } else if (withoutVenv == null) {
        withoutVenv = python;
      }
    }
    if (secondBest != null) {
      return secondBest;
    } else if (withoutVenv != null) {
      throw Failure.config(
          null,
          "%s cannot make an environment for airbyte-cdk, since it lacks venv and pip; install them (python%s-venv on Debian and Ubuntu), or install uv"
              .formatted(withoutVenv.path(), withoutVenv.version()));
    }
    throw Failure.config(
        null,
        "this connector's components need %s for airbyte-cdk %s, but %s; install one of those, or install uv, which fetches one"
            .formatted(
                cdk.pythons(),
                cdk,
                unsuited.isEmpty()
                    ? "there is no Python on the PATH"
                    : "this machine has only " + String.join(" and ", unsuited)));
  }

  private static Set<Path> candidates(CdkVersion cdk, Commands commands) {
    Set<Path> found = new LinkedHashSet<>(commands.onPath("python3"));
    for (int minor = cdk.newestPython(); minor >= CdkVersion.OLDEST_PYTHON; minor--) {
      found.addAll(commands.onPath("python3." + minor));
    }
    found.addAll(commands.onPath("python"));
    found.addAll(ofPyenv(commands));
    return found;
  }

  // Its shims on the PATH run only the version that is selected.
  private static List<Path> ofPyenv(Commands commands) {
    String home = commands.variables().getOrDefault("HOME", "");
    File root = new File(commands.variables().getOrDefault("PYENV_ROOT", home + "/.pyenv"));
    File[] versions = new File(root, "versions").listFiles();
    List<Path> found = new ArrayList<>();
    if (versions != null) {
      Arrays.stream(versions).sorted().forEach(one -> found.add(Interpreter.in(one.toPath())));
    }
    return found;
  }
}
