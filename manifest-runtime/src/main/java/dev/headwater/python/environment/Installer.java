package dev.headwater.python.environment;

import dev.headwater.python.environment.Commands.Exit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a virtual environment that holds the CDK: with uv if it is there, else venv and pip. */
final class Installer {
  private static final Duration STEP_LIMIT = Duration.ofMinutes(15);
  private static final String IMPORT_CDK =
      "import airbyte_cdk.sources.declarative.parsers.model_to_component_factory";

  private final CdkVersion cdk;
  private final Commands commands;
  private final Consumer<String> progress;
  private final @Nullable Path uv;
  private final InstallErrors errors;

  Installer(CdkVersion cdk, Commands commands, Consumer<String> progress) {
    this.cdk = cdk;
    this.commands = commands;
    this.progress = progress;
    uv = commands.onPath("uv").stream().findFirst().orElse(null);
    errors = new InstallErrors(cdk, uv != null);
  }

  void make(Path folder) {
    List<List<String>> ways = createCommands(folder);
    progress.accept("Making a Python environment for airbyte-cdk " + cdk + ", which is done once");
    Exit created = commands.run(STEP_LIMIT, ways.get(0));
    if (!created.succeeded() && ways.size() > 1) {
      created = commands.run(STEP_LIMIT, ways.get(1));
    }
    if (!created.succeeded()) {
      throw errors.notCreated(created.output());
    }

    String python = Interpreter.in(folder).toString();
    progress.accept("Installing airbyte-cdk %s with %s".formatted(cdk, uv == null ? "pip" : "uv"));
    Exit installed = install(python);
    if (!installed.succeeded()) {
      throw errors.notInstalled(installed.output());
    }

    // This compiles only the modules that are used, a small part of all that was installed.
    progress.accept("Compiling airbyte-cdk " + cdk);
    Exit imported = commands.run(STEP_LIMIT, List.of(python, "-I", "-c", IMPORT_CDK));
    if (!imported.succeeded()) {
      throw errors.notImported(imported.output());
    }
  }

  /** The best first. uv may be unable to fetch the Python that is preferred. */
  private List<List<String>> createCommands(Path folder) {
    if (uv == null) {
      String base = BasePython.suitedTo(cdk, commands).toString();
      return List.of(List.of(base, "-I", "-m", "venv", folder.toString()));
    }
    String oldest = "3." + CdkVersion.OLDEST_PYTHON;
    String range = ">=" + oldest + ",<3." + (cdk.newestPython() + 1);
    String program = uv.toString();
    return (cdk.prefersOldestPython() ? Stream.of(oldest, range) : Stream.of(range))
        .map(
            wanted ->
                List.of(program, "venv", "--no-project", "--python", wanted, folder.toString()))
        .toList();
  }

  private Exit install(String python) {
    List<String> command = new ArrayList<>();
    if (uv == null) {
      command.addAll(List.of(python, "-I", "-m", "pip", "install", "--no-input", "--no-user"));
      command.addAll(List.of("--no-compile", "--prefer-binary", "--retries=2"));
      command.addAll(List.of("--disable-pip-version-check", "--progress-bar=off"));
      // The pip that comes with Python takes twice as long. If it stays, it still does the job.
      List<String> upgrade = new ArrayList<>(command);
      upgrade.add("pip>=25.1");
      Exit upgraded = commands.run(STEP_LIMIT, upgrade);
      if (!upgraded.succeeded() && errors.isNetwork(upgraded.output())) {
        return upgraded;
      }
    } else {
      command.addAll(List.of(uv.toString(), "pip", "install", "--color=never", "--python", python));
    }
    command.addAll(cdk.requirements());
    return commands.run(STEP_LIMIT, command);
  }
}
