package dev.headwater.engine;

import dev.headwater.custom.Plugins;
import dev.headwater.failure.Failure;
import dev.headwater.spi.ComponentFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What supplies custom components: loaded plug-ins, which may serve any number of manifests, and
 * the Python that one manifest may run.
 *
 * @param factories what the jars supply, by class name
 * @param term what a message calls one of them when a class is missing
 * @param python null if no Python may run
 * @param whyNoPython what an error adds when a class needs Python and none may run, or empty
 */
public record PluginSet(
    List<Path> jars,
    Map<String, ComponentFactory> factories,
    String term,
    @Nullable PythonCode python,
    String whyNoPython) {
  public static final PluginSet NONE = new PluginSet(List.of(), Map.of(), "plug-in", null, "");

  public static PluginSet load(List<Path> jars) {
    return new PluginSet(List.copyOf(jars), Plugins.load(jars), NONE.term, null, "");
  }

  /** For a command, whose messages name the option that takes the jars. */
  public static PluginSet loadForCommand(List<Path> jars) {
    return new PluginSet(List.copyOf(jars), Plugins.load(jars), "--plugin", null, "");
  }

  public PluginSet withPython(PythonCode code) {
    return new PluginSet(jars, factories, term, code, "");
  }

  /**
   * With the Python of a manifest's file. A components.py that merely lies beside it, and cannot be
   * read, fails only the streams that need it.
   *
   * @param components the file to run, or null for the one beside the manifest
   */
  public PluginSet withPythonOf(
      Path manifest, @Nullable Path components, Map<String, String> variables) {
    if (components != null) {
      return withPython(
          PythonCode.of(components.toString(), PythonCode.read(components), variables)
              .withMetadata(manifest.resolveSibling(PythonCode.METADATA)));
    }
    try {
      return withPython(PythonCode.beside(manifest, variables));
    } catch (Failure unreadable) {
      return withoutPython(unreadable.getMessage());
    }
  }

  /**
   * Says where the Python runs, if any may.
   *
   * @param interpreter null leaves the choice as it is
   */
  public PluginSet runningOn(@Nullable String interpreter, PythonCode.Watcher watcher) {
    return python == null
        ? this
        : withPython(python.withInterpreter(interpreter).watchedBy(watcher));
  }

  /** Runs no Python. The reason starts in lower case and names the cure. */
  public PluginSet withoutPython(String why) {
    return new PluginSet(jars, factories, term, null, why);
  }
}
